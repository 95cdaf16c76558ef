"""Work on many documents at once, in their order and with only a few read ahead."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1

_THREADS = min(CORES, 4)  # more would only wait for the GIL
_CHUNK = 8  # items

_inherited: Callable[[Any], Any]


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`. The compiled loops, which are most of the work, release the GIL."""
    with ThreadPoolExecutor(_THREADS) as threads:
        yield from _in_order(threads, lambda chunk: list(map(work, chunk)), iter(items))


def in_processes(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, on every core. It forks, so the caller must have no other threads and `work`
    no open connections. Only Linux forks safely; elsewhere it uses threads."""
    rest = iter(items)
    # The first items load the compiled loops once for all, and may be all there is.
    yield from map(work, islice(rest, _CHUNK))
    if not (more := list(islice(rest, 1))):
        return
    if sys.platform != "linux":
        yield from in_threads(work, chain(more, rest))
        return
    forking = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(CORES, forking, _inherit, (work,)) as processes:
        yield from _in_order(processes, _run_inherited, chain(more, rest))


def _in_order(
    pool: Executor, work: Callable[[list[Item]], list[Result]], items: Iterator[Item]
) -> Iterator[Result]:
    waiting: deque[Future[list[Result]]] = deque()
    while chunk := list(islice(items, _CHUNK)):
        waiting.append(pool.submit(work, chunk))
        if len(waiting) > 4 * CORES:
            yield from waiting.popleft().result()
    for future in waiting:
        yield from future.result()


def _inherit(work: Callable[[Any], Any]) -> None:
    global _inherited
    _inherited = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _run_inherited(chunk: list[Any]) -> list[Any]:
    return list(map(_inherited, chunk))
