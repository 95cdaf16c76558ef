"""The texts, and how tools take turns on them."""

import gc
import json
import time
from statistics import fmean
from typing import NamedTuple

from kljuc.model_building.sources import labelled_sets, open_documents
from kljuc.support.parallel import CORES

TURN = 25  # texts


class Texts(NamedTuple):
    sets: dict
    news: list
    others: list  # in none of the sets
    warm_up: list

    @classmethod
    def of(cls, data):
        sets, others = labelled_sets(data), open_documents(data, ("ntrex", "setimes"))
        return cls(sets, sets["news"], others, others[:20])

    def joined(self, characters):
        whole = "\n\n".join(own.text for own in (*self.sets["theses"], *self.news))
        return self.news[0].model_copy(update={"title": "", "text": whole[:characters]})


def timed(work, *arguments, clock=time.perf_counter):
    """In milliseconds."""
    started = clock()
    work(*arguments)
    return 1000 * (clock() - started)


def side_by_side(tools, documents, warm_up, *, turn=TURN, clock=time.thread_time):
    """Each tool's milliseconds for each document."""
    times = {name: [] for name in tools}
    for tool in tools.values():
        for document in warm_up:
            tool(document)
    gc.freeze()  # or one tool would pay for a collection that walks the modules of all
    for start in range(0, len(documents), turn):
        for name, tool in tools.items():
            times[name] += [timed(tool, own, clock=clock) for own in documents[start:][:turn]]
    return times


def show(label, times, average=fmean):
    first = average(next(iter(times.values())))
    cells = (f"{n} {average(own):.2f} ms ({average(own) / first:.2f}x)" for n, own in times.items())
    print(f"{label}: {', '.join(cells)}", flush=True)


def show_share(label, each, library):
    """`each` is the time per document on all cores, and `library` on one."""
    print(f"{label}: {each:.2f} ms each, {library / CORES / each:.0%} of the library a core")


def extracting(extractor, **options):
    return lambda document: extractor.extract(document.text, title=document.title, **options)


def rows(documents):
    return [{"id": n, "title": own.title, "text": own.text} for n, own in enumerate(documents)]


def as_jsonl(documents):
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows(documents)).encode()
