"""Words as 64-bit keys, and a hash table from keys to row numbers.

The tagger's parameters and format 1 models hold such keys without their words, so `mix` and
`EMPTY_KEY` must not change.
"""

from collections.abc import Sequence

import numpy as np

from kljuc.kernels.jit import Ints, inner, kernel, step

EMPTY_KEY = 0x2545F4914F6CDD1D
MISSING = -1

# A slot is one integer, so that a look-up reads one cache line: the key's upper bits, and in
# the rest the row number plus one. Zero is a free slot. So keys must come from `mix`:
# small numbers would all look alike.
_ROW_BITS = (1 << 27) - 1


@inner
def mix(key: int, value: int) -> int:
    """The key of a sequence after one more value is added to its end."""
    # Unsigned, since the compiler may assume that a signed product never overflows.
    product = np.uint64(key ^ value) * np.uint64(0x5851F42D4C957F2D)
    return int(np.int64(product ^ product >> np.uint64(32)))


@inner
def extend(key: int, values: Ints, start: int, end: int) -> int:
    """The key of a sequence after `values[start:end]` are added to its end."""
    for position in range(start, end):
        key = mix(key, values[position])
    return key


@inner
def combine(template: int, first: int, second: int) -> int:
    """The key of a pair of values, which differs from one template to another."""
    return mix(mix(mix(EMPTY_KEY, template), first), second)


def code_points(text: str) -> Ints:
    """The text as an array, which is how kernels read it."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def word_keys(words: Sequence[str]) -> Ints:
    """The key of each word, exactly as it is spelled."""
    bounds = np.cumsum([0, *map(len, words)])
    return slice_keys(code_points("".join(words)), bounds[:-1], bounds[1:])


def sequence_keys(sequences: Sequence[Ints]) -> Ints:
    """The key of each sequence of keys, such as a phrase's lemmas."""
    bounds = np.cumsum([0, *map(len, sequences)])
    return slice_keys(np.concatenate([bounds[:0], *sequences]), bounds[:-1], bounds[1:])


def word_index(words: Sequence[str]) -> Ints:
    """An index from the key of each word to its position."""
    return build_index(word_keys(words))


@kernel
def pair_key(key: int, value: int) -> int:
    """`mix`, for Python to call."""
    return mix(key, value)


@kernel
def slice_key(values: Ints, start: int, end: int) -> int:
    """The key of `values[start:end]`."""
    return extend(EMPTY_KEY, values, start, end)


@kernel
def slice_keys(values: Ints, starts: Ints, ends: Ints) -> Ints:
    keys = np.empty(len(starts), np.int64)
    for row in range(len(keys)):
        keys[row] = extend(EMPTY_KEY, values, starts[row], ends[row])
    return keys


@step
def empty_index(capacity: int) -> Ints:
    size = 8
    while size < 2 * capacity:
        size *= 2
    return np.zeros(size, np.int64)


@inner
def _slot(index: Ints, key: int) -> int:
    slot = key & (len(index) - 1)
    # One test that seldom passes, in place of two that the processor cannot foresee.
    while (index[slot] != 0) * (index[slot] ^ key) & ~_ROW_BITS:
        slot = (slot + 1) & (len(index) - 1)
    return slot


@inner
def find(index: Ints, key: int) -> int:
    """The key's row, or `MISSING`."""
    row: int = (index[_slot(index, key)] & _ROW_BITS) - 1
    return row


@inner
def contains(index: Ints, key: int) -> bool:
    return find(index, key) != MISSING


@inner
def intern(index: Ints, key: int, new_row: int) -> int:
    """The key's row, which becomes `new_row` if the key is not yet in the index."""
    slot = _slot(index, key)
    index[slot] |= (index[slot] == 0) * (key & ~_ROW_BITS | new_row + 1)
    row: int = (index[slot] & _ROW_BITS) - 1
    return row


@kernel
def build_index(keys: Ints) -> Ints:
    """An index from each key to its first position in `keys`."""
    index = empty_index(len(keys))
    for row in range(len(keys)):
        intern(index, keys[row], row)
    return index


@kernel
def find_all(index: Ints, keys: Ints) -> Ints:
    rows = np.empty(len(keys), np.int64)
    for position in range(len(keys)):
        rows[position] = find(index, keys[position])
    return rows


@kernel
def group(keys: Ints) -> tuple[Ints, Ints]:
    """Number the distinct integers in order of appearance. Returns each integer's number, and
    each number's first position."""
    index = empty_index(2 * len(keys))
    numbers, firsts, count = np.empty(len(keys), np.uint32), np.empty(len(keys), np.uint32), 0
    for position in range(len(keys)):
        numbers[position] = number = intern(index, mix(EMPTY_KEY, keys[position]), count)
        firsts[count] = position
        count += number == count
    return numbers, firsts[:count]
