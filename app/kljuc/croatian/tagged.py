"""A tagged text: one array for each property of its tokens. `spans.py` shows it as words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kljuc.croatian.grammar import Case, Msd, msd_of
from kljuc.croatian.lemmas import Edit, in_ordinary_case, lemma_of
from kljuc.croatian.tokenized import TokenizedText
from kljuc.kernels.jit import Ints, inner


class Morphology(NamedTuple):
    """What a tagger decides, with one entry per token."""

    pos: Ints
    case: Ints
    gender: Ints
    number: Ints
    strip: Ints  # letters of the word's end that its lemma lacks
    edit: Ints  # a row of `TaggedText.edits`
    lemma: Ints  # the key of the lemma in lower case, without diacritics
    flags: Ints  # the lemma's `LexemeFlags`
    frequency: Ints  # the lemma's, as in `Lexicon`


@inner
def agree(morphology: Morphology, one: int, other: int) -> bool:
    """Whether two tokens have the same case, gender and number."""
    return bool(
        morphology.case[one] == morphology.case[other] != Case.NONE
        and morphology.gender[one] == morphology.gender[other]
        and morphology.number[one] == morphology.number[other]
    )


@dataclass(frozen=True)
class TaggedText(TokenizedText):
    """A text with a reading for each token. The tokens' shapes are those of ordinary case."""

    morphology: Morphology
    edits: Sequence[Edit]
    tagger: str

    def __len__(self) -> int:
        return len(self.tokens.start)

    def surface(self, token: int) -> str:
        """The token as the clean text has it."""
        return self.clean.text[self.tokens.start.item(token) : self.tokens.end.item(token)]

    def word(self, token: int) -> str:
        """The token in ordinary case."""
        return in_ordinary_case(self.surface(token), self.tokens.shape.item(token))

    def msd(self, token: int) -> Msd:
        return msd_of(*(getattr(self.morphology, name).item(token) for name in Msd._fields))

    def lemma(self, token: int) -> str:
        morphology, shape = self.morphology, self.tokens.shape.item(token)
        edit, flags = self.edits[morphology.edit.item(token)], morphology.flags.item(token)
        return lemma_of(self.word(token), shape, morphology.pos.item(token), edit, flags)
