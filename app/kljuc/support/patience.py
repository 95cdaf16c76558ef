"""Wait for a server that is down."""

import time
from collections.abc import Callable

from kljuc.errors import UnavailableError

_PAUSE = 0.5  # seconds


def patiently[Result](work: Callable[[], Result], seconds: float) -> Result:
    """Repeat `work` for as long as a server that it needs does not answer, up to `seconds`."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return work()
        except UnavailableError:
            if time.monotonic() > deadline:
                raise
            time.sleep(_PAUSE)
