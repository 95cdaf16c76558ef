"""An archive's tags, the documents that have them, and what those suggest for a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kljuc.croatian.phrase_types import PhraseType
from kljuc.croatian.stems import spellings
from kljuc.kernels.hashing import MISSING, build_index, find_all
from kljuc.kernels.jit import Bools, Floats, Ints
from kljuc.kernels.logarithm import probabilities
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.phrase_keys import tag_phrases
from kljuc.keyphrases.subjects.profiles import Neighbours, Profiles, slices
from kljuc.keyphrases.terms import Matches, Terms

# Columns of `SubjectIndex.hashes` and `choices`, and of `Suggestions.votes`.
TEXT, DECISIONS, ARTICLE = range(3)
DOCUMENT, TAG, CHOICE = range(3)
VOTE, LINEAR = range(2)

# The log-odds of a tag that is not in the text, for an archive too small to have weights of its
# own. They were fitted on tagged news, and are in the order of `SubjectIndex._evidence`.
GENERAL_WEIGHTS = np.array([1.0, 0.3, 1.7, 0.5, 0.5, 1.2, -1.0])

_BENEFIT_OF_DOUBT = 3  # added both to the times that a tag was chosen and was rejected
_WORDS_OF_A_TAG = 4
_NO_ROWS = np.zeros(0, np.int64)


class Choice(IntEnum):
    """What an editor did with a tag."""

    IN_TEXT = 0  # chose it, and the text has it
    ABSENT = 1  # chose it, though the text lacks it
    REJECTED = 2


class ArchiveTag(NamedTuple):
    phrase: str  # as the desk spells it
    type: PhraseType
    key: str


class Suggestions(NamedTuple):
    votes: Floats  # candidate × 2: the share of similar documents that chose it, estimated two ways
    kept: Floats  # per candidate: its `approval`
    absent: Ints  # the similar documents' tags that the text lacks
    evidence: Floats  # those × `SubjectIndex.weights`
    overlooked: Matches  # mentions of their tags that are no candidate
    linear: Floats  # per tag of the archive: as the second column of `votes`
    approval: Floats  # per tag: 1, or less if editors reject it in general or in similar texts


@dataclass(frozen=True, eq=False)
class SubjectIndex:
    profiles: Profiles
    hashes: Ints  # profile × 3: of its document's text, its tags, and its id or else 0
    tags: Sequence[ArchiveTag]
    choices: Ints  # a row for each tag of each profile, in the profiles' order
    weights: Floats

    def suggest(self, analysis: Analysis, own: Ints = _NO_ROWS) -> Suggestions:
        """In training, `own` has the text's own profiles, which must not vote."""
        neighbours, candidates = self.profiles.nearest(analysis, own), analysis.candidates
        by_tag, approval = self._votes(neighbours)
        matches = self.terms.find(analysis.text, analysis.features.stem)
        candidate = matches.candidates_in(candidates)
        found, tags = candidate[candidate != MISSING], matches.term[candidate != MISSING]
        votes = np.zeros((len(candidates.key), 2), np.float32)
        np.maximum.at(votes, found, by_tag[tags])

        # To reject a lone surname is not to reject the full name.
        lengths = (candidates.end - candidates.start)[candidates.bounds[found]]
        whole = lengths == (matches.end - matches.start)[candidate != MISSING]
        kept = np.ones(len(votes), np.float32)
        np.minimum.at(kept, found[whole], approval[tags[whole]])

        suggested = by_tag.any(axis=1)
        overlooked = matches.only(suggested[matches.term] & ~np.isin(matches.term, tags))
        suggested[matches.term] = False
        absent = np.flatnonzero(suggested)
        counts = self._counts - self._count(self.choices_of(own)) if len(own) else self._counts
        evidence = self._evidence(analysis, neighbours, absent, by_tag[absent], counts[absent])
        return Suggestions(votes, kept, absent, evidence, overlooked, by_tag[:, LINEAR], approval)

    def scores(self, suggestions: Suggestions) -> Floats:
        """For each absent tag, the probability that an editor would choose it."""
        log_odds = (suggestions.evidence @ self.weights).astype(np.float32)
        return probabilities(log_odds) * suggestions.approval[suggestions.absent]

    def choices_of(self, profiles: Ints) -> Ints:
        return self.choices[slices(self._bounds, profiles)[0]]

    def prepare(self) -> None:
        self.profiles.prepare()
        _ = self.terms, self._approval, self._bounds, self._roots

    @cached_property
    def terms(self) -> Terms:
        return Terms([tag.phrase for tag in self.tags])

    def _votes(self, neighbours: Neighbours) -> tuple[Floats, Floats]:
        """Tag × the two estimates, and each tag's approval."""
        places, sizes = slices(self._bounds, neighbours.rows)
        tags, chosen = self.choices[places, TAG], self.choices[places, CHOICE] != Choice.REJECTED

        def share(counted: Bools, weights: Floats) -> Floats:
            total = np.bincount(tags, counted * np.repeat(weights, sizes), len(self.tags))
            return total.clip(0, 1).astype(np.float32)

        votes = np.column_stack([share(chosen, neighbours.vote), share(chosen, neighbours.linear)])
        return votes, self._approval * (1 - share(~chosen, neighbours.linear))

    def _evidence(
        self, analysis: Analysis, neighbours: Neighbours, tags: Ints, votes: Floats, counts: Ints
    ) -> Floats:
        text, roots = analysis.text, self._roots[tags]
        in_text = find_all(
            build_index(spellings(text.tokens, text.spelling.bare)[1]), roots.ravel()
        )
        chosen = counts[:, Choice.IN_TEXT] + counts[:, Choice.ABSENT]
        columns = (
            np.ones(len(tags)),
            np.log(votes[:, VOTE] + 0.01),
            np.log(votes[:, LINEAR] + 0.02),
            np.log1p(chosen),
            np.log((counts[:, Choice.ABSENT] + 0.3) / (chosen + 1)),  # a tag for texts without it
            (in_text != MISSING).reshape(roots.shape).sum(axis=1) / np.count_nonzero(roots, axis=1),
            np.full(len(tags), neighbours.similarity.max(initial=0)),
        )
        return np.column_stack(columns)

    def _count(self, choices: Ints) -> Ints:
        """Tag × `Choice`."""
        cells = choices[:, TAG] * len(Choice) + choices[:, CHOICE]
        return np.bincount(cells, minlength=len(self.tags) * len(Choice)).reshape(-1, len(Choice))

    @cached_property
    def _approval(self) -> Floats:
        """Below 1 for a tag that was rejected more often than it was chosen."""
        rejected = self._counts[:, Choice.REJECTED]
        chosen = self._counts.sum(axis=1) - rejected
        odds = (chosen + _BENEFIT_OF_DOUBT) / (rejected + _BENEFIT_OF_DOUBT)
        return np.minimum(odds, 1, dtype=np.float32)

    @cached_property
    def _counts(self) -> Ints:
        return self._count(self.choices)

    @cached_property
    def _bounds(self) -> Ints:
        return np.searchsorted(self.choices[:, DOCUMENT], np.arange(len(self.hashes) + 1))

    @cached_property
    def _roots(self) -> Ints:
        """Tag × its first words, and zeros after those. A tag with no word has one of no text."""
        text, bounds = tag_phrases([tag.phrase for tag in self.tags])
        roots = np.append(spellings(text.tokens, text.spelling.bare)[1], 0)
        tokens = bounds[:-1, None] + np.arange(_WORDS_OF_A_TAG)
        table = roots[np.where(tokens < bounds[1:, None], tokens, -1)]
        table[table[:, 0] == 0, 0] = 1
        return np.asarray(table)
