"""Documents as a topic engine sees them: bags of numbered lemmas, and what it makes of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kljuc.arrays.kernel import Floats, Ints


@dataclass(frozen=True)
class Bags:
    words: Sequence[str]
    documents: Sequence[Ints]  # each token's row of `words`, in the text's order

    def texts(self) -> Iterator[list[str]]:
        for document in self.documents:
            yield [self.words[row] for row in document.tolist()]

    def counted(self) -> Iterator[list[tuple[int, int]]]:
        """In gensim's form."""
        for document in self.documents:
            rows, counts = np.unique(document, return_counts=True)
            yield list(zip(rows.tolist(), counts.tolist(), strict=True))


class Fit(NamedTuple):
    """What an engine returns."""

    phi: Floats  # word × topic, in any scale
    diagnostics: dict[str, Any]
