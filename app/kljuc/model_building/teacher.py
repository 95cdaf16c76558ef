"""spaCy's Croatian pipeline as a teacher: it labels more text, and tells people from places."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc

from kljuc.croatian.grammar import NOMINALS, Case, Msd, Pos
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.tokenized import tokenize_text
from kljuc.model_building.lexicon import flags_of, paradigm_flags
from kljuc.model_building.treebank import Sentence, Word, parse_tag
from kljuc.model_building.word_lists import WordLists

_NAME_KINDS = (LexemeFlags.GIVEN, LexemeFlags.SURNAME, LexemeFlags.PLACE)
_RIDGE = 3.0
_SURE = 0.5


class Teacher:
    def __init__(self, pipeline: Path, words: WordLists) -> None:
        self._spacy = spacy.load(pipeline, exclude=["parser"])
        self._words = words
        self._kinds = cache(lambda lemma: paradigm_flags(lemma, words.listed.get(lemma, set())))

    def label(self, lines: Iterable[str]) -> Iterator[Sentence]:
        documents = (Doc(self._spacy.vocab, words=_words(line)) for line in lines)
        for document in self._spacy.pipe(documents):
            sentence = []
            for token in document:
                msd, entity = parse_tag(token.tag_), f"{token.ent_iob_}-{token.ent_type_}"
                sentence.append(
                    Word(token.text, self._lemma(token.text, token.lemma_, msd), msd, entity)
                )
            yield sentence

    def _lemma(self, word: str, proposed: str, msd: Msd) -> str | None:
        """Only where two of three lemmatisers agree, on one that suits the word's tag."""
        form = word if msd.pos == Pos.PROPN else word.lower()
        opinions = Counter(lemma.lower() for lemma in (proposed, *self._words.lemmas(form)))
        lemma, votes = opinions.most_common(1)[0]
        # They all leave an unknown word as it is, even where its case shows an ending.
        oblique = msd.pos in NOMINALS and msd.case not in (Case.NOM, Case.ACC)
        if votes < 2 or (oblique and lemma == form.lower()):
            return None
        if msd.pos == Pos.ADJ and lemma.endswith(("a", "e")):
            return None
        suits = lemma == proposed.lower() or self._kinds(lemma) & flags_of(msd, lemma)
        return lemma if suits else None

    def modernise(self, sentence: Sentence) -> Sentence:
        """The older treebank has other lemmas for adjectives: `međunarodan`, not `međunarodni`."""
        words = []
        for word in sentence:
            lemma = self._words.lemmas(word.form.lower())[0]
            adjective = (
                word.msd.pos == Pos.ADJ and word.form.isalpha() and str(word.lemma).islower()
            )
            possible = not lemma.endswith(("a", "e", "u")) and lemma != word.form.lower()[:-1] + "o"
            words.append(word._replace(lemma=lemma) if adjective and possible else word)
        return words

    def name_kinds(self, names: Sequence[str], labelled: Iterable[Sentence]) -> list[int]:
        """Ridge regression from word vectors to the kinds of the names found in `labelled`."""
        examples = sorted({example for words in labelled for example in _name_examples(words)})
        inputs = self._vectors([name for name, _ in examples])
        targets = np.array([[kind == wanted for wanted in _NAME_KINDS] for _, kind in examples])
        weights = np.linalg.solve(
            inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1]), inputs.T @ targets
        )
        return [int(kinds) for kinds in (self._vectors(names) @ weights > _SURE) @ _NAME_KINDS]

    def _vectors(self, words: Sequence[str]) -> np.ndarray:
        vectors = np.array([self._spacy.vocab.get_vector(word) for word in words])
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.column_stack([4 * unit, np.ones(len(words))])


def _words(line: str) -> list[str]:
    reading = tokenize_text(line, extent="lines")
    spans = zip(reading.tokens.start, reading.tokens.end, strict=True)
    return [reading.clean.text[start:end] for start, end in spans]


def _name_examples(sentence: Sentence) -> Iterator[tuple[str, int]]:
    for word, after in zip(sentence, [*sentence[1:], None], strict=True):
        continued = after is not None and after.entity.startswith("I")
        if word.lemma and word.form.istitle():
            kinds = {
                ("B-PER", True): LexemeFlags.GIVEN,
                ("I-PER", False): LexemeFlags.SURNAME,
                ("B-LOC", False): LexemeFlags.PLACE,
            }
            if (word.entity, continued) in kinds:
                yield word.lemma.title(), kinds[word.entity, continued]
            elif not word.entity.endswith(("PER", "LOC")):
                yield word.lemma.title(), 0
