"""The trees and networks of one model, and how their log-odds are joined."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from kljuc.encoder import Encode
from kljuc.kernels.jit import Floats, Ints
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.ranker.context import in_context
from kljuc.keyphrases.ranker.forest import Forest
from kljuc.keyphrases.ranker.network import Network
from kljuc.keyphrases.ranker.shortlist import Shortlist, shortlist_of
from kljuc.keyphrases.ranker.word_vectors import WordVectors

NETWORK_SHARE = 0.65  # of a shortlisted phrase's log-odds; the rest is what it had before


class Scoring(NamedTuple):
    """Log-odds, with an entry for each candidate."""

    trees: Floats  # by the general trees alone
    general: Floats  # by those and the networks
    archive: Floats | float  # what the archive's trees add
    shortlist: Shortlist | None  # as the last network read it

    @property
    def log_odds(self) -> Floats:
        return self.general + self.archive


@dataclass(frozen=True, eq=False)
class Ranker:
    """A model of format 1 has only `forest`. Neither network comes without `vectors`."""

    forest: Forest
    vectors: WordVectors | None = None
    network: Network | None = None
    head: Network | None = None  # the `neural` method's, which also reads vectors in context
    archive: Forest | None = None  # the trees that a tagged archive added

    def score(self, analysis: Analysis, table: Floats, encode: Encode | None = None) -> Scoring:
        """With `encode`, the head has its say too."""
        trees = self.forest.log_odds(table)
        scoring = Scoring(trees, trees, self.archive.log_odds(table) if self.archive else 0, None)
        if not (self.vectors and len(table)):
            return scoring
        by_trees = scoring.log_odds
        shortlist = shortlist_of(analysis, table, by_trees, self.vectors)
        scoring = _blended(scoring, self.network, shortlist)
        if encode:
            scoring = _blended(
                scoring, self.head, in_context(analysis, shortlist, by_trees, encode)
            )
        return scoring

    def contributions(self, table: Floats, groups: Ints) -> Floats:
        """As `Forest.contributions`, of all the trees."""
        moved = self.forest.contributions(table, groups)
        return moved + self.archive.contributions(table, groups) if self.archive else moved

    def plus(self, trees: Forest) -> Ranker:
        return replace(self, archive=self.archive.plus(trees) if self.archive else trees)


def _blended(scoring: Scoring, network: Network | None, shortlist: Shortlist) -> Scoring:
    general, best = np.copy(scoring.general), shortlist.candidates
    if network:
        own = network.log_odds(shortlist.inputs, shortlist.relations)
        general[best] += NETWORK_SHARE * (own - general[best])
    return scoring._replace(general=general, shortlist=shortlist)
