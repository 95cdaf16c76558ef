"""Tell the line breaks that end a heading or a list item from those that only wrap a sentence."""

from enum import IntEnum

import numpy as np

from kljuc.kernels.jit import Bools, Ints, inner, step
from kljuc.text.alphabet import ALPHANUMERIC, FIRST_PICTURE, LETTERS, Char

STOPS = tuple(map(ord, ".!?…"))
_LINE_ENDS = tuple(map(ord, "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"))
_BULLETS = tuple(map(ord, "-–—•*·"))
_RETURN, _FEED, _COLON, _BRACKET, _WIDE_SPACE = map(ord, "\r\n:)\u3000")
_LONGEST_ITEM = 5  # words
_LONGEST_WRAPPED = 160  # characters
_FULL = 0.8  # of the paragraph's width, with the next line's first word

Characters = tuple[Ints, Ints]  # the `chars` and the `letters` of a `Spelling`


class Break(IntEnum):
    """The boundary before a token, from the weakest to the strongest."""

    NONE = 0
    UNSURE = 1  # a line break that the words on either side must decide
    SENTENCE = 2
    PARAGRAPH = 3


@step
def line_breaks(text: Characters, each_apart: bool) -> tuple[Ints, Ints]:
    """Where each line that is not blank starts, and the `Break` before it."""
    starts, ends, opens_block = _lines(text)
    kinds = np.full(len(starts), Break.PARAGRAPH.value)
    first = 0
    for stop in range(1, 0 if each_apart else len(starts) + 1):
        if stop == len(starts) or opens_block[stop]:
            if stop - first > 1:
                _judge_block(text, starts[first:stop], ends[first:stop], kinds[first:stop])
            first = stop
    return starts, kinds


@step
def _lines(text: Characters) -> tuple[Ints, Ints, Bools]:
    """The lines without the spaces around them, and which of them follow a blank one."""
    chars, letters = text
    most = len(chars) // 2 + 1
    starts, ends = np.empty((2, most), np.int64)
    after_blank, count, at = np.empty(most, np.bool_), 0, 0
    while True:
        line_ends = 0
        while at < len(chars) and _is_space(text, at):
            half = at > 0 and letters[at] == _FEED and letters[at - 1] == _RETURN
            line_ends, at = line_ends + (_ends_line(letters[at]) and not half), at + 1
        if at == len(chars):
            return starts[:count], ends[:count], after_blank[:count]
        starts[count], after_blank[count] = at, line_ends > 1
        while at < len(chars) and not _ends_line(letters[at]):
            at += 1
        while _is_space(text, at - 1):
            at -= 1
        ends[count], count = at, count + 1


@step
def _judge_block(text: Characters, starts: Ints, ends: Ints, kinds: Ints) -> None:
    chars, listed = text[0], _list_items(text, starts, ends)
    apart, runs_on = np.zeros((2, len(starts)), np.bool_)
    width = ends[0] - starts[0]
    for line in range(1, len(starts)):
        bullet = _has_bullet(text, starts[line], ends[line])
        apart[line] = bullet or (listed[line - 1] and listed[line])
        runs_on[line] = chars[starts[line]] == Char.LOWER and not apart[line]
        width = max(width, ends[line] - starts[line])
    wrapped = width <= _LONGEST_WRAPPED and runs_on.sum() >= (len(starts) - 1) / 3
    for line in range(1, len(starts)):
        first_word = _word_end(text, starts[line], ends[line]) - starts[line]
        full = ends[line - 1] - starts[line - 1] + 1 + first_word >= _FULL * width
        if runs_on[line] or (wrapped and full and not apart[line]):
            kinds[line] = Break.NONE.value
        elif chars[ends[line - 1] - 1] in LETTERS and not apart[line]:
            kinds[line] = Break.UNSURE.value


@step
def _list_items(text: Characters, starts: Ints, ends: Ints) -> Bools:
    """Which lines are list items: short lines in a row that follow a colon or end no sentence."""
    chars, letters = text
    listed, first, ended = np.zeros(len(starts), np.bool_), 0, False
    for line in range(len(starts) + 1):
        if line < len(starts) and _is_short(text, starts[line], ends[line]):
            for at in range(starts[line] + 1, ends[line]):
                ended |= chars[at - 1] in LETTERS and letters[at] in STOPS
        else:
            listed[first:line] = not ended or (first > 0 and letters[ends[first - 1] - 1] == _COLON)
            first, ended = line + 1, False
    return listed


@inner
def _is_short(text: Characters, at: int, end: int) -> bool:
    for _ in range(_LONGEST_ITEM):
        while at < end and _is_space(text, at):
            at += 1
        at = _word_end(text, at, end)
    return bool(at == end and text[1][end - 1] != _COLON)


@inner
def _has_bullet(text: Characters, start: int, end: int) -> bool:
    """Whether the line opens with a list marker, such as a dash or `a)`, and a space."""
    chars, letters = text
    after = _word_end(text, start, min(end, start + 3))
    lettered = (
        after == start + 2 and chars[start] in ALPHANUMERIC and letters[start + 1] == _BRACKET
    )
    return bool(after < end and (lettered or (after == start + 1 and letters[start] in _BULLETS)))


@inner
def _word_end(text: Characters, at: int, end: int) -> int:
    while at < end and not _is_space(text, at):
        at += 1
    return at


@inner
def _is_space(text: Characters, at: int) -> bool:
    """Whether it is white space. Emoji do not count here, since one may be a line's bullet."""
    char, letter = text[0][at], text[1][at]
    return bool(char == Char.SPACE and (letter < FIRST_PICTURE or letter == _WIDE_SPACE))


@inner
def _ends_line(letter: int) -> bool:
    printable = (letter >= 0x20) & (letter != 0x85) & (letter < 0x2028)
    return not printable and letter in _LINE_ENDS
