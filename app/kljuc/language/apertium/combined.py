"""The `apertium` tagger: Apertium's readings, with the built-in model to choose among them."""

import re
from dataclasses import dataclass

import numpy as np

from kljuc.arrays.hashing import word_keys
from kljuc.language.alphabet import plain
from kljuc.language.apertium.client import ALL_READINGS, Apy
from kljuc.language.apertium.overrule import overruled
from kljuc.language.apertium.stream import readings
from kljuc.language.builtin.advice import advice
from kljuc.language.builtin.tagger import BuiltinTagger
from kljuc.language.grammar import Pos, Tag
from kljuc.language.reading import read
from kljuc.language.tagged import TaggedText
from kljuc.language.tokens import Shape

# Shorter words are closed classes and acronyms, which the built-in tagger knows better.
_WORD = re.compile("[A-Za-zČĆŠŽĐčćšžđ]{4,60}")


@dataclass(frozen=True)
class CombinedTagger:
    apy: Apy
    builtin: BuiltinTagger
    name: str = "apertium"

    @property
    def fingerprint(self) -> str:
        return f"{self.name}-{self.builtin.fingerprint}"

    def tag(self, text: str, title: str = "", *, lines: bool = False) -> TaggedText:
        reading = read(text, title, lines=lines)
        tokens, source = reading.tokens, reading.clean.text
        spans = zip(tokens.start.tolist(), tokens.end.tolist(), strict=True)
        surfaces = [source[start:end] for start, end in spans]
        # Readings need no context, so each word is asked once. Commas keep phrases from forming.
        asked = (f"{word} ," for word in dict.fromkeys(surfaces) if _WORD.fullmatch(word))
        known = {unit.surface: readings(unit) for unit in self.apy.analyse(asked, ALL_READINGS)}

        listed = [(word, *own) for word, options in known.items() for own in options]
        favoured = advice(
            word_keys([plain(word.lower()) for word, _, _ in listed]),
            word_keys([plain(lemma.lower()) for _, lemma, _ in listed]),
            np.array([tag for _, _, tag in listed], np.uint8).reshape(-1, len(Tag._fields)),
        )
        tagged = self.builtin.choose(reading, favoured)
        nouns = np.flatnonzero((tagged.words.pos <= Pos.PROPN) & (tokens.shape <= Shape.CAPITAL))
        better = {
            token: found
            for token in nouns.tolist()
            if (options := known.get(surfaces[token])) and (found := _other(tagged, token, options))
        }
        return overruled(tagged, better, self.name)


def _other(text: TaggedText, token: int, options: list[tuple[str, Tag]]) -> tuple[str, Tag] | None:
    """Apertium's lemma for the chosen case and number, where no built-in rule led to it."""
    chosen = plain(text.lemma(token).lower())
    if any(plain(lemma.lower()) == chosen for lemma, _ in options):
        return None
    pos, case, _, number = text.tag(token)
    fitting = (
        own for own in options if (own[1].pos, own[1].case, own[1].number) == (pos, case, number)
    )
    return next(fitting, None)
