"""Split a job's shards among processes."""

from kljuc.taggers import TAGGERS

# A process takes a second to start. That pays for 2 shards where it puts an idle core to use,
# and for this many where it may only wait for its turn.
_SHARDS_A_PART, _SHARDS_A_PART_WITH_APERTIUM = 40, 4
_MOST_PARTS = 8  # each has its own copy of the model, and a container may see cores that it lacks


def parts_of(shards: int, tagger: str, cores: int) -> list[list[int]]:
    """Each part's shards. There are no parts if one process is enough."""
    size = _SHARDS_A_PART_WITH_APERTIUM if TAGGERS[tagger].uses_apertium else _SHARDS_A_PART
    rounds = max(shards // size // cores, 1)
    count = min(shards // 2, rounds * cores, _MOST_PARTS)
    return [list(range(part, shards, count)) for part in range(count)] if count > 1 else []
