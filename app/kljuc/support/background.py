"""Work that is repeated in a thread of its own, and that no error can end."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kljuc.errors import KljucError

_STUCK = 60  # seconds that one round may take
_LAST_ROUND = 10  # seconds that a round is waited for when the task is stopped

log = logging.getLogger(__name__)


class Task:
    """A failure is logged when it begins and when it ends."""

    def __init__(self, name: str, work: Callable[[], object], interval: float) -> None:
        self.name, self._work, self._interval = name, work, interval
        self.stop, self._failure, self._last_round = threading.Event(), "", time.monotonic()
        self.thread = threading.Thread(target=self._run, name=name, daemon=True)

    @property
    def trouble(self) -> str:
        """What is wrong with it, or nothing."""
        if not self.thread.is_alive():
            return "it has stopped"
        stuck = time.monotonic() > self._last_round + self._interval + _STUCK
        return "it is stuck" if stuck else self._failure

    def _run(self) -> None:
        while not self.stop.wait(self._interval):
            try:
                self._work()
            except Exception as error:
                expected = isinstance(error, KljucError)
                cause = str(error) if expected else type(error).__name__
                if not self._failure:
                    log.warning("%s is held up: %s", self.name, cause, exc_info=not expected)
                self._failure = cause
            else:
                if self._failure:
                    log.warning("%s goes on", self.name)
                self._failure = ""
            self._last_round = time.monotonic()


class Background:
    """A process's tasks, on all of which its readiness depends."""

    def __init__(self) -> None:
        self._tasks: list[Task] = []

    @property
    def troubles(self) -> list[str]:
        return [f"{task.name}: {task.trouble}" for task in list(self._tasks) if task.trouble]

    @contextmanager
    def repeating(self, name: str, work: Callable[[], object], interval: float) -> Iterator[None]:
        task = Task(name, work, interval)
        task.thread.start()
        self._tasks.append(task)
        try:
            yield
        finally:
            self._tasks.remove(task)
            task.stop.set()
            task.thread.join(_LAST_ROUND)
