"""A controlled vocabulary, indexed to find its concepts in a text.

A term that is a name matches only as a name: the party `Most` is not *most* (a bridge). A person
is also found by a surname that no other term has.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kljuc.croatian.lexicon import COMMON_WORD
from kljuc.croatian.roles import Role, TokenFeatures
from kljuc.croatian.tagged import TaggedText
from kljuc.kernels.hashing import build_index, find_all, pair_key
from kljuc.kernels.jit import Bools, Ints, inner, kernel
from kljuc.keyphrases.listed_names import Kind, kinds_of
from kljuc.keyphrases.options import Concept
from kljuc.keyphrases.phrase_keys import phrase_keys
from kljuc.keyphrases.terms import Matches, Terms
from kljuc.text.lines import Break
from kljuc.text.tokenizer import ACRONYMS, CAPITALISED, Shape, Tokens

_QUALIFIED = re.compile(r"(?:\d{4} )?(.+?)(?: \([^()]+\)|!)?")  # `0421 parlament`, `Vis (otok)`
_INVERTED = re.compile(r"([^,]+), ([^,]+)")  # `Krleža, Miroslav`


class Mentions(NamedTuple):
    """A text's mentions of a vocabulary's concepts."""

    found: Matches
    key: Ints  # beside `found`: the concept's, which its candidate is to have
    namesakes: Matches  # words that only look like one of its names


class Vocabulary:
    def __init__(self, terms: Sequence[str | Concept]) -> None:
        concepts = list(map(Concept.of, terms))
        # Of two wordings that differ only in inflection the first is found, so terms come first.
        wordings = [(one.term, row) for row, one in enumerate(concepts)]
        wordings += [(text, row) for row, one in enumerate(concepts) for text in one.synonyms]
        wordings += _unshared([(_plain(text), row) for text, row in wordings], wordings)
        kinds = kinds_of([text for text, _ in wordings])
        people = [one for one, kind in zip(wordings, kinds, strict=True) if kind == Kind.PERSON]
        surnames = _unshared([(text.split()[-1], row) for text, row in people], wordings)
        wordings, kinds = wordings + surnames, np.append(kinds, [Kind.SURNAME] * len(surnames))

        own_keys, is_word = phrase_keys([text for text, _ in wordings]), kinds == Kind.WORD
        keys = own_keys[: len(concepts)].copy()
        for row in np.flatnonzero(~is_word[: len(keys)] & np.isin(keys, own_keys[is_word])):
            keys[row] = pair_key(keys[row], Kind.NAME.value)  # the list has `Most` and `most`
        concept_keys = keys[[row for _, row in wordings]]

        self._words, self._names = (
            Terms([wordings[at][0] for at in np.flatnonzero(part)]) for part in (is_word, ~is_word)
        )
        self._word_keys, self._name_keys = concept_keys[is_word], concept_keys[~is_word]
        self._name_kinds, self._index = kinds[~is_word].astype(np.int64), build_index(keys)
        self.by_key = dict(zip(keys[::-1].tolist(), concepts[::-1], strict=True))
        self._by_id = {str(one.id): one for one in concepts[::-1] if one.id is not None}
        self._by_wording = dict(
            zip(own_keys[::-1].tolist(), concept_keys[::-1].tolist(), strict=True)
        )

    def has(self, keys: Ints) -> Bools:
        return find_all(self._index, keys) >= 0

    def concept_of(self, tag: str, key: int) -> Concept | None:
        """The concept that an archive's tag with this phrase key stands for, or is the id of."""
        by_id = self._by_id.get(tag.strip("<>"))
        return by_id or self.by_key.get(self._by_wording.get(key, 0))

    def find(self, text: TaggedText, features: TokenFeatures) -> Mentions:
        """In the order of the text. A span is a mention of one concept at most."""
        words = self._words.find(text, features.stem)
        names = self._names.find(text, features.stem, names=True)
        kinds, keys = self._name_kinds[names.term], self._name_keys[names.term]
        real = _are_names(text.tokens, text.morphology.flags, features, names, kinds, keys)
        found = Matches._make(map(np.append, names.only(real), words, strict=True))
        keys = np.append(keys[real], self._word_keys[words.term])
        firsts = found.one_per_span()
        return Mentions(found.only(firsts), keys[firsts], names.only(~real))


def _plain(term: str) -> str:
    """As running text would have a catalogue's term."""
    bare = parts[1] if (parts := _QUALIFIED.fullmatch(term)) else term
    name = _INVERTED.fullmatch(bare)
    return f"{name[2]} {name[1]}" if name and bare.istitle() else bare


def _unshared(
    short: Sequence[tuple[str, int]], wordings: Sequence[tuple[str, int]]
) -> list[tuple[str, int]]:
    """Those shorter wordings that are new, and that only one concept has."""
    listed, owners = {text for text, _ in wordings}, Counter(text for text, _ in set(short))
    return [one for one in dict.fromkeys(short) if one[0] not in listed and owners[one[0]] == 1]


@kernel
def _are_names(
    tokens: Tokens, flags: Ints, features: TokenFeatures, matches: Matches, kinds: Ints, keys: Ints
) -> Bools:
    """Which of the matches of names are those names."""
    real, in_full = np.ones(len(kinds), np.bool_), np.zeros(len(flags) + 1, np.bool_)
    for match, kind in enumerate(kinds):
        start, end = matches.start[match], matches.end[match]
        if flags[start] & COMMON_WORD:
            real[match] = _is_written_as_a_name(tokens, features, start, end, kind)
        in_full[end] |= kind == Kind.PERSON

    # A surname is someone else's wherever it stands, if it is once with another first name.
    others = np.zeros(len(kinds), np.int64)
    for row in np.flatnonzero(kinds == Kind.SURNAME.value):
        start, end = matches.start[row], matches.end[row]
        others[row] = keys[row] * (features.continues_name[start] and not in_full[end])
        real[row] &= not (features.continues_name[start] or features.continues_name[end])
    real &= (kinds != Kind.SURNAME.value) | (find_all(build_index(others), keys) < 0)
    return real


@inner
def _is_written_as_a_name(
    tokens: Tokens, features: TokenFeatures, start: int, end: int, kind: int
) -> bool:
    shape = tokens.shape[start]
    if kind == Kind.ACRONYM:
        return shape in ACRONYMS
    if end == start + 1 and features.role[start] == Role.ADJECTIVE and features.continues_name[end]:
        return False  # the island of `Vis` is not in `Viši sud` (Higher Court)
    if shape != Shape.CAPITAL:
        return bool(features.name_end[start] >= end and (shape in CAPITALISED or end > start + 1))
    inside = tokens.before[start] == Break.NONE and tokens.shape[start - 1] != Shape.MARK
    return bool(features.capital[start] or (start > 0 and inside))
