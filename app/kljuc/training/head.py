"""Refit the `neural` method's head on an archive's tags, unless that makes it worse."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from kljuc.encoder.transformer import shared_encoder
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.ranker.ensemble import NETWORK_SHARE
from kljuc.keyphrases.ranker.network import Network
from kljuc.training.networks import Schedule, ShortlistExample, fit_network
from kljuc.training.sample import Sample
from kljuc.training.unseen import measures, table_without_itself

_MOST_READ = 400  # documents, each of which takes the encoder a quarter of a second
_SCHEDULE = Schedule(epochs=10, learning_rate=0.000_5, share=NETWORK_SHARE)


def refit_head(
    model: Model,
    head: Network,
    sample: Sample,
    held_out: Collection[int],
    progress: Callable[[float], None],
) -> Network | None:
    """A new head, or None if it does worse on the rows that judged the model's trees."""
    rows = sorted(np.random.default_rng(0).permutation(list(sample))[:_MOST_READ].tolist())
    examples = _examples(model, {row: sample[row] for row in rows}, progress)
    tests = [example for row, example in examples.items() if row in held_out]
    trial = [example for row, example in examples.items() if row not in held_out]
    if not trial or _merit(fit_network(head, trial, _SCHEDULE), tests) < _merit(head, tests):
        return None
    return fit_network(head, list(examples.values()), _SCHEDULE)


def _examples(
    model: Model, sample: Sample, progress: Callable[[float], None]
) -> dict[int, ShortlistExample]:
    headless, examples = replace(model.ranker, head=None), dict[int, ShortlistExample]()
    for done, (row, tagged) in enumerate(sample.items()):
        progress(done / len(sample))
        table = table_without_itself(model, tagged)
        scoring = headless.score(tagged.analysis, table, shared_encoder().encode)
        if scoring.shortlist and tagged.chosen[best := scoring.shortlist.candidates].any():
            others = (1 - NETWORK_SHARE) * scoring.general + scoring.archive
            grades = tagged.chosen[best].astype(np.float32)
            examples[row] = ShortlistExample(scoring.shortlist, grades, others=others[best])
    return examples


def _merit(head: Network, tests: Sequence[ShortlistExample]) -> float:
    total = 0.0
    for (_, inputs, relations), grades, _, others in tests:
        log_odds = others + NETWORK_SHARE * head.log_odds(inputs, relations)
        total += measures(log_odds, grades > 0)["nDCG"]
    return total
