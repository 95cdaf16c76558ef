"""Make a tagger by its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from kljuc.croatian.tagged import TaggedText
from kljuc.croatian.tokenized import Extent
from kljuc.errors import UnavailableError
from kljuc.support.resources import resolve
from kljuc.taggers import TAGGERS, TaggerName
from kljuc.taggers.crf.tagger import shipped_tagger
from kljuc.taggers.protocol import Tagger

if TYPE_CHECKING:
    from kljuc.taggers.apertium.client import Apy


@dataclass(frozen=True)
class Taggers:
    apertium_url: str
    apertium_timeout: float

    def named(self, name: TaggerName) -> Tagger:
        spec = TAGGERS[name]
        factory: Callable[..., Tagger] = resolve(spec.factory)
        return factory(self.apy) if spec.uses_apertium else factory()

    def with_fallback(self, name: TaggerName) -> Tagger:
        """As `named`, but the built-in tagger stands in while Apertium is down."""
        tagger = self.named(name)
        return _FallingBack(tagger) if TAGGERS[name].uses_apertium else tagger

    @cached_property
    def apy(self) -> Apy:
        from kljuc.taggers.apertium.client import Apy  # httpx is slow to import

        return Apy(self.apertium_url, self.apertium_timeout)


@dataclass(frozen=True)
class _FallingBack:
    """Each tagged text names the tagger that really tagged it."""

    first: Tagger
    name = fingerprint = "first available"

    def tag(self, text: str, title: str = "", extent: Extent = "body") -> TaggedText:
        try:
            return self.first.tag(text, title, extent)
        except UnavailableError:
            return shipped_tagger().tag(text, title, extent)
