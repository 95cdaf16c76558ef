"""From keywords to phrases, after Saratlija, Šnajder and Dalbelo Bašić (2011)."""

from collections.abc import Iterator

import numpy as np

from kljuc.arrays.hashing import EMPTY_KEY, MISSING, extend, group
from kljuc.arrays.kernel import Bools, Ints, inner, kernel
from kljuc.keyphrases.choice import Choice, Reason, Task
from kljuc.keyphrases.terms import find_sequences
from kljuc.language.grammar import Case, Pos
from kljuc.language.lines import Break
from kljuc.language.tagged import Words, agree


def expand(task: Task, ranks: Ints) -> Iterator[Choice]:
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
    mentions: dict[int, list[tuple[int, int]]] = {}
    for phrase, start, end in find_sequences(stem, text.tokens.before, starts, ends).tolist():
        mentions.setdefault(phrase, []).append((start, end))

    order = np.where(ranks == MISSING, np.iinfo(np.int64).max, ranks)
    best = {at: int(starts[at] + np.argmin(order[starts[at] : ends[at]])) for at in mentions}
    for phrase in sorted(best, key=lambda phrase: order[best[phrase]]):
        score = 1 / (1 + order.item(best[phrase]))
        reason = Reason(f"has the topic word {text.lemma(best[phrase])}", round(score, 2))
        key = extend(EMPTY_KEY, stem, starts[phrase], ends[phrase])
        yield Choice(key, score, mentions[phrase], (), (reason,))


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
