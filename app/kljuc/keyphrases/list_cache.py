"""Indexed term lists are kept, since a desk sends the same list with every text."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, cast

from cachetools import LRUCache

from kljuc.keyphrases.options import LARGEST_LIST, TermList, size_of

_SMALLEST = 20_000  # what any index counts as, however short its list
_QUICK = 50_000  # the size up to which a list does not wait for another to be indexed


class _Key:
    """Hashes only a list's ends. Comparing is then quick, where it is the very same list."""

    def __init__(self, kind: object, listed: TermList) -> None:
        self.content = kind, listed
        self._hash = hash((kind, len(listed), listed[:3], listed[-3:]))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self.content == other.content


# The size of each list, and its index.
_cache = LRUCache[_Key, tuple[int, Any]](LARGEST_LIST + _QUICK, getsizeof=lambda entry: entry[0])
_lookup, _building = threading.Lock(), threading.Lock()


def indexed[Index](kind: Callable[[Any], Index], listed: TermList) -> Index:
    """`kind(listed)`. Long lists are indexed one at a time, which bounds the memory it takes."""
    key = _Key(kind, listed)
    if not (entry := _cached(key)):
        size = min(max(size_of(listed), _SMALLEST), LARGEST_LIST)
        with _building if size > _QUICK else nullcontext():
            entry = _cached(key) or (size, kind(listed))
            with _lookup:
                _cache[key] = entry
    return cast(Index, entry[1])


def _cached(key: _Key) -> tuple[int, Any] | None:
    """An equal list takes the place of the one in the cache, so that it is compared only once."""
    with _lookup:
        if entry := _cache.pop(key, None):
            _cache[key] = entry
        return entry
