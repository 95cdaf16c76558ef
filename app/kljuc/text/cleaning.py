"""Undo what editors and PDF files do to words, and keep the way back to the text as sent."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from kljuc.kernels.hashing import code_points
from kljuc.kernels.jit import Ints, kernel

_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\uffff"
_COMBINING = "\u0300-\u036f"
_LIGATURES = "\u01c4-\u01cc\ufb00-\ufb06"
_HYPHENS = "\u00ad\u2010\u2011\\-"
_LOOKALIKES = {"\u2010": "-", "\u2011": "-", "’": "'", "Ð": "Đ", "ð": "đ"}
_ODD = _INVISIBLE + _COMBINING + _LIGATURES + "".join(_LOOKALIKES)

_BLEMISH = re.compile(
    rf"[{_ODD}\-](?:"
    rf"(?<=[^\W_][{_HYPHENS}])(?P<line_end>[ \t]*(?:\r\n?|\n)[ \t]*)(?=[^\W_])"
    rf"|(?<=[{_COMBINING}])(?P<marks>[{_COMBINING}]{{0,8}})"
    rf"|(?<!-))"
)
_BASIC_PLANE = np.arange(0x10000, dtype=np.uint32).tobytes().decode("utf-32-le", "replace")
_IS_ODD = np.zeros(len(_BASIC_PLANE), np.bool_)
_IS_ODD[list(map(ord, re.findall(rf"[{_ODD}\-]", _BASIC_PLANE)))] = True
_HYPHEN, _SPACE = map(ord, "- ")
_UNCHANGED = tuple(np.zeros((4, 1), np.int64))
_IS_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_COMPOUND = re.compile(r"(?<=[sčšc]ko).\s+[^\W\d]{5}")


class CleanText(NamedTuple):
    """A text after cleaning, and for each change its end here and in the original."""

    text: str
    starts: Ints
    ends: Ints
    original_starts: Ints
    original_ends: Ints

    @property
    def changed(self) -> bool:
        return len(self.ends) > 1

    def original_span(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        if not self.changed:
            return start, end
        # The last change that begins at or before a character decides where it came from.
        first = np.searchsorted(self.starts, start, "right") - 1
        last = np.searchsorted(self.starts, end - 1, "right") - 1
        return (
            np.where(
                start < self.ends[first],
                self.original_starts[first],
                start - self.ends[first] + self.original_ends[first],
            ),
            np.maximum(end - self.ends[last], 0) + self.original_ends[last],
        )


def clean(text: str, *, join_lines: bool = True) -> CleanText:
    """Drop invisible characters, compose letters and join words hyphenated at a line's end."""
    pieces: list[str] = []
    changes = [(0, 0, 0, 0)]
    for place in _suspects(code_points(text)).tolist():
        _, length, _, done = changes[-1]
        match = _BLEMISH.match(text, place)
        if not match or place < done or (match["line_end"] and not join_lines):
            continue
        start, end = match.span()
        if match["marks"] is not None and start > done:
            start -= 1
        mended = _joint(text, start, end) if match["line_end"] else _mend(text[start:end])
        pieces += (text[done:start], mended)
        length += start - done
        changes.append((length, length + len(mended), start, end))
    if not pieces:
        return CleanText(text, *_UNCHANGED)
    pieces.append(text[changes[-1][3] :])
    return CleanText("".join(pieces), *np.array(changes).T)


@kernel
def _suspects(points: Ints) -> Ints:
    """Where a blemish may begin. The pattern by itself would take five times as long to search."""
    places, count = np.empty(len(points), np.int32), 0
    for place, point in enumerate(points):
        if point < len(_IS_ODD) and _IS_ODD[point]:
            places[count] = place
            count += point != _HYPHEN or (place + 1 < len(points) and points[place + 1] <= _SPACE)
    return places[:count]


def _mend(characters: str) -> str:
    if _IS_INVISIBLE.match(characters):
        return ""
    composed = _LOOKALIKES.get(characters) or unicodedata.normalize("NFKC", characters)
    return "".join(char for char in composed if not unicodedata.combining(char))


def _joint(text: str, start: int, end: int) -> str:
    """The hyphen belongs to the word in `HDZ-a`, `COVID-19` and `hrvatsko-slovenski`."""
    before, after = text[start - 1], text[end]
    same_case = (before + after).isalpha() and before.isupper() == after.isupper()
    broken = text[start] == "\u00ad" or (same_case and not _COMPOUND.match(text, start))
    return "" if broken else "-"
