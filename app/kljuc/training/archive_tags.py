"""Gather an archive's tags, and the profiles of the documents that have them, into an index."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from kljuc.documents.document import Document
from kljuc.kernels.jit import Bools, Ints
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.options import LONGEST_TERM
from kljuc.keyphrases.phrase_keys import phrase_keys
from kljuc.keyphrases.subjects.index import (
    ARTICLE,
    CHOICE,
    DOCUMENT,
    GENERAL_WEIGHTS,
    TAG,
    TEXT,
    ArchiveTag,
    Choice,
    SubjectIndex,
)
from kljuc.topics.corpus import BowCorpus
from kljuc.training.labels import Labels
from kljuc.training.profiling import profiles_of
from kljuc.training.tag_descriptions import described_alone, described_in

_MOST_PROFILES = 100_000  # the latest, which bounds the time that a text takes


class _Decisions(NamedTuple):
    hashes: tuple[int, int, int]  # as in `SubjectIndex`
    choices: dict[str, Choice]


class ArchiveTags:
    """Documents are known by their row in the archive."""

    def __init__(self) -> None:
        self._decisions: dict[int, _Decisions] = {}
        self._described: dict[str, ArchiveTag] = {}  # by spelling

    def add(self, row: int, document: Document, analysis: Analysis, labels: Labels) -> None:
        choices = dict.fromkeys(document.rejected, Choice.REJECTED)
        choices |= dict.fromkeys(labels.tags, Choice.ABSENT)
        choices |= dict.fromkeys(labels.in_text, Choice.IN_TEXT)
        tidied = {" ".join(tag.split()): choice for tag, choice in choices.items()}
        if tidied := {tag: tidied[tag] for tag in tidied if 0 < len(tag) <= LONGEST_TERM}:
            decided = json.dumps([sorted(labels.tags), sorted(document.rejected)]).encode()
            has_id = document.id is not None and str(document.id) != str(
                row + 1
            )  # or only its place
            article = _hash(ascii(str(document.id)).encode()) if has_id else 0
            hashes = text_hash(document), _hash(decided), article
            self._decisions[row] = _Decisions(hashes, tidied)
        for candidate, tag in labels.chosen.items():
            if tag not in self._described:
                self._described[tag] = described_in(tag, analysis, candidate)

    def known_to(self, index: SubjectIndex | None) -> set[int]:
        """The rows that an index has already, with the same tags."""
        known = set(map(tuple, index.hashes[:, :ARTICLE].tolist())) if index else set()
        return {row for row, own in self._decisions.items() if own.hashes[:ARTICLE] in known}

    def index(
        self, words: BowCorpus, without: Collection[int], earlier: SubjectIndex | None
    ) -> SubjectIndex | None:
        """`earlier`, with all rows but those in `without`. A text or an article that it has
        already is replaced. `words` has every document of the archive."""
        rows = [row for row in self._decisions if row not in without][-_MOST_PROFILES:]
        if not rows:
            return earlier
        hashes = np.array([self._decisions[row].hashes for row in rows], np.int64)
        kept: Ints = np.zeros(0, np.int64)
        choices: Ints = np.zeros((0, 3), np.int64)
        if earlier:
            kept = np.flatnonzero(~_replaced(earlier, hashes, rows, words))
            kept = kept[max(len(kept) + len(rows) - _MOST_PROFILES, 0) :]
            hashes, choices = (
                np.concatenate([earlier.hashes[kept], hashes]),
                earlier.choices_of(kept),
            )
            choices[:, DOCUMENT] = np.searchsorted(kept, choices[:, DOCUMENT])

        earlier_tags = earlier.tags if earlier else ()
        numbers = {tag.phrase: number for number, tag in enumerate(earlier_tags)}
        added = [
            (document, numbers.setdefault(tag, len(numbers)), choice)
            for document, row in enumerate(rows, len(kept))
            for tag, choice in self._decisions[row].choices.items()
        ]
        described = self._described | {tag.phrase: tag for tag in earlier_tags}
        tags, choices = _merged(list(numbers), np.concatenate([choices, added]), described)
        counted = [row for row in range(len(words.documents)) if row not in without]
        profiles = profiles_of(words, counted, rows, earlier.profiles if earlier else None, kept)
        weights = earlier.weights if earlier else GENERAL_WEIGHTS
        return SubjectIndex(profiles, hashes, tags, choices, weights)


def text_hash(document: Document) -> int:
    return int(document.fingerprint[:15], 16)


def _hash(data: bytes) -> int:
    return int.from_bytes(sha256(data).digest()[:7])


def _replaced(earlier: SubjectIndex, hashes: Ints, rows: Sequence[int], words: BowCorpus) -> Bools:
    """Which profiles are of the same text as one of these rows, or have its id and most of its
    words. Two archives may give one id to two articles."""
    replaced, profiles = np.isin(earlier.hashes[:, TEXT], hashes[:, TEXT]), earlier.profiles
    row_of = dict(zip(hashes[:, ARTICLE].tolist(), rows, strict=True))
    articles = earlier.hashes[:, ARTICLE]
    for profile in np.flatnonzero(np.isin(articles, hashes[:, ARTICLE]) & (articles != 0)):
        then = profiles.stems[profiles.rows[profile, profiles.frequencies[profile] > 0]]
        now = words.stems[words.documents[row_of[articles[profile]]]]
        replaced[profile] |= 2 * np.isin(then, now).sum() > len(then)
    return replaced


def _merged(
    spellings: Sequence[str], choices: Ints, described: Mapping[str, ArchiveTag]
) -> tuple[list[ArchiveTag], Ints]:
    """One tag for all inflections and capitalisations, spelled as it was chosen most."""
    used, places = np.unique(choices[:, TAG], return_inverse=True)
    spellings = [spellings[number] for number in used.tolist()]
    tag_of = np.unique(phrase_keys(spellings), return_inverse=True)[1]
    chosen = np.bincount(places, choices[:, CHOICE] != Choice.REJECTED)
    uses: dict[int, Counter[str]] = defaultdict(Counter)
    for tag, spelling, times in zip(tag_of.tolist(), spellings, chosen.tolist(), strict=True):
        uses[tag][spelling] = times
    tags = []
    for tag in range(len(uses)):
        ranked = [spelling for spelling, _ in uses[tag].most_common()]
        known = next(filter(None, map(described.get, ranked)), None)
        tags.append((known or described_alone(ranked[0]))._replace(phrase=ranked[0]))

    choices[:, TAG] = tag_of[places]
    choices = np.unique(choices, axis=0)  # of a document's choices of one tag, the first stays
    is_first = np.diff(choices[:, :CHOICE], axis=0, prepend=-1).any(axis=1)
    return tags, choices[is_first].astype(np.int32)
