"""The clues by which a name is known, each as the key of a weight for every type."""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import Pos
from kljuc.croatian.lexicon import COMMON_WORD, LexemeFlags
from kljuc.croatian.names.gazetteer import Gazetteer
from kljuc.croatian.names.lattice import CLOSES, CONTINUES, OPENS, TOKEN_PARTS, Lattice
from kljuc.croatian.tagged import Morphology, agree
from kljuc.kernels.hashing import EMPTY_KEY, MISSING, combine, extend, group, mix
from kljuc.kernels.jit import Ints, inner, put, step
from kljuc.kernels.perfect_hash import slot_of
from kljuc.text.alphabet import QUOTES
from kljuc.text.lines import Break
from kljuc.text.tokenizer import CAPITALISED, Shape, Spelling, Tokens

_NAME_KINDS = LexemeFlags.GIVEN | LexemeFlags.SURNAME | LexemeFlags.PLACE | LexemeFlags.ENGLISH
_NAME_KINDS |= LexemeFlags.NAME | LexemeFlags.ACRONYM
_BRACKET = ord("(")
_MOST_CLUES = 18  # of one part

# Columns of the table that `_describe` makes.
# `WORD` is the root of a common word only. Were names known by their own weights, the gazetteer
# would be given none.
LEMMA, SHAPE, GRAMMAR, KINDS, HINT, SEEN, END, WORD = range(8)


class Clues(NamedTuple):
    key: Ints
    part: Ints  # that each belongs to; see `lattice.TOKEN_PARTS`


class _Found(NamedTuple):
    clues: Clues
    size: Ints  # one number: how many there are so far


@step
def gather_clues(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    root: Ints,
    lattice: Lattice,
    gazetteers: tuple[Gazetteer, Gazetteer],
) -> Clues:
    size = len(root)
    needed = np.zeros((size + 1, TOKEN_PARTS), np.bool_)
    for span, start in enumerate(lattice.start):
        needed[start, OPENS] = needed[lattice.end[span] - 1, CLOSES] = True
        needed[start + 1 : lattice.end[span], CONTINUES] = True
    room = _MOST_CLUES * (needed.sum() + len(lattice.start))
    found = _Found(Clues(np.empty(room, np.int64), np.empty(room, np.int32)), np.zeros(1, np.int64))
    table = _describe(tokens, spelling, morphology, root, gazetteers)
    pairs = _pair_evidence(tokens, root)
    for token in range(size):
        if needed[token, OPENS]:
            _opening(found, table, tokens, pairs, token)
        if needed[token, CONTINUES]:
            _continuing(found, table, morphology, pairs, token)
        if needed[token, CLOSES]:
            _closing(found, table, tokens, morphology, pairs, token)
    listed, recurs = _listings(lattice, gazetteers), _recurrence(lattice, root)
    for span in range(len(lattice.start)):
        _whole(found, table, tokens, spelling, lattice, listed, recurs, span)
    return Clues(found.clues.key[: found.size[0]], found.clues.part[: found.size[0]])


@inner
def _opening(found: _Found, table: Ints, tokens: Tokens, pairs: Ints, token: int) -> None:
    before1 = _neighbour(tokens, token, -1)
    word, one, two = table[token], table[before1], table[_neighbour(tokens, before1, -1)]
    clues = (
        combine(0, word[WORD], 0),
        combine(1, word[LEMMA], word[SHAPE]),
        combine(2, word[SHAPE], word[GRAMMAR]),
        combine(3, word[SHAPE], word[KINDS]),
        combine(4, word[SHAPE], word[HINT]),
        combine(5, word[SHAPE], mix(word[SEEN], word[KINDS] & 1)),
        combine(6, word[END], word[KINDS] & 1),
        combine(7, one[LEMMA], 0),
        combine(8, one[LEMMA], word[GRAMMAR]),
        combine(9, two[LEMMA], one[GRAMMAR] & 15),
        combine(10, mix(one[SHAPE], one[GRAMMAR]), word[GRAMMAR]),
        combine(11, mix(one[SHAPE], one[KINDS]), word[KINDS]),
        combine(12, mix(one[SHAPE], word[SHAPE]), pairs[token]),
        combine(13, mix(two[SHAPE], two[HINT] & 7), one[LEMMA] * (one[GRAMMAR] & 15 > Pos.X.value)),
        combine(14, one[END], one[GRAMMAR] & 15),
    )
    _add(found, TOKEN_PARTS * token + OPENS, clues)


@inner
def _continuing(
    found: _Found, table: Ints, morphology: Morphology, pairs: Ints, token: int
) -> None:
    word, one = table[token], table[token - 1]
    shapes, agrees = mix(one[SHAPE], word[SHAPE]), agree(morphology, token - 1, token)
    clues = (
        combine(20, word[WORD], word[SHAPE]),
        combine(21, one[WORD], word[SHAPE]),
        combine(22, one[WORD], word[WORD]),
        combine(23, mix(shapes, agrees), mix(one[GRAMMAR] & 15, word[GRAMMAR] & 15)),
        combine(24, shapes, mix(one[GRAMMAR], word[GRAMMAR])),
        combine(25, shapes, mix(one[KINDS], word[KINDS])),
        combine(26, shapes, pairs[token]),
        combine(27, shapes, mix(one[HINT] & 7, word[HINT] & 7)),
    )
    _add(found, TOKEN_PARTS * token + CONTINUES, clues)


@inner
def _closing(
    found: _Found,
    table: Ints,
    tokens: Tokens,
    morphology: Morphology,
    pairs: Ints,
    token: int,
) -> None:
    after1 = _neighbour(tokens, token, 1)
    word, one, two = table[token], table[after1], table[_neighbour(tokens, after1, 1)]
    shapes, agrees = mix(word[SHAPE], one[SHAPE]), after1 >= 0 and agree(morphology, token, after1)
    clues = (
        combine(30, word[WORD], word[SHAPE]),
        combine(31, word[END], word[SHAPE]),
        combine(32, word[SHAPE], mix(word[KINDS], word[HINT] & 7)),
        combine(33, one[LEMMA], word[SHAPE]),
        combine(34, mix(shapes, agrees), mix(word[GRAMMAR], one[GRAMMAR])),
        combine(35, mix(shapes, one[GRAMMAR] & 15), mix(two[SHAPE], two[GRAMMAR])),
        combine(36, shapes, pairs[after1]),
        combine(37, two[LEMMA], one[GRAMMAR] & 15),
    )
    _add(found, TOKEN_PARTS * token + CLOSES, clues)


@inner
def _whole(
    found: _Found,
    table: Ints,
    tokens: Tokens,
    spelling: Spelling,
    lattice: Lattice,
    listed: Ints,
    recurs: Ints,
    span: int,
) -> None:
    start, end = lattice.start[span], lattice.end[span]
    before, after = _neighbour(tokens, start, -1), _neighbour(tokens, end - 1, 1)
    first, last, length = table[start], table[end - 1], min(end - start, 4)
    pattern = first[SHAPE]
    for token in range(start + 1, end):  # each run of like tokens counts once
        kind = table[token, SHAPE] + 32 * (table[token, GRAMMAR] & 15 > Pos.X.value)
        if (
            table[token - 1, SHAPE] != table[token, SHAPE]
            or kind >= 32
            or table[token - 1, GRAMMAR] & 15 > Pos.X.value
        ):
            pattern = mix(pattern, kind)
    quotes = _is_quote(tokens, spelling, before) + 2 * _is_quote(tokens, spelling, after)
    edges = mix(first[SHAPE], last[SHAPE])
    clues = (
        combine(40, (listed[span] >> 8) & 7, length > 1),
        combine(41, pattern, length),
        combine(42, pattern, first[WORD]),
        combine(43, mix(first[KINDS], last[KINDS]), mix(edges, length)),
        combine(44, listed[span] & 255, mix(first[SHAPE], min(length, 3))),
        combine(45, listed[span] >> 8, mix(length > 1, first[KINDS] & 1)),
        combine(46, quotes, mix(edges, length)),
        combine(47, recurs[span], mix(edges, min(length, 3))),
        combine(48, _abbreviated(tokens, spelling, start, after), last[SHAPE]),
        combine(49, first[WORD], mix(table[after, SHAPE], table[after, GRAMMAR])),
        combine(50, table[before, LEMMA], mix(length, quotes)),
    )
    _add(found, TOKEN_PARTS * len(tokens.start) + span, clues)


@inner
def _add(found: _Found, part: int, keys: tuple[int, ...]) -> None:
    count = found.size[0]
    for key in keys:
        found.clues.key[count], found.clues.part[count] = key, part
        count += 1
    found.size[0] = count


@inner
def _neighbour(tokens: Tokens, token: int, side: int) -> int:
    """The next token on one side, or -1 outside the sentence."""
    later = max(token, token + side)
    inside = min(token, token + side) >= 0 and later < len(tokens.start)
    return token + side if inside and tokens.before[later] == Break.NONE else -1


@inner
def _is_quote(tokens: Tokens, spelling: Spelling, token: int) -> bool:
    return token >= 0 and spelling.letters[tokens.start[token]] in QUOTES


@inner
def _abbreviated(tokens: Tokens, spelling: Spelling, start: int, after: int) -> int:
    """1 if an acronym follows in brackets, and 2 if it also begins as the span does."""
    acronym = _neighbour(tokens, after, 1)
    if acronym < 0 or spelling.letters[tokens.start[after]] != _BRACKET:
        return 0
    alike = spelling.bare[tokens.start[acronym]] == spelling.bare[tokens.start[start]]
    return int((tokens.shape[acronym] == Shape.UPPER) * (1 + alike))


@step
def _describe(
    tokens: Tokens,
    spelling: Spelling,
    morphology: Morphology,
    root: Ints,
    gazetteers: tuple[Gazetteer, Gazetteer],
) -> Ints:
    """A row for each token, and a last one of zeros for what lies outside the sentence."""
    table, (words, firsts) = np.zeros((len(root) + 1, 8), np.int64), group(root)
    seen, initial = np.zeros(len(firsts), np.int64), True
    for token, shape in enumerate(tokens.shape):
        start, end, flags = tokens.start[token], tokens.end[token], morphology.flags[token]
        initial |= tokens.before[token] != Break.NONE
        hint = 0
        if shape in CAPITALISED:
            hint = _listing(gazetteers, mix(EMPTY_KEY, root[token])) >> 8
        row = (
            morphology.lemma[token],
            1 + 2 * shape + (initial and shape == Shape.CAPITAL),
            morphology.pos[token] + 16 * morphology.case[token],
            flags & _NAME_KINDS | (flags & COMMON_WORD != 0),
            hint,
            0,
            extend(
                EMPTY_KEY,
                spelling.bare,
                max(start, end - morphology.strip[token] - 3),
                end - morphology.strip[token],
            ),
            root[token] * (shape not in CAPITALISED or flags & COMMON_WORD != 0),
        )
        put(table[token], row)
        seen[words[token]] |= 1 if shape == Shape.LOWER else 2 * (not initial)
        initial &= shape == Shape.MARK and tokens.before[token] != Break.NONE
    for token, word in enumerate(words):
        table[token, SEEN] = seen[word]
    return table


@step
def _pair_evidence(tokens: Tokens, root: Ints) -> Ints:
    """For each token and the one before it: whether they recur together, and whether either occurs
    without the other. The last entry is for a sentence's edge."""
    size = len(root)
    keys = np.zeros(size, np.int64)
    for token in range(1, size):
        keys[token] = mix(root[token - 1], root[token])
    words, pairs = group(root)[0], group(keys)[0]
    alone, together = np.zeros((2, size), np.int64)
    for token in range(size):
        alone[words[token]] += 1
        together[pairs[token]] += 1
    evidence = np.zeros(size + 1, np.int64)
    for token in range(1, size):
        times = together[pairs[token]]
        apart = (alone[words[token - 1]] > times) + 2 * (alone[words[token]] > times)
        evidence[token] = 1 + apart + 4 * min(times, 3)
    return evidence


@step
def _recurrence(lattice: Lattice, root: Ints) -> Ints:
    """For each span: whether it recurs, and whether it does with another word on either side."""
    names, firsts = group(lattice.key)
    found = np.zeros(len(firsts), np.int64)
    for span, name in enumerate(names):
        first = firsts[name]
        if first != span:
            left = root[lattice.start[first] - 1] != root[lattice.start[span] - 1]
            right = root[lattice.end[first] % len(root)] != root[lattice.end[span] % len(root)]
            found[name] |= 1 + 2 * left + 4 * right
    return found[names]


@step
def _listings(lattice: Lattice, gazetteers: tuple[Gazetteer, Gazetteer]) -> Ints:
    listed = np.empty(len(lattice.key), np.int64)
    for span, key in enumerate(lattice.key):
        listed[span] = _listing(gazetteers, key)
    return listed


@inner
def _listing(gazetteers: tuple[Gazetteer, Gazetteer], key: int) -> int:
    """The lowest byte has all the hints of these roots, and the rest has the best one and its
    prominence. A name's beginning has only the eighth bit."""
    general, own = _listed_in(gazetteers[0], key), _listed_in(gazetteers[1], key)
    return max(general, own) | (general | own) & 255


@inner
def _listed_in(gazetteer: Gazetteer, key: int) -> int:
    slot = slot_of(gazetteer.slots, key)
    if not gazetteer.hints[slot]:
        return 128 * (slot != MISSING)
    prominence = min((gazetteer.prominence[slot] + 1) // 2, 4)
    return int(gazetteer.hints[slot] + 256 * (1 + gazetteer.best[slot] + 8 * prominence))
