"""A tagged text as CoNLL-U."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from kljuc.croatian.tagged import TaggedText


def conllu_lines(text: TaggedText) -> Iterator[str]:
    """`TokenRange` gives a token's offsets in the text as sent. Lemmas are in Latin letters."""
    tokens = text.tokens
    starts, ends = text.clean.original_span(tokens.start, tokens.end)
    written, (first_letters, ends_written) = text.clean.text, tokens[:2]
    if text.cyrillic and text.clean.source:
        written = text.clean.source.text
        first_letters, ends_written = text.clean.source_span(tokens.start, tokens.end)
    bounds = [*np.flatnonzero(tokens.before).tolist(), len(text)]
    for number, (first, stop) in enumerate(pairwise(bounds), 1):
        sentence = written[first_letters[first] : ends_written[stop - 1]]
        yield f"# sent_id = {number}"
        yield f"# text = {' '.join(sentence.split())}"
        for token in range(first, stop):
            msd = text.msd(token)
            named = zip(("Case", "Gender", "Number"), msd[1:], strict=True)
            features = "|".join(f"{name}={value.name.title()}" for name, value in named if value)
            joined = token + 1 < stop and tokens.end[token] == tokens.start[token + 1]
            extra = "SpaceAfter=No|" * bool(joined) + f"TokenRange={starts[token]}:{ends[token]}"
            form = written[first_letters[token] : ends_written[token]]
            word = (form, text.lemma(token), msd.pos.name, "_", features or "_")
            yield "\t".join((str(token - first + 1), *word, "_", "_", "_", extra))
        yield ""
