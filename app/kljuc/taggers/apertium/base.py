"""What the two Apertium taggers share."""

from kljuc.support.resources import package_digest
from kljuc.taggers.apertium.client import Apy
from kljuc.taggers.crf.tagger import shipped_tagger


class ApertiumTagger:
    name: str

    def __init__(self, apy: Apy) -> None:
        self.apy, self.builtin = apy, shipped_tagger()

    @property
    def fingerprint(self) -> str:
        return f"{self.name}-{package_digest('taggers/apertium')}-{self.builtin.fingerprint}"
