"""Split clean text into tokens and sentences."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from kljuc.kernels.hashing import EMPTY_KEY, contains, extend
from kljuc.kernels.jit import Ints, inner, kernel, step
from kljuc.text.alphabet import ALPHANUMERIC, LETTERS, Char, spell
from kljuc.text.lines import STOPS, Break, line_breaks


class Shape(IntEnum):
    """How a token is written. The tagger's parameters hold these numbers."""

    LOWER = 0
    CAPITAL = 1
    UPPER = 2  # HDZ, HDZ-a, 5G, COVID-19
    MIXED = 3  # BiH, iPhone
    NUMBER = 4
    ORDINAL = 5
    ABBREVIATION = 6
    ADDRESS = 7  # a URL, an e-mail address, or a run of letters too long to be a word
    MARK = 8


ACRONYMS = (Shape.UPPER, Shape.MIXED)
CAPITALISED = (Shape.CAPITAL, *ACRONYMS)
WORD_SHAPES = (Shape.LOWER, *CAPITALISED)


class Tokens(NamedTuple):
    """One entry per token, with offsets into the clean text."""

    start: Ints
    end: Ints
    shape: Ints
    before: Ints  # a `Break`


class Spelling(NamedTuple):
    """One entry per character of the clean text; see `alphabet.spell`."""

    chars: Ints
    letters: Ints
    bare: Ints


LONGEST_WORD = 60
_SHORTEST_GLUED = 4  # letters; `iPhone` and `macOS` have fewer before their capital
_ROMAN = tuple(map(ord, "ivx"))

_DOT, _COMMA, _COLON, _HYPHEN, _SLASH, _AT, _PLUS, _HASH, _W = map(ord, ".,:-/@+#w")
_JOINERS = tuple(map(ord, "-'&_"))
_CLOSERS = tuple(map(ord, "\"'”“«»)]"))


@kernel
def tokenize(points: Ints, by_line: bool, abbreviations: Ints) -> tuple[Spelling, Tokens]:
    """The text's characters and its tokens.

    With `by_line`, each line is one sentence. `abbreviations` indexes the words that keep their
    full stop."""
    chars, letters, bare = spell(points)
    start, end, shape, before = _scan(chars, letters, abbreviations)
    if not by_line:
        _mark_sentences(start, end, shape, before, letters)
    line_starts, kinds = line_breaks((chars, letters), by_line)
    line = 0
    for token in range(len(start)):
        while line < len(kinds) and line_starts[line] <= start[token]:
            before[token], line = max(before[token], kinds[line]), line + 1
    return Spelling(chars, letters, bare), Tokens(start, end, shape, before)


@step
def _scan(chars: Ints, letters: Ints, abbreviations: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    starts, ends = np.empty(len(chars), np.int32), np.empty(len(chars), np.int32)
    shapes = np.empty(len(chars), np.uint8)
    count = start = chunk_end = address_end = 0
    while start < len(chars):
        if chars[start] == Char.SPACE:
            start += 1
            continue
        if start >= chunk_end:
            chunk_end, address_end = _chunk(chars, letters, start)
        if chars[start] == Char.OTHER and not _opens_with_dot(chars, letters, start, chunk_end):
            end, shape = start + 1, Shape.MARK
            while end < chunk_end and letters[end] == letters[start]:
                end += 1
        elif start < address_end:
            end, shape = address_end, Shape.ADDRESS
        else:
            end = _word_end(chars, letters, start + (letters[start] == _DOT), chunk_end)
            shape = _shape(chars, letters, start, end)
            if end < chunk_end and letters[end] == _DOT and shape != Shape.ADDRESS:
                end, shape = _with_stop(chars, letters, start, end, shape, abbreviations)
        starts[count], ends[count], shapes[count] = start, end, shape.value
        count += 1
        start = end
    return starts[:count], ends[:count], shapes[:count], np.zeros(count, np.uint8)


@inner
def _opens_with_dot(chars: Ints, letters: Ints, start: int, limit: int) -> bool:
    """As `.NET` does."""
    apart = letters[start] == _DOT and (start == 0 or chars[start - 1] == Char.SPACE)
    return bool(apart and start + 2 < limit and chars[start + 1] == chars[start + 2] == Char.UPPER)


@inner
def _chunk(chars: Ints, letters: Ints, start: int) -> tuple[int, int]:
    """The end of a run without spaces, and the end of the address in it, or 0."""
    end = last_letter = start
    domain = address = False
    while end < len(chars) and chars[end] != Char.SPACE:
        if chars[end] != Char.OTHER:
            last_letter = end
        elif start < end < len(chars) - 2:
            inside = chars[end - 1] in ALPHANUMERIC and chars[end + 1] in ALPHANUMERIC
            if letters[end] == _DOT and inside:
                domain |= chars[end + 1] in LETTERS and chars[end + 2] in LETTERS
                address |= letters[end - 1] == _W and letters[max(end - 2, 0)] == _W
            address |= letters[end] == _AT and inside
            address |= letters[end] == _SLASH and (domain or letters[end - 1] == _COLON)
        end += 1
    return end, last_letter + 1 if address else 0


@inner
def _word_end(chars: Ints, letters: Ints, end: int, limit: int) -> int:
    """Where a word ends. Words run on through `HDZ-a`, `S&P`, `Node.js` and `1.250,5`, and
    `C++` keeps its signs. A name that has lost the space before it is a word of its own."""
    start = end
    while end < limit and chars[end] == Char.LOWER:
        end += 1
    glued = end + 1 < limit and chars[end] == Char.UPPER and chars[end + 1] == Char.LOWER
    if glued and end - start >= _SHORTEST_GLUED:
        return end
    while True:
        while end < limit and chars[end] in ALPHANUMERIC:
            end += 1
        if end + 1 >= limit or chars[end + 1] not in ALPHANUMERIC:
            break
        between_digits = chars[end - 1] == Char.DIGIT and chars[end + 1] == Char.DIGIT
        dotted = chars[end - 1] != Char.DIGIT and chars[end + 1] == Char.LOWER
        if not (
            letters[end] in _JOINERS
            or (letters[end] == _DOT and dotted)
            or (letters[end] in (_DOT, _COMMA, _COLON) and between_digits)
        ):
            return end
        end += 1
    if chars[end - 1] == Char.UPPER:
        while end < limit and letters[end] in (_PLUS, _HASH):
            end += 1
    return end


@inner
def _shape(chars: Ints, letters: Ints, start: int, end: int) -> Shape:
    if end - start > LONGEST_WORD:
        return Shape.ADDRESS
    lower = upper = digits = inner_upper = dots = 0
    for position in range(start, end):
        # What follows the hyphen of `HDZ-ovac` or `Jean-Paul` does not change the shape.
        if letters[position] == _HYPHEN and upper:
            break
        lower += chars[position] == Char.LOWER
        upper += chars[position] == Char.UPPER
        digits += chars[position] == Char.DIGIT
        inner_upper += chars[position] == Char.UPPER and position > start
        dots += letters[position] == _DOT
    if lower + upper == 0:
        return Shape.NUMBER
    if dots and not upper:
        return Shape.ABBREVIATION if lower <= 2 * dots + 1 else Shape.ADDRESS
    if not upper:
        return Shape.LOWER
    if not lower and (upper + digits > 1 or end - start > 1):
        return Shape.UPPER
    return Shape.MIXED if inner_upper else Shape.CAPITAL


@inner
def _with_stop(
    chars: Ints, letters: Ints, start: int, end: int, shape: Shape, abbreviations: Ints
) -> tuple[int, Shape]:
    """The token's end and shape, with the following full stop if it belongs to the token."""
    after = end + 1
    if after < len(chars) and letters[after] == _DOT:
        return end, shape
    while after < len(chars) and chars[after] == Char.SPACE:
        after += 1
    goes_on = after < len(chars) and (chars[after] == Char.LOWER or letters[after] == _COMMA)
    if shape == Shape.NUMBER:
        is_year = end - start == 4
        if goes_on or is_year or (after < len(chars) and chars[after] == Char.DIGIT):
            return end + 1, Shape.ORDINAL
    elif (
        shape == Shape.ABBREVIATION
        or (goes_on and end - start <= 3 and shape == Shape.LOWER)
        or (end - start == 1 and shape == Shape.CAPITAL)
        or (goes_on and shape == Shape.UPPER and _is_roman(letters, start, end))
        or (
            shape != Shape.UPPER and contains(abbreviations, extend(EMPTY_KEY, letters, start, end))
        )
    ):
        return end + 1, Shape.ABBREVIATION
    return end, shape


@inner
def _is_roman(letters: Ints, start: int, end: int) -> bool:
    roman = True
    for position in range(start, end):
        roman &= letters[position] in _ROMAN
    return roman


@inner
def _mark_sentences(start: Ints, end: Ints, shape: Ints, before: Ints, letters: Ints) -> None:
    stopped = False
    for token in range(len(start)):
        closes = letters[start[token]] in _CLOSERS and token and start[token] == end[token - 1]
        if stopped and not closes:
            if letters[start[token]] != _COMMA and letters[start[token]] not in STOPS:
                before[token] = Break.SENTENCE.value
            stopped = False
        stopped |= shape[token] == Shape.MARK and letters[start[token]] in STOPS
        if token and shape[token - 1] == Shape.ORDINAL and shape[token] == Shape.CAPITAL:
            before[token] = Break.SENTENCE.value
        elif token and shape[token] == Shape.LOWER and letters[start[token - 1]] != _DOT:
            before[token] = Break.NONE.value  # „Zašto?” pitao je.
