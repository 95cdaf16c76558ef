"""Build the table by which `text/languages.py` tells other languages, from wordfreq's lists."""

from collections import Counter
from math import log10

import numpy as np
import wordfreq

from kljuc.text.alphabet import plain, plain_keys
from kljuc.text.cyrillic import to_latin
from kljuc.text.languages import MOST_AGAINST, MOST_FOR, SCALE, SHIPPED
from kljuc.text.rewriting import Rewritten

_NATIVE = "sh"  # Croatian, Serbian and Bosnian together
_NATIVE_WORDS = 30_000
# The commonest words to keep of each: more of the languages that Croatian texts often hold.
_FOREIGN_WORDS = {"en": 10_000, "sl": 10_000, "de": 5_000, "it": 5_000} | dict.fromkeys(
    "bg cs es fr hu mk nl pl pt ru sk tr".split(), 2_000
)
_RAREST = 1e-6  # every list goes down to this frequency


def build_language_table() -> None:
    native = _frequencies(_NATIVE)
    foreign = {language: _frequencies(language) for language in _FOREIGN_WORDS}
    words = {word for word, _ in native.most_common(_NATIVE_WORDS)}
    for language, count in _FOREIGN_WORDS.items():
        words.update(word for word, _ in foreign[language].most_common(count))
    listed = sorted(words)
    logs = np.array(
        [[log10(max(of[word], _RAREST)) for of in (native, *foreign.values())] for word in listed]
    )
    evidence = np.clip(logs[:, 1:] - logs[:, :1], -MOST_AGAINST, MOST_FOR) * SCALE
    np.savez_compressed(SHIPPED, keys=plain_keys(listed), evidence=evidence.round().astype(np.int8))


def _frequencies(language: str) -> Counter[str]:
    """By each word as the tokenizer would see it: in Latin letters, without Croatian diacritics."""
    pooled: Counter[str] = Counter()
    for word, frequency in wordfreq.get_frequency_dict(language, "small").items():
        if word.isalpha():
            pooled[plain(to_latin(Rewritten(word)).text)] += frequency
    return pooled
