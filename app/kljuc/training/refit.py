"""Add trees to the ranker from an archive's tags, unless a trial shows that to be no better."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from kljuc.kernels.jit import Floats
from kljuc.keyphrases.features.declaration import Why
from kljuc.keyphrases.features.table import names_for
from kljuc.keyphrases.model import Model
from kljuc.models.bundle import Bundle
from kljuc.training.boosting import ADDED, Growth, TrainingExample, fit_forest, training_example
from kljuc.training.sample import Sample, quarters, seen_in
from kljuc.training.unseen import measures, table_without_itself

FEWEST_LABELLED = 30
_FEWEST_TESTS, _FEWEST_TREES = 6, 20
# These count the shipped model's own labels, so they give away those of a text that it has seen.
_GENERAL_CHOICES = [
    "general_times_chosen",
    *(name for name in names_for(Why.SUBJECT) if "choice_rate" in name),
]


@dataclass(frozen=True)
class Refit:
    model: Model
    refitted: bool = False
    note: str = ""  # why there was no trial
    tests: Collection[int] = field(default_factory=set)  # the rows that decided


def refit(model: Model, sample: Sample, base: Bundle, random: np.random.Generator) -> Refit:
    """`model` has the archive's counts and tags, and the ranker of `base`."""
    sample = {row: tagged for row, tagged in sample.items() if tagged.chosen.any()}
    if len(sample) < FEWEST_LABELLED:
        few = f"fewer than {FEWEST_LABELLED} documents have a tag that is in their text"
        return Refit(model, note=f"the ranker was kept, since {few}")
    # Trees that have seen a document's tags cannot be judged by them.
    tests = next(iter(quarters(sample, seen_in(sample, base))), set())
    if len(tests) < _FEWEST_TESTS:
        tests = set()
        if base.model.ranker.archive:
            return Refit(model, note="the ranker was kept, since few documents are new to it")

    examples, tested = dict[int, TrainingExample](), dict[int, tuple[Floats, Floats]]()
    for row, tagged in sample.items():
        table = table_without_itself(model, tagged)
        prior = model.ranker.score(tagged.analysis, table).log_odds
        examples[row] = training_example(table, tagged.chosen, random, prior=prior)
        if row in tests:
            tested[row] = table, prior
    growth = _growth(base, len(sample))
    if tests and not _improves(examples, tested, sample, growth):
        return Refit(model, tests=tests)
    trees = fit_forest(list(examples.values()), growth, without=() if tests else _GENERAL_CHOICES)
    return Refit(replace(model, ranker=model.ranker.plus(trees)), True, tests=tests)


def _growth(base: Bundle, documents: int) -> Growth:
    """A few corrections get few trees beside a large archive's."""
    earlier = base.manifest.documents if base.model.ranker.archive else 0
    trees = round(ADDED.trees * documents / (documents + earlier))
    return ADDED._replace(trees=max(trees, _FEWEST_TREES))


def _improves(
    examples: Mapping[int, TrainingExample],
    tested: Mapping[int, tuple[Floats, Floats]],
    sample: Sample,
    growth: Growth,
) -> bool:
    """Whether trees from the other documents raise the nDCG of the tested ones, of which each has
    its feature table and its log-odds so far."""
    trees = fit_forest([one for row, one in examples.items() if row not in tested], growth)
    gains = (
        measures(prior + trees.log_odds(table), sample[row].chosen)["nDCG"]
        - measures(prior, sample[row].chosen)["nDCG"]
        for row, (table, prior) in tested.items()
    )
    return sum(gains) > 0
