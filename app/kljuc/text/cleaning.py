"""Undo what editors and PDF files do to words."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np

from kljuc.kernels.hashing import code_points
from kljuc.kernels.jit import Ints, kernel
from kljuc.text.rewriting import Replacement, Rewritten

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
_IS_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_COMPOUND = re.compile(r"(?<=[sčšc]ko).\s+[^\W\d]{5}")


def clean(text: Rewritten, *, join_lines: bool = True) -> Rewritten:
    """Drop invisible characters, compose letters and join words hyphenated at a line's end."""
    places = _suspects(code_points(text.text)).tolist()
    return text.rewrite(_mends(text.text, places, join_lines)) if places else text


def _mends(text: str, places: list[int], join_lines: bool) -> Iterator[Replacement]:
    done = 0
    for place in places:
        match = _BLEMISH.match(text, place)
        if not match or place < done or (match["line_end"] and not join_lines):
            continue
        start, end = match.span()
        if match["marks"] is not None and start > done:
            start -= 1
        yield start, end, _joint(text, start, end) if match["line_end"] else _mend(text[start:end])
        done = end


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
