"""A perfect hash table, for keys that never change: small, and searched without a branch.

After Belazzougui, Botelho and Dietzfelbinger (2009). Keys fall into buckets, and each bucket has
a seed that sends its keys to slots of their own.
"""

from typing import NamedTuple

import numpy as np

from kljuc.kernels.hashing import MISSING, mix
from kljuc.kernels.jit import Ints, inner, kernel

_HALF = (1 << 32) - 1
_KEYS_PER_BUCKET = 4
_SPARE = 0.05  # of the slots; the last buckets would be slow to place without any


class PerfectHash(NamedTuple):
    seeds: Ints  # one per bucket
    checks: Ints  # one per slot: the upper half of its key


def build_perfect_hash(keys: Ints) -> tuple[PerfectHash, Ints]:
    """An index of distinct keys, and the order into which to put a table of their values: each
    slot's key, or `MISSING`, and one more `MISSING` for the keys that are not found."""
    buckets = 1 << (len(keys) // _KEYS_PER_BUCKET).bit_length()
    slots = int(len(keys) * (1 + _SPARE)) + 1
    index = PerfectHash(np.zeros(buckets, np.uint16), np.zeros(slots, np.uint32))
    bucket_of = keys & (buckets - 1)
    fullest_first = np.lexsort((bucket_of, -np.bincount(bucket_of)[bucket_of]))
    return index, _place(index, keys, fullest_first)


@inner
def slot_of(index: PerfectHash, key: int) -> int:
    """The key's slot, or `MISSING`."""
    return _checked(index, key, _slot(index, key))


@kernel
def slots_of(index: PerfectHash, keys: Ints) -> Ints:
    """`slot_of` for each key, in two loops so that the reads of the second can overlap."""
    slots = np.empty(keys.shape, np.int32)
    flat_keys, flat_slots = keys.ravel(), slots.ravel()
    for position in range(keys.size):
        flat_slots[position] = _slot(index, flat_keys[position])
    for position in range(keys.size):
        flat_slots[position] = _checked(index, flat_keys[position], flat_slots[position])
    return slots


@inner
def _slot(index: PerfectHash, key: int) -> int:
    seed = index.seeds[np.uint32(key & (len(index.seeds) - 1))]
    return int(np.uint32((mix(key, seed) & _HALF) * len(index.checks) >> 32))


@inner
def _checked(index: PerfectHash, key: int, slot: int) -> int:
    return int(slot | -(index.checks[np.uint32(slot)] != key >> 32 & _HALF))


@kernel
def _place(index: PerfectHash, keys: Ints, by_bucket: Ints) -> Ints:
    order = np.full(len(index.checks) + 1, MISSING)
    buckets = keys[by_bucket] & (len(index.seeds) - 1)
    first = at = 0
    while at < len(keys):
        first = first if buckets[at] == buckets[first] else at
        slot = _slot(index, keys[by_bucket[at]])
        if order[slot] == MISSING:
            order[slot], index.checks[slot] = by_bucket[at], keys[by_bucket[at]] >> 32
            at += 1
            continue
        for placed in by_bucket[first:at]:
            slot = _slot(index, keys[placed])
            order[slot], index.checks[slot] = MISSING, 0
        index.seeds[buckets[first]] += 1
        if index.seeds[buckets[first]] == 0:
            raise ValueError("the keys are not distinct")
        at = first
    return order
