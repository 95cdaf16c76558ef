"""Build the tables of common nouns, and of the words whose diacritics can be restored."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import wordfreq

from kljuc.croatian.dictionary import Dictionary
from kljuc.croatian.lexicon import COMMON_NOUN
from kljuc.model_building.lexicon import paradigm_flags
from kljuc.model_building.word_lists import WordLists
from kljuc.text.alphabet import without_diacritics

_LONGEST = 20  # bytes
_IN_USE = 2
_SURE = 0.85  # of the uses of all words that look alike without diacritics
_BORROWED = 4  # on wordfreq's Zipf scale, in English


def learn_dictionary(words: WordLists, passages: Sequence[str]) -> Dictionary:
    """Uses are counted in passages that have their diacritics."""
    typed = (passage for passage in passages if re.search("[čćšžđ]", passage))
    uses = Counter(word for passage in typed for word in re.findall(r"\b[a-zčćšžđ]+\b", passage))
    nouns = {
        lemma
        for source in (words.standard, words.listed)
        for lemma, forms in source.items()
        if lemma.islower() and paradigm_flags(lemma, forms) & COMMON_NOUN
        if lemma in words.standard or any(uses[form] for form in forms)
    }
    wanted = {*uses, *wordfreq.get_frequency_dict("sh"), *words.standard, *nouns}
    alike: dict[str, Counter[str]] = defaultdict(Counter)
    for form in sorted(filter(str.islower, words.forms)):
        for typed_as in {without_diacritics(form), without_diacritics(form.replace("đ", "dj"))}:
            alike[typed_as][form] = 1 + 4 * uses[form]
    # A noun in use keeps its spelling beside a commoner one: `koza` (goat), `koža` (skin).
    paradigms = (words.standard.get(noun, set()) | words.listed.get(noun, set()) for noun in nouns)
    in_use = {
        form for forms in paradigms if sum(uses[one] for one in forms) >= _IN_USE for form in forms
    }
    restored = {}
    for typed_as, spellings in sorted(alike.items()):
        form, count = spellings.most_common(1)[0]
        sure = (
            form != typed_as
            and typed_as not in in_use
            and form in wanted
            and count >= _SURE * spellings.total()
        )
        if sure and _fits(form) and wordfreq.zipf_frequency(typed_as, "en") < _BORROWED:
            restored[typed_as.encode()] = form.encode()
    listed = sorted(noun.encode() for noun in nouns if _fits(noun))
    return Dictionary(np.array(listed), np.array(list(restored)), np.array(list(restored.values())))


def _fits(word: str) -> bool:
    return len(word.encode()) <= _LONGEST
