"""The taggers by name."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from kljuc.errors import UnavailableError
from kljuc.language.builtin.tagger import shipped_tagger
from kljuc.language.tagged import TaggedText, Tagger

if TYPE_CHECKING:
    from kljuc.language.apertium.client import Apy

TaggerName = Literal["builtin", "apertium", "apertium-plain"]


@dataclass(frozen=True)
class Taggers:
    apertium_url: str
    apertium_timeout: float

    def named(self, name: TaggerName) -> Tagger:
        if name == "builtin":
            return shipped_tagger()
        # Imported on demand, since httpx is slow to import.
        from kljuc.language.apertium.combined import CombinedTagger
        from kljuc.language.apertium.plain import PlainTagger

        return (CombinedTagger if name == "apertium" else PlainTagger)(self.apy, shipped_tagger())

    def with_fallback(self, name: TaggerName) -> Tagger:
        return shipped_tagger() if name == "builtin" else _FallingBack(self.named(name))

    @cached_property
    def apy(self) -> "Apy":
        from kljuc.language.apertium.client import Apy

        return Apy(self.apertium_url, self.apertium_timeout)


@dataclass(frozen=True)
class _FallingBack:
    """Each tagged text names the tagger that really tagged it."""

    first: Tagger
    name = fingerprint = "first available"

    def tag(self, text: str, title: str = "", *, lines: bool = False) -> TaggedText:
        try:
            return self.first.tag(text, title, lines=lines)
        except UnavailableError:
            return shipped_tagger().tag(text, title, lines=lines)
