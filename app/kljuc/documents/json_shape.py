"""Refuse JSON that is small in bytes but large as objects, before it is parsed.

Python's parser holds the interpreter's lock throughout, and makes 70 bytes of every `[],`.
"""

import numpy as np

from kljuc.errors import TooLargeError
from kljuc.kernels.jit import Ints, kernel

MOST_VALUES, MOST_MEMBERS, DEEPEST, LONGEST_NUMBER = 1_200_000, 1_000, 50, 100

_QUOTE, _BACKSLASH, _COLON, _COMMA, _ZERO, _NINE = map(ord, '"\\:,09')
_OPENING, _CLOSING = tuple(map(ord, "[{")), tuple(map(ord, "]}"))
_LIMITS = (
    (MOST_VALUES, "values and field names"),
    (MOST_MEMBERS, "fields in one object"),
    (DEEPEST, "levels"),
    (LONGEST_NUMBER, "digits in a row"),
)


def check_json_shape(data: bytes, field: str) -> None:
    found = _shape(np.frombuffer(data, np.uint8))
    for size, (limit, what) in zip(found, _LIMITS, strict=True):
        if size > limit:
            raise TooLargeError(f"{field}: it has more than the limit of {limit:,} {what}")


@kernel
def _shape(data: Ints) -> tuple[int, int, int, int]:
    """The figures of `_LIMITS`. It need not be valid JSON, which the parser will say."""
    members = np.zeros(DEEPEST + 2, np.int64)  # of each open object
    values = most_members = depth = deepest = digits = most_digits = 0
    in_string = escaped = False
    for byte in data:
        if in_string:
            in_string, escaped = escaped or byte != _QUOTE, not escaped and byte == _BACKSLASH
            continue
        in_string = byte == _QUOTE
        digits = digits + 1 if _ZERO <= byte <= _NINE else 0
        values += byte in (_COMMA, _COLON) or byte in _OPENING
        if byte in _OPENING:
            depth = min(depth + 1, DEEPEST + 1)
            members[depth] = 0
        depth -= byte in _CLOSING and depth > 0
        members[depth] += byte == _COLON
        most_members, deepest = max(most_members, members[depth]), max(deepest, depth)
        most_digits = max(most_digits, digits)
    return values, most_members, deepest, most_digits
