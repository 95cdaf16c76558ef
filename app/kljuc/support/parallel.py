"""Work on many documents at once, in their order and with only a few read ahead."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from itertools import chain, islice
from typing import Any

from kljuc.errors import KljucError

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1

_THREADS = min(CORES, 4)  # more would only wait for the GIL
_FEW, _CHUNK = 40, 8  # items

_inherited: Callable[[Any], Any]


def in_threads[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """Like `map`. The compiled loops, which are most of the work, release the GIL."""
    with ThreadPoolExecutor(_THREADS) as threads:
        yield from _in_order(threads, work, items)


def in_processes[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """Like `map`, on every core. It forks, so `work` must use no connection and no other thread.
    Only Linux forks safely, and only many items repay it; otherwise it uses threads."""
    rest = iter(items)
    head = list(islice(rest, _FEW))
    if len(head) < _FEW or sys.platform != "linux":
        yield from in_threads(work, chain(head, rest))
        return
    yield work(head[0])  # which loads the compiled loops once for all
    rest = chain(head[1:], rest)
    chunks = iter(lambda: list(islice(rest, _CHUNK)), [])
    forking = multiprocessing.get_context("fork")
    try:
        with ProcessPoolExecutor(CORES, forking, _inherit, (work,)) as processes:
            yield from chain.from_iterable(_in_order(processes, _run_inherited, chunks))
    except BrokenExecutor as error:
        raise KljucError("one of its processes was killed, perhaps for lack of memory") from error


def _in_order[Item, Result](
    pool: Executor, work: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    waiting: deque[Future[Result]] = deque()
    for item in items:
        waiting.append(pool.submit(work, item))
        if len(waiting) > 8 * CORES:
            yield waiting.popleft().result()
    yield from (future.result() for future in waiting)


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
