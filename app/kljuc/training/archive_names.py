"""The names that an archive has in the nominative, for its model's own gazetteer."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from kljuc.croatian.grammar import Case
from kljuc.croatian.names.gazetteer import MENTIONS_PER_TEXT, Listing, prominence_of
from kljuc.keyphrases.analysis import Analysis

_SURE = 0.5
_MOST_NAMES = 50_000  # which bounds the time that a model takes to load


class ArchiveNames:
    def __init__(self) -> None:
        self._documents: Counter[tuple[str, int]] = Counter()  # by spelling and type

    def add(self, analysis: Analysis) -> None:
        text, (starts, ends, probability) = analysis.text, analysis.names
        nominative = text.morphology.case[starts] == Case.NOM
        rows = np.flatnonzero(nominative & (probability.sum(axis=1) > _SURE))
        firsts, lasts = text.tokens.start[starts[rows]], text.tokens.end[ends[rows] - 1]
        written = (text.clean.text[start:end] for start, end in zip(firsts, lasts, strict=True))
        names = zip(written, probability[rows].argmax(axis=1).tolist(), strict=True)
        self._documents.update(
            {(" ".join(name.split()), kind) for name, kind in names if not name.isupper()}
        )

    def listings(self, inherited: Iterable[Listing]) -> list[Listing]:
        """The most prominent, among them those of the model that training starts from."""
        known = {(spelling, hint): prominence for spelling, hint, prominence in inherited}
        for name, count in self._documents.items():
            known[name] = max(known.get(name, 0), prominence_of(MENTIONS_PER_TEXT * count))
        ranked = sorted(known, key=lambda name: (-known[name], name))
        return [Listing(*name, known[name]) for name in ranked[:_MOST_NAMES]]
