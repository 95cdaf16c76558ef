"""Count the termbase's entries in the open and the labelled texts, and mark those in lists."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kljuc.croatian.names.roots import roots
from kljuc.croatian.roles import CONTENT_ROLES
from kljuc.croatian.tokenized import tokenize_lines
from kljuc.kernels.hashing import slice_keys
from kljuc.kernels.jit import Bools, Ints
from kljuc.kernels.perfect_hash import build_perfect_hash
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.termbase import (
    CHOSEN,
    FOUND,
    LISTS,
    OFFERED,
    RECURS,
    Lists,
    Termbase,
    term_keys,
)
from kljuc.model_building.sources import list_rows

_LISTS = {
    Lists.WIKIPEDIA: ("wikipedia-titles", "title"),
    Lists.EUROVOC: ("eurovoc", "term"),
    Lists.IATE: ("iate", "term"),
    Lists.WORDNET: ("wordnet", "lemma"),
}
_RAREST = 2  # open documents; a rarer entry is kept only if it is listed or was chosen

Tally = Mapping[int, Ints]  # the keys that one document adds to each column


class _Words(NamedTuple):
    root: Ints  # per token
    content: Bools  # per token: it is a noun or an adjective
    phrases: Ints  # per candidate: its term key


def listed_keys(folder: Path) -> dict[Lists, Ints]:
    found = {}
    for flag, (name, column) in _LISTS.items():
        text, bounds = tokenize_lines(
            [row[column].split("(")[0] for row in list_rows(folder, name)]
        )
        found[flag] = np.unique(
            slice_keys(roots(text.tokens, text.spelling), bounds[:-1], bounds[1:])
        )
    return found


def open_tally(analysis: Analysis) -> Tally:
    root, content, phrases = _words(analysis)
    mentions = np.repeat(phrases, np.diff(analysis.candidates.bounds))
    keys, counts = np.unique(np.append(root[content], mentions), return_counts=True)
    return {FOUND: keys, RECURS: keys[counts > 1]}


def labelled_tally(analysis: Analysis, chosen: Bools) -> Tally:
    root, content, phrases = _words(analysis)
    return {
        OFFERED: np.union1d(root[content], phrases),
        CHOSEN: np.union1d(root[content & tokens_of(analysis, chosen)], phrases[chosen]),
    }


def tokens_of(analysis: Analysis, chosen: Bools) -> Bools:
    """The tokens that spell these candidates."""
    candidates, inside = analysis.candidates, np.zeros(len(analysis.text), np.bool_)
    for first in candidates.bounds[:-1][chosen]:
        inside[candidates.start[first] : candidates.end[first]] = True
    return inside


def build_termbase(tallies: Sequence[Tally], listed: Mapping[Lists, Ints]) -> Termbase:
    counted = {
        column: _counts(tally[column] for tally in tallies if column in tally)
        for column in (FOUND, RECURS, OFFERED, CHOSEN)
    }
    found, spread = counted[FOUND]
    keys = np.unique(
        np.concatenate([found[spread >= _RAREST], counted[CHOSEN][0], *listed.values()])
    )
    entries = np.zeros((len(keys) + 1, CHOSEN + 1), np.uint16)
    for column, (own, counts) in counted.items():
        _, rows, kept = np.intersect1d(keys, own, assume_unique=True, return_indices=True)
        entries[rows, column] = counts[kept]
    for flag, own in listed.items():
        entries[keys.searchsorted(own), LISTS] |= flag.value
    slots, order = build_perfect_hash(keys)
    return Termbase(slots, entries[order])


def _counts(keys: Iterable[Ints]) -> tuple[Ints, Ints]:
    return np.unique(np.concatenate(list(keys)), return_counts=True)


def _words(analysis: Analysis) -> _Words:
    root = roots(analysis.text.tokens, analysis.text.spelling)
    content = np.isin(analysis.features.role, CONTENT_ROLES)
    return _Words(root, content, term_keys(root, analysis.candidates))
