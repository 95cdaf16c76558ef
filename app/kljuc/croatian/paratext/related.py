"""Links to other articles, such as "Pročitajte još:" (read also) with a headline."""

import re
from collections.abc import Iterator
from itertools import islice

from kljuc.croatian.paratext.labels import Followed, Label
from kljuc.croatian.paratext.lines import Line, lines_between
from kljuc.text.skipping import Skip

_LONGEST_HEADLINE = 200  # characters
_MOST_HEADLINES = 10
_SENTENCE_END = re.compile(r"[^\W\d]{2}[\"”“»«')]?\.[\"”“»«')]?$|:$")
_RUNS_ON = re.compile(r"[^\S\n]*\n[^\S\n]*[a-zčćđšž]")
_ARROWS = re.compile(r">>(?<![^\n]>>)>* ?[^\s>][^\n]*")
_BULLETS = tuple("-–—•*·>")


def related(text: str, label: Label) -> Iterator[Skip]:
    """The label and its headlines. A line that could be the body's is left to be read."""
    if label.followed == Followed.BY_WORDS and not (label.words.isupper() and " " in label.words):
        return
    end, lines = label.end, lines_between(text, label.end, label.stop)
    if label.followed == Followed.BY_NOTHING:
        listed = False
        for number, line in enumerate(islice(lines, _MOST_HEADLINES)):
            bullet = line.text.startswith(_BULLETS)
            listed = bullet if number == 0 else listed
            if bullet != listed or not _is_headline(text, line):
                break
            end = line.end
    elif (first := next(lines, None)) and _is_headline(text, first):
        end = first.end
    yield Skip(label.start, end, "related")


def pointed_to(text: str) -> Iterator[Skip]:
    """Headlines on lines that open with `>>` in place of a label."""
    for arrows in _ARROWS.finditer(text):
        line = Line(*arrows.span(), arrows[0].rstrip())
        if _is_headline(text, line):
            yield Skip(line.start, line.end, "related")


def _is_headline(text: str, line: Line) -> bool:
    return not (
        len(line.text) > _LONGEST_HEADLINE
        or _SENTENCE_END.search(line.text[-8:])
        or _RUNS_ON.match(text, line.end)
    )
