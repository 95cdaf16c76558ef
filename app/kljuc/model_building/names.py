"""Build all that the package knows of names and spellings."""

import json
from collections.abc import Sequence
from pathlib import Path

from kljuc.croatian import dictionary
from kljuc.croatian.names import chooser, finder, gazetteer
from kljuc.kernels.mapped import save_tables
from kljuc.model_building.acronyms import write_acronyms
from kljuc.model_building.chooser import name_endings, train_chooser
from kljuc.model_building.dictionary import learn_dictionary
from kljuc.model_building.finder import train_finder
from kljuc.model_building.gazetteer import Mentions, learn_gazetteer, listed_mentions
from kljuc.model_building.made_up_names import with_other_names
from kljuc.model_building.marked import Marked, marked_texts
from kljuc.model_building.name_lists import listed_names
from kljuc.model_building.sources import open_passages
from kljuc.model_building.title_types import with_typed_titles
from kljuc.model_building.word_lists import WordLists
from kljuc.taggers.crf.tagger import shipped_tagger

_FOLDS = 4


def build_names(data: Path, spacy_pipeline: Path, hunspell: Path) -> None:
    words, passages, tagger = WordLists(hunspell), open_passages(data), shipped_tagger()
    save_tables(dictionary.SHIPPED, learn_dictionary(words, passages))
    listed = listed_mentions(listed_names(data, words.is_common), passages)
    texts = marked_texts(data, tagger)
    listed = with_typed_titles(listed, texts, spacy_pipeline)
    _learn(listed, texts, list(with_other_names(texts, listed, tagger)))
    write_acronyms(data, tagger)


def _learn(listed: Mentions, texts: Sequence[Marked], made_up: Sequence[Marked]) -> None:
    """A text is learnt from beside a gazetteer of the other folds' names, as a new text would be.
    Otherwise the gazetteer would seem to know every name. Half of the made-up texts get none."""
    taught = []
    for fold in range(_FOLDS):
        others = (text for row, text in enumerate(texts) if row % _FOLDS != fold)
        known = learn_gazetteer(listed, others)
        taught += [(text, known) for text in texts[fold::_FOLDS]]
        taught += [(text, known) for text in made_up[2 * fold :: 2 * _FOLDS]]
    taught += [(text, gazetteer.empty_gazetteer()) for text in made_up[1::2]]
    save_tables(gazetteer.SHIPPED, learn_gazetteer(listed, texts))
    save_tables(finder.SHIPPED, train_finder(taught))
    fitted = train_chooser(taught, name_endings(listed))
    chooser.SHIPPED.write_text(json.dumps(fitted._asdict(), separators=(",", ":")))
