"""Work runs in a process of its own, which can be stopped at once and cannot take down the API.

It is given a job's id and its shards, or none to finish the job. A refusal goes to its output.
"""

import json
import logging
import os
import sys
import threading

from kljuc.errors import KljucError, UnavailableError
from kljuc.support.logs import log_as_json
from kljuc.support.runtime import load_numba_lightly, tune_for_starting

DONE, REFUSED, UNAVAILABLE = 0, 3, 4


def _die_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> int:
    os.nice(19)  # requests come first
    tune_for_starting()
    order = json.loads(sys.stdin.readline())
    threading.Thread(target=_die_with_parent, daemon=True).start()

    load_numba_lightly()
    from kljuc.server.jobs.work import Work
    from kljuc.server.service import Service
    from kljuc.server.settings import Settings

    log_as_json("warning")
    try:
        work = Work(Service(Settings.model_validate(order["settings"])), order["job"])
        work.finish() if order["shards"] is None else work.prepare(order["shards"])
    except KljucError as error:
        print(json.dumps(str(error)[:1000]))
        return UNAVAILABLE if isinstance(error, UnavailableError) else REFUSED
    except Exception:
        logging.exception("the job failed", extra={"fields": {"job": order["job"]}})
        return 1
    return DONE


if __name__ == "__main__":
    sys.exit(main())
