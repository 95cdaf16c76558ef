"""Part-of-speech taggers, which give each token a lemma and a morphosyntactic description (MSD).

`TAGGERS` declares them. It imports none, so that `kljuc --help` can read it.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal


@dataclass(frozen=True)
class TaggerSpec:
    summary: str
    factory: str  # `module:callable`, which returns a `Tagger`
    uses_apertium: bool = False  # then the factory takes an `Apy` client, and tagging is slow


TAGGERS = {
    "builtin": TaggerSpec(
        "A statistical model that needs no server", "kljuc.taggers.crf.tagger:shipped_tagger"
    ),
    "apertium": TaggerSpec(
        "The same model, guided by Apertium's readings",
        "kljuc.taggers.apertium.combined:CombinedTagger",
        uses_apertium=True,
    ),
    "apertium-plain": TaggerSpec(
        "Apertium's unaided choice, for research",
        "kljuc.taggers.apertium.plain:PlainTagger",
        uses_apertium=True,
    ),
}

if TYPE_CHECKING:
    TaggerName = str
else:
    TaggerName = Literal[*TAGGERS]
