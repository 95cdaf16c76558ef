from functools import reduce

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kljuc.kernels.hashing import EMPTY_KEY, MISSING, code_points, combine, group, word_keys
from kljuc.kernels.perfect_hash import build_perfect_hash, slots_of
from kljuc.text.alphabet import plain_key, plain_keys, without_diacritics

_PLAIN_KEY = numba.njit(plain_key)


def stored_key(values):
    """The key as the model format defines it, in exact arithmetic."""

    def mix(key, value):
        product = (key ^ value) * 0x5851F42D4C957F2D % 2**64
        return product ^ product >> 32

    return np.uint64(reduce(mix, values, EMPTY_KEY)).astype(np.int64)


@given(st.lists(st.text(max_size=30), max_size=5))
def test_words_have_the_keys_that_stored_models_hold(words):
    assert word_keys(words).tolist() == [stored_key(map(ord, word)) for word in words]


def test_a_key_is_right_even_where_the_compiler_can_tell_that_it_overflows():
    compiled = numba.njit(lambda small: combine(3, small, 7))
    assert compiled(np.uint16(5)) == stored_key([3, 5, 7])


@given(st.lists(st.integers(-1, 40).map(lambda number: 256 * number), max_size=30))
def test_small_numbers_are_grouped_only_with_their_equals(values):
    distinct = list(dict.fromkeys(values))
    numbers, firsts = group(np.array(values, np.int64))
    assert numbers.tolist() == list(map(distinct.index, values))
    assert firsts.tolist() == list(map(values.index, distinct))


@pytest.mark.parametrize("size", [0, 1, 2, 5, 100, 50_000])
def test_a_fixed_index_finds_its_keys_and_no_others(size):
    keys, others = word_keys([f"w{n}" for n in range(2 * size)]).reshape(2, size)
    index, order = build_perfect_hash(keys)
    assert order[slots_of(index, keys)].tolist() == list(range(size))
    assert (order[slots_of(index, others)] == MISSING).all()


def test_a_fixed_index_refuses_a_key_that_is_given_twice():
    with pytest.raises(ValueError, match="not distinct"):
        build_perfect_hash(word_keys(["a", "b", "a"]))


@given(st.text("dđjčćsša-", max_size=8))
def test_strings_and_kernels_drop_diacritics_alike(word):
    compiled = _PLAIN_KEY(code_points(without_diacritics(word)), 0, len(word))
    assert compiled == plain_keys([word])[0]
