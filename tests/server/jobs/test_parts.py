import pytest

from kljuc.server.jobs.parts import parts_of


@pytest.mark.parametrize(
    ("shards", "tagger", "cores", "count"),
    [
        (3, "builtin", 8, 0),
        (30, "builtin", 1, 0),
        (40, "builtin", 2, 2),
        (40, "apertium", 2, 8),
        (170, "builtin", 2, 4),
        (128, "builtin", 64, 8),
    ],
)
def test_a_job_starts_few_processes_and_each_shard_is_in_one(shards, tagger, cores, count):
    parts = parts_of(shards, tagger, cores)
    assert len(parts) == count
    assert sorted(shard for part in parts for shard in part) == list(range(shards if count else 0))
