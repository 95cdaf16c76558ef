"""What every tagger provides."""

from typing import Protocol

from kljuc.croatian.tagged import TaggedText


class Tagger(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str:
        """Changes whenever its output might, so that stored output is not reused."""

    def tag(self, text: str, title: str = "", *, lines: bool = False) -> TaggedText:
        """With `lines`, each line is one sentence."""
