"""A text's own list of keywords, under a label such as "Ključne riječi:"."""

import re

from kljuc.croatian.paratext.labels import Label
from kljuc.croatian.paratext.lines import has_auxiliary

# To the end of the line, or of the next if the list plainly wraps.
_LIST = re.compile(r"\s*+((?:[^\n.]|\.\S|(?<=[,;]) ?\n|\n(?=[a-zčćđšž])){1,500})")
_SEPARATOR = re.compile(r"[,;|•·#]| [-–/] ")
_MOST_WORDS = 6


def own_keywords(text: str, label: Label) -> list[str]:
    """Empty if what follows the label is not a list of short phrases."""
    listed = _LIST.match(text, label.end, label.stop)
    items = [" ".join(item.split()) for item in _SEPARATOR.split(listed[1])] if listed else []
    items = [item for item in items if item]
    prose = any(len(item.split()) > _MOST_WORDS or has_auxiliary(item) for item in items)
    return [] if prose or len(items) < 2 else items
