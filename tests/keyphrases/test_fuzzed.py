"""A short run of each fuzzer, and what longer ones have found. `make test-bounds` has them."""

import random
import sys

import pytest
from benchmarks import fuzz

import kljuc


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_a_mutated_input_is_read_or_refused(target):
    for seed in range(60):
        fuzz.TARGETS[target](random.Random(seed))


def test_every_code_point_is_read_within_bounds(tagger):
    assert len(tagger.tag(" ".join(map(chr, range(sys.maxunicode + 1))), extent="lines")) > 10**5
    assert tagger.tag("\u13a6").lemma(0).lower() == "\uab76"


@pytest.mark.parametrize(
    "change", [{"documents": 10**30}, {"documents": -5}, {"bias": 1e30}, {"tags": [[10**30, "a"]]}]
)
def test_a_bundle_with_a_wild_number_is_refused(change):
    (lists, arrays), manifest = fuzz.contents(), fuzz.trained().manifest.model_dump(mode="json")
    kljuc.Bundle.read(fuzz.with_checksums(lists, arrays, manifest).__getitem__, "sound")
    with pytest.raises(kljuc.BadModelError):
        kljuc.Bundle.read(fuzz.with_checksums(lists | change, arrays, manifest).__getitem__, "wild")
