"""Key a stored model's phrases again, after the tagger or the stemmer has changed.

A bundle holds two keys for each phrase: the one that it had in the corpus, and the one that its
text gives when analysed alone. They differ for a few phrases in a hundred, where the tagger needs
the context. Only a phrase whose text now gives another key than it did is touched, so a change to
the analyser that leaves keys alone leaves the model's answers alone too.
"""

import json
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from kljuc.kernels.jit import Ints
from kljuc.keyphrases.phrase_keys import analyser_version, phrase_keys
from kljuc.keyphrases.phrase_table import PhraseTable

NO_KEY = 0  # the text key of a phrase with no text


def text_keys(phrases: Sequence[str]) -> Ints:
    """The key that each phrase's text gives today."""
    keys, rows = np.full(len(phrases), NO_KEY), [row for row, text in enumerate(phrases) if text]
    keys[rows] = phrase_keys([phrases[row] for row in rows])
    return keys


def rekey(table: PhraseTable, stored_text_keys: Ints) -> PhraseTable:
    """The table under today's keys.

    A phrase moves to its new key if its text used to give its old one. Otherwise there is no
    telling whether the old key is stale, and the phrase is served under both.
    """
    current = _cached_text_keys(table.phrases)
    changed = (current != stored_text_keys) & (current != table.keys)
    if not changed.any():
        return table
    kept = ~(changed & (stored_text_keys == table.keys))
    rows = np.append(np.flatnonzero(kept), np.flatnonzero(changed))
    return table.select(rows, np.append(table.keys[kept], current[changed]))


def _cached_text_keys(phrases: Sequence[str]) -> Ints:
    """A large model takes seconds to analyse, so the keys are kept where they can be."""
    digest = sha256(json.dumps(phrases).encode()).hexdigest()[:16]
    path = user_cache_path("kljuc") / f"keys-{analyser_version()}" / digest
    with suppress(OSError):
        if len(cached := np.fromfile(path, np.int64)) == len(phrases):
            return cached
    keys = text_keys(phrases)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            keys.tofile(draft := Path(scratch, digest))
            draft.replace(path)
    return keys
