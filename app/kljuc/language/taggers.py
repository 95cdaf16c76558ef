"""The taggers by name."""

from typing import Literal

from kljuc.language.builtin.tagger import shipped_tagger
from kljuc.language.tagged import Tagger

TaggerName = Literal["builtin"]


class Taggers:
    def named(self, name: TaggerName) -> Tagger:
        return shipped_tagger()
