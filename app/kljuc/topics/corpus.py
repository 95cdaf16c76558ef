"""Documents as a topic engine sees them: bags of numbered lemmas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kljuc.arrays.kernel import Ints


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
