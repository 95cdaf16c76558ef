"""Read bundles of earlier formats. Their files and versions stay as they are: each step changes
the parsed contents in memory, from one format to the next."""

import numpy as np

from kljuc.croatian.word_index import NO_STEMS
from kljuc.models.contents import Contents
from kljuc.models.manifest import FORMAT
from kljuc.models.rekeying import NO_KEY

# Format 1 names no analyser. This is the last one that is known to give the same keys; under any
# other, the tags are keyed again.
FORMAT_1_ANALYSER = "5e0f35a2f920"

_RENAMED_IN_2 = {
    "rarity": "idf",
    "partner_count": "acronym_pair_count",
    "partner_first": "acronym_pair_first",
}


def upgrade(contents: Contents, stored_format: int) -> Contents:
    """The contents as the current format would hold them."""
    for older in range(stored_format, FORMAT):
        contents = _STEPS[older](contents)
    return contents


def _from_format_1(contents: Contents) -> Contents:
    """Format 1 has bare keys for its phrases and names. Only a tag has a text, its spelling, so
    only tags can be keyed again. The other keys serve for as long as their stems stay the same."""
    lists, arrays = contents
    counted, names, tags = arrays["phrase_keys"], arrays["name_keys"], dict(lists["tags"])
    keys = np.union1d(counted, names)
    counts = np.zeros((len(keys), 3), np.int32)
    counts[np.searchsorted(keys, counted)] = arrays["phrase_counts"][:-1]
    is_name = np.isin(keys, names)
    phrases = [tags.get(key, "") for key in keys.tolist()]
    for row in np.flatnonzero(is_name):  # some desks write all tags in lower case
        phrases[row] = phrases[row].title() if phrases[row].islower() else phrases[row]
    return Contents(
        lists
        | {
            "phrases": phrases,
            "tags": [(row, tags[key]) for row, key in enumerate(keys.tolist()) if key in tags],
            "features": [_RENAMED_IN_2.get(name, name) for name in lists["features"]],
        },
        arrays
        | {
            "phrase_keys": keys,
            "phrase_counts": counts,
            "phrase_is_name": is_name,
            "text_keys": np.full(len(keys), NO_KEY),
            "word_stems": NO_STEMS,
        },
    )


_STEPS = {1: _from_format_1}
