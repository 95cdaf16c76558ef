"""Sentences with a long listed name put in place of a marked one, to teach such names' ends."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from kljuc.croatian.grammar import Case
from kljuc.croatian.names.gazetteer import LONGEST_NAME, TYPES
from kljuc.model_building.gazetteer import Mentions
from kljuc.model_building.marked import Mark, Marked, in_tokens
from kljuc.taggers.protocol import Tagger

_ORDINAL_WEIGHT = 4  # since few marked names open with one
_SENTENCES = 12  # of one text
_SHARE = 0.4  # of the names in the nominative


def with_other_names(texts: Sequence[Marked], listed: Mentions, tagger: Tagger) -> Iterator[Marked]:
    chance, names = random.Random(0), [list[str]() for _ in range(TYPES)]
    for spelling, hint in sorted(listed):
        if hint < TYPES and 2 < len(spelling.split()) < LONGEST_NAME:
            names[hint] += [spelling] * (_ORDINAL_WEIGHT if spelling[0].isdigit() else 1)
    places = [
        (text, mark)
        for text in texts
        for mark in text.marks
        if text.text.morphology.case[mark.start] == Case.NOM and chance.random() < _SHARE
    ]
    chance.shuffle(places)
    for start in range(0, len(places), _SENTENCES):
        lines, marks = "", list[Mark]()
        for text, replaced in places[start : start + _SENTENCES]:
            for piece, mark in _pieces(text, replaced):
                written = chance.choice(names[replaced.type]) if mark == replaced else piece
                if mark:
                    marks.append(Mark(len(lines), len(lines) + len(written), mark.type, ""))
                lines += written
            lines += "\n"
        yield in_tokens(tagger.tag(lines, extent="lines"), marks)


def _pieces(marked: Marked, around: Mark) -> Iterator[tuple[str, Mark | None]]:
    """The sentence of a mark, as its names and the stretches between them."""
    tokens, source = marked.text.tokens, marked.text.clean.text.replace("\n", " ")
    bounds = np.append(np.flatnonzero(tokens.before), len(tokens.start))
    first = bounds[bounds.searchsorted(around.start, "right") - 1]
    stop = bounds[bounds.searchsorted(around.end)]
    done = tokens.start[first]
    for mark in marked.marks:
        if first <= mark.start and mark.end <= stop:
            start, end = tokens.start[mark.start], tokens.end[mark.end - 1]
            yield from ((source[done:start], None), (source[start:end], mark))
            done = end
    yield source[done : tokens.end[stop - 1]], None
