"""From keywords to phrases, after Saratlija, Šnajder and Dalbelo Bašić (2011)."""

import numpy as np

from kljuc.croatian.grammar import NOMINALS, NOUNS, Case, Pos
from kljuc.croatian.noun_phrases import gather
from kljuc.croatian.tagged import Morphology, agree
from kljuc.kernels.hashing import MISSING, group, slice_keys
from kljuc.kernels.jit import Bools, Ints, inner, kernel
from kljuc.keyphrases.ranking import Ranking, Task
from kljuc.keyphrases.results import Reason
from kljuc.keyphrases.terms import find_sequences
from kljuc.text.lines import Break


def expand(task: Task, ranks: Ints) -> Ranking:
    """Grow each keyword's first occurrence into a phrase. `ranks` has, for each token that is a
    keyword, its rank in its topic, and else `MISSING`."""
    text, stem = task.analysis.text, task.analysis.features.stem
    keywords = np.flatnonzero(ranks != MISSING)
    firsts = keywords[group(task.mixture.rows[keywords])[1]]
    marked = np.zeros(len(text), np.bool_)
    marked[firsts] = True
    _spread(marked, text.morphology, text.tokens.before, task.options.genitive)

    joined = np.append(marked[:-1] & marked[1:] & (text.tokens.before[1:] == Break.NONE), False)
    starts = np.flatnonzero(marked & ~np.roll(joined, 1)[: len(text)])
    ends = np.flatnonzero(marked & ~joined[: len(text)]) + 1
    phrase, start, end = find_sequences(stem, text.tokens.before, starts, ends).T.copy()
    candidates = gather(slice_keys(stem, starts, ends)[phrase], start, end)

    order = np.where(ranks == MISSING, np.iinfo(np.int32).max, ranks)
    best = _least(order, starts, ends)[phrase[group(phrase)[1]]]
    scores = 1 / (1.0 + order[best])

    def reasons(candidate: int) -> tuple[Reason, ...]:
        word = text.lemma(best.item(candidate))
        return (Reason(f"has the topic word {word}", round(scores.item(candidate), 2)),)

    return Ranking(candidates, scores, reasons)


@kernel
def _least(values: Ints, starts: Ints, ends: Ints) -> Ints:
    """The place of the least value in each span."""
    places = starts.copy()
    for span, end in enumerate(ends):
        places[span] += np.argmin(values[starts[span] : end])
    return places


@kernel
def _spread(marked: Bools, morphology: Morphology, before: Ints, genitive: bool) -> None:
    """Mark each whole run of tokens that agreement or a genitive ties to a marked one, and then
    the prepositions that stand between marked tokens."""
    size = len(marked)
    start = 0
    for token in range(1, size + 1):
        if token == size or not _tied(morphology, before, token, genitive):
            marked[start:token] = marked[start:token].any()
            start = token
    for token in range(1, size - 1):
        inside = before[token] == before[token + 1] == Break.NONE
        governs = (
            morphology.pos[token] == Pos.ADP
            and morphology.case[token] == morphology.case[token + 1]
        )
        marked[token] |= inside and governs and marked[token - 1] and marked[token + 1]


@inner
def _tied(morphology: Morphology, before: Ints, token: int, genitive: bool) -> bool:
    last = token - 1
    if (
        before[token] != Break.NONE
        or morphology.pos[last] not in NOMINALS
        or morphology.pos[token] not in NOMINALS
    ):
        return False
    if agree(morphology, last, token):
        return True
    if not genitive or morphology.pos[last] == Pos.ADJ:
        return False
    noun = token  # a noun group is a noun, after any adjectives that agree with it
    while (
        morphology.pos[noun] == Pos.ADJ
        and noun + 1 < len(before)
        and agree(morphology, noun, noun + 1)
    ):
        if before[noun + 1] != Break.NONE:
            return False
        noun += 1
    return bool(morphology.pos[noun] in NOUNS and morphology.case[noun] == Case.GEN)
