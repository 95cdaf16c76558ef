"""Add to a shortlist what the encoder makes of its phrases where they stand."""

import numpy as np

from kljuc.encoder import WIDTH, Encode
from kljuc.encoder.windows import best_windows, spaced_words
from kljuc.kernels.jit import Floats
from kljuc.kernels.logarithm import probabilities
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.ranker.shortlist import Shortlist


def in_context(
    analysis: Analysis, shortlist: Shortlist, log_odds: Floats, encode: Encode
) -> Shortlist:
    """Each phrase's inputs gain the mean vector of its mentions. Only a long text's best passages
    are read, and a phrase that is in none of them is left out."""
    candidates, best = analysis.candidates, shortlist.candidates
    mentions = np.concatenate([np.arange(*candidates.bounds[one : one + 2]) for one in best])
    owners = np.repeat(np.arange(len(best)), np.diff(candidates.bounds)[best])
    starts, ends = candidates.start[mentions], candidates.end[mentions]

    sums, counts = np.zeros((len(best), WIDTH), np.float32), np.zeros(len(best), np.float32)
    for window in best_windows(analysis.text, owners, starts, probabilities(log_odds[best])):
        vectors, offset = encode(spaced_words(analysis.text, window)), window.start
        for at in np.flatnonzero((offset <= starts) & (starts < offset + len(vectors))):
            sums[owners[at]] += vectors[starts[at] - offset : ends[at] - offset].mean(axis=0)
            counts[owners[at]] += 1
    read = counts > 0
    return Shortlist(
        best[read],
        np.hstack([shortlist.inputs[read], sums[read] / counts[read, None]]),
        shortlist.relations[:, read][:, :, read],
    )
