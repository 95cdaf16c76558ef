"""The ranker's features in groups that mean something to an editor."""

import numpy as np

from kljuc.arrays.kernel import Floats
from kljuc.keyphrases.ranker import features, usage, wording
from kljuc.keyphrases.ranker.forest import Forest
from kljuc.keyphrases.ranking import Reason

_MOST_REASONS = 3
_OFTEN = "mentioned often"
_ONCE = features.NAMES.index("count_once")
# A feature belongs to the first group that has a part of its name.
_GROUPS = {
    "your editors often choose it": features.HISTORY,
    "fits the text's topics": wording.TOPICAL,
    "in the title or a heading": ("title", "heading"),
    "early in the text": ("first", "lead", "early", "centrality"),
    "rare in other texts": (*features.ARCHIVE, "frequency", "keyness", "unknown", "letters"),
    "a name": ("name", "personal", "proper", "capital", "acronym", "place", "short_form", "paired"),
    "runs through the text": ("spread", "paragraphs", "last", "late"),
    "its words recur": ("word_count", "extensions"),
    _OFTEN: ("count", "density", "variety"),
    "stands as a phrase of its own": (*usage.SURROUNDINGS, "absorbed", "cohesion"),
    "shaped like a tag": ("",),
}
_GROUP_OF = np.array(
    [
        next(row for row, parts in enumerate(_GROUPS.values()) if any(p in name for p in parts))
        for name in features.NAMES
    ]
)


def main_reasons(forest: Forest, table: Floats, candidate: int) -> tuple[Reason, ...]:
    """The groups that raised the candidate's log-odds most."""
    gains = forest.contributions(table[candidate : candidate + 1], _GROUP_OF)[:, 0]
    gains[list(_GROUPS).index(_OFTEN)] *= 1 - table[candidate, _ONCE]
    ranked = sorted(zip(gains.tolist(), _GROUPS, strict=True), reverse=True)[:_MOST_REASONS]
    return tuple(Reason(reason, round(gain, 2)) for gain, reason in ranked if gain > 0)
