"""From keywords to phrases, after Saratlija, Šnajder and Dalbelo Bašić (2011)."""

import numpy as np

from kljuc.arrays.hashing import MISSING, group, slice_keys
from kljuc.arrays.kernel import Bools, Ints, inner, kernel
from kljuc.keyphrases.candidates import gather
from kljuc.keyphrases.ranking import Ranking, Reason, Task
from kljuc.keyphrases.terms import find_sequences
from kljuc.language.grammar import Case, Pos
from kljuc.language.lines import Break
from kljuc.language.tagged import Words, agree


def expand(task: Task, ranks: Ints) -> Ranking:
    """`ranks` has, for each token that is a keyword, its rank in its topic, and else `MISSING`."""
    text, stem = task.analysis.text, task.analysis.parts.stem
    keywords = np.flatnonzero(ranks != MISSING)
    firsts = keywords[group(task.rows[keywords])[1]]
    marked = np.zeros(len(text), np.bool_)
    marked[firsts] = True
    _spread(marked, text.words, text.tokens.before, task.options.genitive)

    joined = np.append(marked[:-1] & marked[1:] & (text.tokens.before[1:] == Break.NONE), False)
    starts = np.flatnonzero(marked & ~np.roll(joined, 1)[: len(text)])
    ends = np.flatnonzero(marked & ~joined[: len(text)]) + 1
    phrase, start, end = find_sequences(stem, text.tokens.before, starts, ends).T.copy()
    found = gather(slice_keys(stem, starts, ends)[phrase], start, end)

    order = np.where(ranks == MISSING, np.iinfo(np.int32).max, ranks)
    best = _least(order, starts, ends)[phrase[group(phrase)[1]]]
    scores = 1 / (1.0 + order[best])

    def reasons(own: int) -> tuple[Reason, ...]:
        word = text.lemma(best.item(own))
        return (Reason(f"has the topic word {word}", round(scores.item(own), 2)),)

    return Ranking(found, scores, reasons)


@kernel
def _least(values: Ints, starts: Ints, ends: Ints) -> Ints:
    """The place of the least value in each span."""
    places = starts.copy()
    for span, end in enumerate(ends):
        places[span] += np.argmin(values[starts[span] : end])
    return places


@kernel
def _spread(marked: Bools, words: Words, before: Ints, genitive: bool) -> None:
    """Rules 1 and 2 each tie a token to the one before it, whichever is marked, so marks fill
    whole tied runs. Rule 3 then adds prepositions, which lead to no further marks."""
    size = len(marked)
    start = 0
    for token in range(1, size + 1):
        if token == size or not _tied(words, before, token, genitive):
            marked[start:token] = marked[start:token].any()
            start = token
    for token in range(1, size - 1):
        inside = before[token] == before[token + 1] == Break.NONE
        governs = words.pos[token] == Pos.ADP and words.case[token] == words.case[token + 1]
        marked[token] |= inside and governs and marked[token - 1] and marked[token + 1]


@inner
def _tied(words: Words, before: Ints, token: int, genitive: bool) -> bool:
    last = token - 1
    if before[token] != Break.NONE or words.pos[last] > Pos.ADJ or words.pos[token] > Pos.ADJ:
        return False
    if agree(words, last, token):
        return True
    if not genitive or words.pos[last] == Pos.ADJ:
        return False
    noun = token  # a noun group is a noun, after any adjectives that agree with it
    while words.pos[noun] == Pos.ADJ and noun + 1 < len(before) and agree(words, noun, noun + 1):
        if before[noun + 1] != Break.NONE:
            return False
        noun += 1
    return bool(words.pos[noun] <= Pos.PROPN and words.case[noun] == Case.GEN)
