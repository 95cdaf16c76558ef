"""Add what an archive teaches to what a model knows."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kljuc.keyphrases.model import Model
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.models.bundle import Bundle
from kljuc.topics.corpus import BowCorpus
from kljuc.topics.model import TopicModel
from kljuc.training.corpus_stats import CorpusStats
from kljuc.training.refit import Refit, refit
from kljuc.training.sample import Sample
from kljuc.training.subject_weights import fitted_weights


@dataclass(frozen=True)
class Learner:
    """A shipped model's counts are of open texts, and an archive's take their place. Those of a
    model that was trained are added to."""

    stats: CorpusStats
    sample: Sample
    base: Bundle
    topics: TopicModel
    known: Collection[int]  # the rows that `base` has counted already
    seed: int

    def learn(self, phrases: PhraseTable, without: Collection[int] = ()) -> Refit:
        """`phrases` is the archive's table, which lacks the rows in `known` and in `without`."""
        earlier, adds_up = self.base.model, self.base.is_trained
        sample = {row: tagged for row, tagged in self.sample.items() if row not in without}
        subjects = self.stats.tags.index(self._words, {*self.known, *without}, earlier.subjects)
        if subjects:
            behind = len(earlier.subjects.hashes) if earlier.subjects else 0
            subjects = replace(subjects, weights=fitted_weights(subjects, sample.values(), behind))
        model = Model(
            self.topics,
            phrases.plus(earlier.phrases if adds_up else earlier.phrases.names_only()),
            earlier.ranker,
            self.stats.names.listings(earlier.names),
            subjects,
        )
        return refit(model, sample, self.base, np.random.default_rng(self.seed))

    def trial(self, left_out: Collection[int]) -> Model:
        """The same model, but made without these rows and any other copy of their texts."""
        fingerprints = self.stats.fingerprints
        texts = {fingerprints[row] for row in left_out}
        without = {row for row, fingerprint in fingerprints.items() if fingerprint in texts}
        return self.learn(self.stats.phrase_table({*self.known, *without}), without).model

    @cached_property
    def _words(self) -> BowCorpus:
        return self.stats.words.whole()
