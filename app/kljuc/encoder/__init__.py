"""The pretrained encoder of the `neural` method, which gives each word a vector in context."""

from collections.abc import Callable, Sequence
from typing import Any

WIDTH = 768

Encode = Callable[[Sequence[str]], Any]  # see `Encoder.encode`
