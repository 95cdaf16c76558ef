"""Run every compiled loop once, so that no user's request waits for the compiler."""

from dataclasses import replace

import numpy as np

from kljuc import load
from kljuc.documents.document import Document
from kljuc.documents.json_shape import check_json_shape
from kljuc.keyphrases.extractor import Extractor
from kljuc.keyphrases.methods import METHODS
from kljuc.keyphrases.phrase_keys import phrase_keys
from kljuc.taggers.crf.reading_bonus import bonus_index
from kljuc.training.corpus_stats import CorpusStats

_TEXT = (
    "NOVE cijene goriva u Europskoj uniji (EU) zbog covida-19 objavio je ministar Marko Babić. "
    "Spomenuo je kupnju Ine u Sisku."
)


def warm_up(extractor: Extractor) -> None:
    for method in (name for name, spec in METHODS.items() if not spec.uses_encoder):
        extractor.extract(
            _TEXT, title=_TEXT, method=method, top_k=None, explain=True, exclude=["gorivo"]
        )
    extractor.extract(_TEXT, vocabulary=["gorivo"])
    extractor.extract(f"Piše: Marko Babić\n{_TEXT}")
    _with_subjects(extractor).extract(_TEXT)
    phrase_keys(["gorivo"])
    check_json_shape(b"{}", "")
    nothing = np.zeros(0, np.int64)
    bonus_index(nothing, nothing, np.zeros((0, 4), np.uint8))


def _with_subjects(extractor: Extractor) -> Extractor:
    stats = CorpusStats()
    stats.add(Document(text=_TEXT, keyphrases=("gorivo", "nafta")), extractor.tagger.tag(_TEXT))
    subjects = stats.tags.index(stats.words.whole(), (), None)
    return replace(extractor, model=replace(extractor.model, subjects=subjects))


if __name__ == "__main__":
    warm_up(load())
