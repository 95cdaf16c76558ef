"""The `apertium` tagger: Apertium's readings, with the built-in model to choose among them."""

import re

import numpy as np

from kljuc.croatian.grammar import NOUNS, Msd
from kljuc.croatian.tagged import TaggedText
from kljuc.croatian.tokenized import Extent, tokenize_text
from kljuc.taggers.apertium.base import ApertiumTagger
from kljuc.taggers.apertium.client import ALL_READINGS
from kljuc.taggers.apertium.override import override_tags
from kljuc.taggers.apertium.stream import readings
from kljuc.taggers.crf.reading_bonus import bonus_index
from kljuc.text.alphabet import plain, plain_keys
from kljuc.text.tokenizer import Shape

# Shorter words are closed classes and acronyms, which the built-in tagger knows better.
_WORD = re.compile("[A-Za-zČĆŠŽĐčćšžđ]{4,60}")


class CombinedTagger(ApertiumTagger):
    name = "apertium"

    def tag(self, text: str, title: str = "", extent: Extent = "body") -> TaggedText:
        tokenized = tokenize_text(text, title, extent)
        tokens, source = tokenized.tokens, tokenized.clean.text
        spans = zip(tokens.start.tolist(), tokens.end.tolist(), strict=True)
        surfaces = [source[start:end] for start, end in spans]
        # Readings need no context, so each word is asked once. Commas keep phrases from forming.
        asked = (f"{word} ," for word in dict.fromkeys(surfaces) if _WORD.fullmatch(word))
        known = {unit.surface: readings(unit) for unit in self.apy.analyse(asked, ALL_READINGS)}

        listed = [(word, *reading) for word, options in known.items() for reading in options]
        favoured = bonus_index(
            plain_keys(word for word, _, _ in listed),
            plain_keys(lemma for _, lemma, _ in listed),
            np.array([msd for _, _, msd in listed], np.uint8).reshape(-1, len(Msd._fields)),
        )
        tagged = self.builtin.choose(tokenized, favoured)
        nouns = np.flatnonzero(
            np.isin(tagged.morphology.pos, NOUNS)
            & np.isin(tokens.shape, (Shape.LOWER, Shape.CAPITAL))
        )
        better = {
            token: found
            for token in nouns.tolist()
            if (options := known.get(surfaces[token])) and (found := _other(tagged, token, options))
        }
        return override_tags(tagged, better, self.name)


def _other(text: TaggedText, token: int, options: list[tuple[str, Msd]]) -> tuple[str, Msd] | None:
    """Apertium's lemma for the chosen case and number, where no built-in rule led to it."""
    chosen = plain(text.lemma(token).lower())
    if any(plain(lemma.lower()) == chosen for lemma, _ in options):
        return None
    pos, case, _, number = text.msd(token)
    fitting = (
        (lemma, msd)
        for lemma, msd in options
        if (msd.pos, msd.case, msd.number) == (pos, case, number)
    )
    return next(fitting, None)
