"""Cut a text into the passages that the encoder reads, and bound how many it reads."""

import numpy as np

from kljuc.croatian.tagged import TaggedText
from kljuc.kernels.jit import Floats, Ints
from kljuc.text.passages import passages

MOST_WINDOWS = 4
_WINDOW = 280  # tokens, which seldom make more pieces than the encoder takes
_LONGEST_WORD = 40  # characters; the rest of an address or a code says nothing


def windows_of(text: TaggedText) -> list[slice]:
    return list(passages(text.tokens, _WINDOW))


def best_windows(text: TaggedText, owners: Ints, starts: Ints, worth: Floats) -> list[slice]:
    """All of a short text. Of a long one, its opening and then each time the window that adds the
    most worth in phrases not yet read. `owners` has each mention's row of `worth`."""
    windows = windows_of(text)
    if len(windows) <= MOST_WINDOWS:
        return windows
    places = np.searchsorted([window.start for window in windows], starts, "right") - 1
    unread = np.zeros((len(windows), len(worth)))
    unread[places, owners] = worth[owners]
    chosen = [0]
    while len(chosen) < MOST_WINDOWS:
        unread[:, unread[chosen[-1]] > 0] = 0
        if not unread.any():
            break
        chosen.append(int(unread.sum(axis=1).argmax()))
    return [windows[place] for place in sorted(chosen)]


def spaced_words(text: TaggedText, window: slice) -> list[str]:
    """Its tokens in ordinary case, each with a space before it if the text has any gap there."""
    start, end = text.tokens.start[window], text.tokens.end[window]
    gaps = np.append(False, start[1:] > end[:-1]).tolist()
    tokens = range(len(text))[window]
    return [" " * gap + text.word(token)[:_LONGEST_WORD] for token, gap in zip(tokens, gaps)]  # noqa: B905
