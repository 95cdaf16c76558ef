"""Change a text, and keep the way back to the offsets that it was sent with."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kljuc.kernels.jit import Ints

Replacement = tuple[int, int, str]  # a start, an end, and what stands between them afterwards


class Rewritten(NamedTuple):
    """A text, and the `source` that it was made from. The text as sent has none."""

    text: str
    source: Rewritten | None = None
    changes: Ints = np.zeros((4, 1), np.int64)  # starts and ends here, and then in the source

    def rewrite(self, replacements: Iterable[Replacement]) -> Rewritten:
        """Make the replacements, which are in order. One that overlaps an earlier is ignored."""
        pieces: list[str] = []
        changes = [(0, 0, 0, 0)]
        length = done = 0
        for start, end, new in replacements:
            if start >= done:
                pieces += (self.text[done:start], new)
                length += start - done + len(new)
                changes.append((length - len(new), length, start, end))
                done = end
        if not pieces:
            return self
        return Rewritten("".join([*pieces, self.text[done:]]), self, np.array(changes).T.copy())

    def source_span(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """Where spans of this text are in its source."""
        starts, ends, source_starts, source_ends = self.changes
        # The last change that begins at or before a character decides where it came from.
        first = starts.searchsorted(start, "right") - 1
        last = starts.searchsorted(end - 1, "right") - 1
        return (
            np.where(
                start < ends[first], source_starts[first], start - ends[first] + source_ends[first]
            ),
            np.maximum(end - ends[last], 0) + source_ends[last],
        )

    def original_span(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """Where spans of this text are in the text as sent."""
        if self.source is None:
            return start, end
        return self.source.original_span(*self.source_span(start, end))

    def position(self, original: int) -> int:
        """Where a position of the text as sent is in this text."""
        if self.source is None:
            return original
        position = self.source.position(original)
        last = self.changes[2].searchsorted(position, "right") - 1
        start, end, _, source_end = self.changes[:, last].tolist()
        return int(start if position < source_end else end + position - source_end)
