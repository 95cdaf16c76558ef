"""A tagged text: one array for each property of its tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from kljuc.arrays.kernel import Ints, inner
from kljuc.language.cleaning import CleanText
from kljuc.language.grammar import Case, Pos, Tag, tag_of
from kljuc.language.lexicon import Kind
from kljuc.language.tokens import ACRONYMS, Shape, Spelling, Tokens

_CASE_ENDINGS = frozenset("a e i u om em ja ju jem ima ovi ova ove ovima".split())


class Edit(NamedTuple):
    """How a word becomes its lemma: letters cut from its front and its end, and a new end."""

    front: int
    strip: int
    add: str


class Words(NamedTuple):
    """One entry per token."""

    pos: Ints
    case: Ints
    gender: Ints
    number: Ints
    strip: Ints  # letters of the word's end that its lemma lacks
    edit: Ints  # a row of `TaggedText.edits`
    lemma: Ints  # the key of the lemma in lower case, without diacritics
    kinds: Ints  # the lemma's `Kind` bits
    frequency: Ints  # the lemma's, as in `Lexicon`


@inner
def agree(words: Words, one: int, other: int) -> bool:
    return bool(
        words.case[one] == words.case[other] != Case.NONE
        and words.gender[one] == words.gender[other]
        and words.number[one] == words.number[other]
    )


@dataclass(frozen=True)
class TaggedText:
    """A title and a text as one run of tokens, whose shapes are those of ordinary case."""

    clean: CleanText
    text_start: int  # where the text begins, after the title, in the characters as sent
    title_tokens: int
    spelling: Spelling
    tokens: Tokens
    words: Words
    edits: Sequence[Edit]
    tagger: str

    def __len__(self) -> int:
        return len(self.tokens.start)

    def surface(self, token: int) -> str:
        return self.clean.text[self.tokens.start.item(token) : self.tokens.end.item(token)]

    def word(self, token: int) -> str:
        return ordinary(self.surface(token), self.tokens.shape.item(token))

    def tag(self, token: int) -> Tag:
        pos, case, gender, number = self.words[:4]
        return tag_of(pos.item(token), case.item(token), gender.item(token), number.item(token))

    def lemma(self, token: int) -> str:
        pos, edit, kinds = (
            own.item(token) for own in (self.words.pos, self.words.edit, self.words.kinds)
        )
        return lemma_of(
            self.word(token), self.tokens.shape.item(token), pos, self.edits[edit], kinds
        )


class Tagger(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str:
        """Changes whenever its tags might, so that stored ones are not reused."""

    def tag(self, text: str, title: str = "", *, lines: bool = False) -> TaggedText:
        """With `lines`, each line is one sentence."""


def ordinary(surface: str, shape: int) -> str:
    """A token as it would be written if the text had no words in capitals."""
    if not surface.isupper():
        return surface
    if shape == Shape.LOWER:
        return surface.lower()
    return surface.title() if shape == Shape.CAPITAL else surface


def lemma_of(word: str, shape: int, pos: int, edit: Edit, kinds: int) -> str:
    lemma = apply_edit(word, edit)
    if shape == Shape.LOWER:
        return lemma
    if shape in ACRONYMS and (pos != Pos.ADJ or lemma.endswith("-")):
        return _acronym(word, lemma, kinds)
    possessive = pos == Pos.ADJ and lemma.endswith(("ov", "ev", "in"))
    ordinary_word = word[1:].islower() and not (pos in (Pos.PROPN, Pos.X) or possessive)
    return lemma.lower() if ordinary_word or pos > Pos.X else lemma


def _acronym(word: str, lemma: str, kinds: int) -> str:
    """`HDZ-a`, `INE` and `iPhonea` are inflected, but `SPI` and `LoRa` only look so."""
    head, _, ending = word.rpartition("-")
    if head and ending.lower() in _CASE_ENDINGS:
        return head
    if lemma.endswith("-"):
        return head
    if word.isupper():
        return lemma.upper() if kinds & Kind.NAME and not kinds & Kind.NEUT else word
    return lemma if word[-3:].islower() else word


def split_number(word: str) -> tuple[str, str]:
    """`covida-19` inflects before its number."""
    if word[-1:].isdecimal():
        head, hyphen, number = word.rpartition("-")
        if head and number.isdecimal():
            return head, hyphen + number
    return word, ""


def apply_edit(word: str, edit: Edit) -> str:
    head, number = split_number(word)
    stem = head[edit.front : len(head) - edit.strip]
    lemma = stem + edit.add + number
    return lemma.capitalize() if not stem and word.istitle() else lemma
