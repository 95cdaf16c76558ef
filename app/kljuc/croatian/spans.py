"""Words and spans: a few tokens of a tagged text as objects that can be printed and tested.

>>> from kljuc.taggers.crf.tagger import shipped_tagger
>>> span = span_of(shipped_tagger().tag("Govore o cijenama goriva."), 2, 4)
>>> print(span)
cijenama/cijena/NOUN.LOC.FEM.PLUR goriva/gorivo/NOUN.GEN.NEUT.SING
>>> span.context.name
'AFTER_PREPOSITION'
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from kljuc.croatian.grammar import Case, Gender, Number, Pos, msd_of
from kljuc.croatian.item_marks import follows_item_mark
from kljuc.croatian.lemmas import ends_like_a_word, in_ordinary_case, lemma_of
from kljuc.croatian.names.roots import root
from kljuc.croatian.stems import acronym_stem, is_adjective
from kljuc.croatian.tagged import Morphology, TaggedText
from kljuc.croatian.word_lists import lemma_index, read_words
from kljuc.kernels.hashing import EMPTY_KEY, contains, extend
from kljuc.kernels.jit import Ints, inner, kernel, put
from kljuc.text.alphabet import plain_key
from kljuc.text.lines import Break
from kljuc.text.tokenizer import ACRONYMS, WORD_SHAPES, Shape, Spelling, Tokens

_NUMERAL_NOUNS = lemma_index(read_words("numeral_nouns.txt"))
_OPENERS = tuple(map(ord, "\"'„“”»«(-–—:"))
_COLON = ord(":")


class Context(IntEnum):
    """What stands before a span."""

    OTHER = 0
    SENTENCE_START = 1  # or a colon; quotation marks and dashes may come between
    AFTER_NUMERAL = 2
    AFTER_PREPOSITION = 3


@dataclass(slots=True)
class Word:
    text: str  # in ordinary case
    lemma: str
    pos: Pos
    case: Case = Case.NONE
    gender: Gender = Gender.NONE
    number: Number = Number.NONE
    shape: Shape = Shape.LOWER
    flags: int = 0  # the lemma's `LexemeFlags`
    is_lemma: bool = True  # it is written as its lemma is, but for capitals and diacritics
    in_capitals: bool = False  # the text has it so, though it is no acronym
    attached: bool = False  # no space parts it from the word before
    root: int = 0  # see `names/roots.py`

    def __str__(self) -> str:
        features = (value.name for value in (self.case, self.gender, self.number) if value)
        return f"{self.text}/{self.lemma}/{'.'.join((self.pos.name, *features))}"

    def has(self, flags: int) -> bool:
        """Whether the lexicon gives its lemma any of these `LexemeFlags`."""
        return self.flags & flags != 0

    def ends_with(self, endings: str | tuple[str, ...]) -> bool:
        """An acronym's capitals are no ending: `SAO` does not end with `o`."""
        capital = self.shape in ACRONYMS and self.text[-1].isupper()
        return not capital and self.text.lower().endswith(endings)


@dataclass(slots=True)
class Span:
    words: list[Word]
    context: Context = Context.OTHER

    def __str__(self) -> str:
        return " ".join(map(str, self.words))

    def spelled(self, forms: Sequence[str]) -> str:
        """A form for each word, spaced as in the text."""
        if not forms[1:]:
            return forms[0]
        pairs = zip(self.words, forms, strict=True)
        return "".join(form if word.attached else " " + form for word, form in pairs).lstrip(" ")


def span_of(text: TaggedText, start: int, end: int) -> Span:
    """The tokens from `start` up to `end`."""
    rows = _span_rows(text.tokens, text.spelling, text.morphology, start, end)
    return read_span(text, rows.tolist())


# Python reads lists far faster than arrays, so a kernel copies a span out as one row a word.
WORD_COLUMNS = 13
_SHAPES, _CONTEXTS = tuple(Shape), tuple(Context)


def read_span(text: TaggedText, rows: Sequence[Sequence[int]]) -> Span:
    """From the rows that `write_span` filled."""
    source, edits, words = text.clean.text, text.edits, []
    for (
        start,
        end,
        _,
        shape,
        edit,
        flags,
        is_lemma,
        pos,
        case,
        gender,
        number,
        attached,
        key,
    ) in rows:
        surface = source[start:end]
        word = in_ordinary_case(surface, shape)
        lemma = lemma_of(word, shape, pos, edits[edit], flags)
        msd = msd_of(pos, case, gender, number)
        spelling = is_lemma == 1, word != surface, attached == 1
        words.append(Word(word, lemma, *msd, _SHAPES[shape], flags, *spelling, key))
    return Span(words, _CONTEXTS[rows[0][2]])


@inner
def write_span(
    tokens: Tokens, spelling: Spelling, morphology: Morphology, start: int, end: int, rows: Ints
) -> None:
    """Fill a row for each word: its two offsets, and then all else that `read_span` needs."""
    context = _context(tokens, spelling, morphology, start).value
    for token in range(start, end):
        row = (
            tokens.start[token],
            tokens.end[token],
            context,
            tokens.shape[token],
            morphology.edit[token],
            morphology.flags[token],
            _is_lemma(tokens, spelling, morphology, token),
            Pos.ADJ.value
            if is_adjective(tokens, spelling, morphology, token)
            else morphology.pos[token],
            morphology.case[token],
            morphology.gender[token],
            morphology.number[token],
            token > start and _is_attached(tokens, token),
            root(tokens, spelling, token),
        )
        put(rows[token - start], row)


@inner
def span_key(spelling: Spelling, rows: Ints) -> int:
    """A key that two spans share only if `read_span` gives the same for both."""
    key = EMPTY_KEY
    for row in rows:
        start, end = row[0], row[1]
        key = extend(extend(key, spelling.letters, start, end), spelling.chars, start, end)
        key = extend(key, row, 2, WORD_COLUMNS)
    return key


@kernel
def _span_rows(
    tokens: Tokens, spelling: Spelling, morphology: Morphology, start: int, end: int
) -> Ints:
    if not 0 <= start < end <= len(tokens.start):
        raise IndexError("the span is empty, or outside the text")
    rows = np.empty((end - start, WORD_COLUMNS), np.int64)
    write_span(tokens, spelling, morphology, start, end, rows)
    return rows


@inner
def _is_attached(tokens: Tokens, token: int) -> bool:
    """Two words never are: they have only lost their space."""
    words = tokens.shape[token - 1] in WORD_SHAPES and tokens.shape[token] in WORD_SHAPES
    return bool(tokens.end[token - 1] == tokens.start[token] and not words)


@inner
def _is_lemma(tokens: Tokens, spelling: Spelling, morphology: Morphology, token: int) -> bool:
    start, end, lemma = tokens.start[token], tokens.end[token], morphology.lemma[token]
    acronym = tokens.shape[token] in ACRONYMS and morphology.pos[token] != Pos.ADJ
    if acronym and not ends_like_a_word(spelling.chars, start, end):
        lemma = acronym_stem(tokens, spelling, morphology, token)
    return bool(lemma == plain_key(spelling.bare, start, end))


@inner
def _context(tokens: Tokens, spelling: Spelling, morphology: Morphology, token: int) -> Context:
    letters = spelling.letters
    if follows_item_mark(tokens, spelling, token):
        return Context.SENTENCE_START
    if tokens.before[token] == Break.NONE:
        pos = morphology.pos[token - 1]
        if pos == Pos.NUM or contains(_NUMERAL_NOUNS, morphology.lemma[token - 1]):
            return Context.AFTER_NUMERAL
        if pos == Pos.ADP:
            return Context.AFTER_PREPOSITION
    while tokens.before[token] == Break.NONE and letters[tokens.start[token - 1]] in _OPENERS:
        token -= 1
        if letters[tokens.start[token]] == _COLON:
            return Context.SENTENCE_START
    return Context.OTHER if tokens.before[token] == Break.NONE else Context.SENTENCE_START
