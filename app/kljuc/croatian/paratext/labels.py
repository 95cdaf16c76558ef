"""Find the set phrases that announce something other than the body, such as "Piše:" (written by).

`data/paratext/` has a list for each kind. A label counts at the start of a line or before a colon.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from kljuc.croatian.word_lists import read_words
from kljuc.text.alphabet import without_diacritics


class Kind(Enum):
    """Each value is the name of a list."""

    CREDIT = "credits"
    RELATED = "related"
    FURNITURE = "furniture"
    REFERENCES = "references"
    ROLE = "roles"
    PAPER = "kinds"
    SECTION = "sections"
    STATEMENT = "statements"
    KEYWORDS = "keywords"


class Followed(Enum):
    BY_NOTHING = auto()  # but perhaps a colon, to the end of its line
    BY_COLON = auto()
    BY_WORDS = auto()


class Label(NamedTuple):
    kind: Kind
    words: str
    start: int
    end: int  # where what it announces begins
    followed: Followed
    stop: int = 0  # where the next label begins, or the text ends


_KINDS = {
    spelling: kind
    for kind in Kind
    for label in read_words(f"paratext/{kind.value}.txt")
    for spelling in (label, without_diacritics(label))
}
_LONGEST = max(map(len, _KINDS))
_FIRST_WORDS = frozenset(label.split()[0] for label in _KINDS)
_ENDING = 3  # letters before a colon, by which most are passed over at once
_ENDINGS = frozenset(label[-_ENDING:] for label in _KINDS)

_FIRST_WORD = re.compile(r"\n[^\w\n]*+(?:(?:[\d.]{1,8}+|[IVX]{1,4}\.)[ \t]++)?+(\w++)")
_WORD = re.compile(r"\w+")
_WORDS = re.compile(r"\w+(?:[^\S\n]\w+){0,5}")
_AFTER = re.compile(r"(?P<nothing>[^\w\n]*+(?:\n|\Z))|(?P<colon> ?(?::|[|»>→]| [-–—]))[^\S\n]*| +")
_OPENERS = tuple("([|/")


def find_labels(text: str) -> list[Label]:
    line_starts = (
        word.start(1) - 1
        for word in _FIRST_WORD.finditer("\n" + text)
        if word[1].lower() in _FIRST_WORDS
    )
    labels: list[Label] = []
    for start in sorted(chain(line_starts, _before_colons(text))):
        if (not labels or start >= labels[-1].end) and (label := _label_at(text, start)):
            labels.append(label)
    if not labels:
        return []
    stops = [*(label.start for label in labels), len(text)][1:]
    return [label._replace(stop=stop) for label, stop in zip(labels, stops, strict=True)]


def _before_colons(text: str) -> Iterator[int]:
    """Inside a line, a label has a capital or follows a bracket. *U pismu piše:* has neither."""
    end = -1
    while (end := text.find(":", end + 1)) >= 0:
        if text[max(end - _ENDING - 1, 0) : end].rstrip().lower()[-_ENDING:] in _ENDINGS:
            for word in _WORD.finditer(text, max(end - _LONGEST, 0), end):
                start = word.start()
                opened = text[max(start - 2, 0) : start].rstrip().endswith(_OPENERS)
                if (word[0][0].isupper() or opened) and text[start:end].lower().rstrip() in _KINDS:
                    yield start


def _label_at(text: str, start: int) -> Label | None:
    """The longest that begins there."""
    found = _WORDS.match(text, start, start + _LONGEST + 2)
    words = found[0].split() if found else []
    while words and " ".join(words).lower() not in _KINDS:
        words.pop()
    label = " ".join(words)
    if not words or not (after := _AFTER.match(text, start + len(label))):
        return None
    kind = _KINDS[label.lower()]
    if label[0].islower() and ":" not in after[0]:
        return None  # a wrapped sentence goes on
    if after["nothing"] is not None:
        return Label(kind, label, start, after.end(), Followed.BY_NOTHING)
    goes_on = text[after.end() : after.end() + 1].islower()
    if ":" in after[0] or (after["colon"] and not goes_on):
        return Label(kind, label, start, after.end(), Followed.BY_COLON)
    # Before a word in lower case, it is just the first word of a sentence.
    return None if goes_on else Label(kind, label, start, after.end(), Followed.BY_WORDS)
