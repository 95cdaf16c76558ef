"""One small vector for each word that a model knows, whatever its context."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kljuc.croatian.word_index import WordIndex, index_words
from kljuc.kernels.jit import Ints


@dataclass(frozen=True, eq=False)
class WordVectors:
    words: Sequence[str]  # lemmas
    stems: Ints  # see `index_words`
    table: Ints  # word × dimension, in single bytes

    @cached_property
    def index(self) -> WordIndex:
        return index_words(self.words, self.stems)
