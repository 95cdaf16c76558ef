"""Passages that give no phrases, and the tokens that are left without them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from kljuc.kernels.jit import Ints, kernel
from kljuc.text.lines import Break
from kljuc.text.rewriting import Rewritten
from kljuc.text.tokenizer import Shape, Tokens

SkipReason = Literal["language", "byline", "related", "references", "front-matter"]
_REASONS: tuple[SkipReason, ...] = get_args(SkipReason)
_READ = -1


class Skip(NamedTuple):
    start: int
    end: int
    reason: SkipReason


def as_sent(skips: Sequence[Skip], text: Rewritten) -> list[Skip]:
    """Passages of a rewritten text, with offsets into the text as sent."""
    if not skips or text.source is None:
        return list(skips)
    starts, ends, reasons = zip(*skips, strict=True)
    spans = text.original_span(np.array(starts), np.array(ends))
    return list(map(Skip, *(offsets.tolist() for offsets in spans), reasons, strict=False))


def without(tokens: Tokens, skips: Sequence[Skip], text_start: int) -> tuple[Tokens, list[Skip]]:
    """The tokens that begin in none of the passages, and the passages in order, joined where they
    meet and cut where the title ends. Of two that overlap, the later gives the reason. The
    arrays of `tokens` are used up."""
    table = np.array([(start, end, _REASONS.index(reason)) for start, end, reason in skips])
    kept, runs = _without(tokens, table, text_start)
    return kept, [Skip(start, end, _REASONS[reason]) for start, end, reason in runs.tolist()]


@kernel
def _without(tokens: Tokens, skips: Ints, text_start: int) -> tuple[Tokens, Ints]:
    reasons = np.full(len(tokens.start), _READ, np.int8)
    for row in range(len(skips)):
        first = np.searchsorted(tokens.start, skips[row, 0])
        reasons[first : np.searchsorted(tokens.start, skips[row, 1])] = skips[row, 2]

    start, end, shape, before = tokens
    runs, kept, run = np.empty((2 * len(skips) + 1, 3), np.int64), 0, -1
    boundary, last_end = Break.NONE.value, 0
    for token, reason in enumerate(reasons):
        boundary = max(boundary, before[token])
        if reason == _READ:
            # No phrase may span a gap, and punctuation on either side sees to that already.
            gap = 0 < kept < token and reasons[token - 1] != _READ
            if gap and shape[kept - 1] != Shape.MARK and shape[token] != Shape.MARK:
                boundary = max(boundary, Break.SENTENCE.value)
            start[kept], end[kept], shape[kept] = start[token], end[token], shape[token]
            before[kept], boundary, kept = boundary, Break.NONE.value, kept + 1
        else:
            if not token or reasons[token - 1] != reason or last_end <= text_start <= start[token]:
                run += 1
                runs[run, 0], runs[run, 2] = start[token], reason
            runs[run, 1] = last_end = end[token]
    return Tokens(start[:kept], end[:kept], shape[:kept], before[:kept]), runs[: run + 1]
