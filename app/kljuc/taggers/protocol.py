"""What every tagger provides."""

from typing import Protocol

from kljuc.croatian.tagged import TaggedText
from kljuc.croatian.tokenized import Extent


class Tagger(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str:
        """Changes whenever its output might, so that stored output is not reused."""

    def tag(self, text: str, title: str = "", extent: Extent = "body") -> TaggedText:
        """Tag as much of a title and a text as `extent` says."""
