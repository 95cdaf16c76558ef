"""The `apertium-plain` tagger: Apertium's own choice, by its constraint grammar."""

import re
from itertools import accumulate, pairwise

import numpy as np

from kljuc.croatian.grammar import Msd, Pos
from kljuc.croatian.tagged import TaggedText
from kljuc.croatian.tokenized import Extent
from kljuc.taggers.apertium.base import ApertiumTagger
from kljuc.taggers.apertium.client import CHUNKS, ONE_READING, chunks
from kljuc.taggers.apertium.override import override_tags
from kljuc.taggers.apertium.stream import readings
from kljuc.text.tokenizer import LONGEST_WORD, WORD_SHAPES

_SAFE = re.compile(f"[A-Za-z0-9À-ž.,:;!?()-]{{1,{LONGEST_WORD}}}")


class PlainTagger(ApertiumTagger):
    """The built-in tagger lends only its tokens, and the ordinary case of words in capitals.
    A word that Apertium does not know, or splits otherwise, is X."""

    name = "apertium-plain"

    def tag(self, text: str, title: str = "", extent: Extent = "body") -> TaggedText:
        tagged = self.builtin.tag(text, title, extent)
        sent = [
            word if _SAFE.fullmatch(word := tagged.word(at)) else "," for at in range(len(tagged))
        ]
        sentences = pairwise([*np.flatnonzero(tagged.tokens.before).tolist(), len(sent)])
        pieces = (
            piece
            for start, end in sentences
            for piece in chunks(sent[start:end], CHUNKS[ONE_READING])
        )
        # Spans are counted without spaces, which Apertium may change.
        spelt, position, by_span = "".join(sent), 0, {}
        for unit in self.apy.analyse(pieces, ONE_READING):
            surface = unit.surface.replace(" ", "")
            position = spelt.index(surface, position) + len(surface)
            by_span[position - len(surface), position] = readings(unit)
        spans = pairwise(accumulate(map(len, sent), initial=0))
        chosen = {
            token: (by_span.get(span) or [(tagged.surface(token), Msd(Pos.X))])[0]
            for token, span in enumerate(spans)
            if tagged.tokens.shape[token] in WORD_SHAPES
        }
        return override_tags(tagged, chosen, self.name)
