"""Collect what a text and the gazetteers say about the spelling of the text's names."""

from collections.abc import Iterable, Sequence

import numpy as np

from kljuc.croatian.names.forms import Evidence
from kljuc.croatian.names.gazetteer import Gazetteer, look_up
from kljuc.croatian.names.roots import roots
from kljuc.croatian.spans import Span
from kljuc.croatian.tagged import TaggedText
from kljuc.text.alphabet import folded

_MOST_VARIANTS = 8


class Witnesses:
    """`names` has the first token of each name in the text, and the one after its last."""

    def __init__(
        self, text: TaggedText, gazetteers: Sequence[Gazetteer], names: Iterable[Sequence[int]]
    ) -> None:
        self._gazetteers = gazetteers
        tokens = [token for start, end in names for token in range(start, end)]
        columns = roots(text.tokens, text.spelling), text.tokens.start, text.tokens.end
        self._written: dict[int, dict[str, None]] = {}
        for root, start, end in zip(*(column[tokens].tolist() for column in columns), strict=True):
            self._written.setdefault(root, {})[text.clean.text[start:end]] = None

    def evidence(self, mentions: Sequence[Span], kind: int) -> Evidence:
        words = mentions[0].words
        name_roots = np.array([word.root for word in words])
        listed = look_up(self._gazetteers[0], name_roots)
        for other in self._gazetteers[1:]:
            for own, more in zip(listed, look_up(other, name_roots), strict=True):
                if more:
                    own[:] = sorted(own + more, key=lambda listing: -listing.prominence)
        variants = [
            list(dict.fromkeys(map(folded, (word.text, *self._written.get(word.root, ())))))[
                :_MOST_VARIANTS
            ]
            for word in words
        ]
        return Evidence(mentions, kind, listed, variants)
