"""Work on many documents at once. Threads are enough, since the compiled loops release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_THREADS = min(os.cpu_count() or 1, 4)  # more would only wait for the GIL


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, with only a few items read ahead."""
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(_THREADS) as threads:
        for item in items:
            waiting.append(threads.submit(work, item))
            if len(waiting) > 8 * _THREADS:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
