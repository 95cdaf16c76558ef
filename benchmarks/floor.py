"""Fail if the shipped model scores below its floor on texts that it was not fitted on.

    python -m benchmarks.floor DATA SCORER

The arguments are those of `benchmarks.quality`. Each floor is about a point under the figure in
docs/quality.md; raise both when quality improves.
"""

import runpy
import sys
from pathlib import Path

import kljuc

FLOORS = {
    "general/dev.jsonl": {"F1@5": 52.5, "publishable": 73.4},
    "labelled/sites.jsonl": {"F1@5": 28.9},
    "labelled/more-theses.jsonl": {"F1@5": 33.9},
    "labelled/serbian-bosnian.jsonl": {"F1@5": 26.5},
}


def shortfalls(data, scorer):
    extractor = kljuc.load()
    for name, floors in FLOORS.items():
        documents = scorer["read"](data / name)
        found = {
            row["id"]: extractor.extract(row["text"], title=row["title"]).as_dict()["keyphrases"]
            for row in documents
        }
        figures = scorer["score"](documents, found)
        for measure, floor in floors.items():
            print(line := f"{name}: {measure} is {figures[measure]}, and its floor {floor}")
            if figures[measure] < floor:
                yield line


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    if below := list(shortfalls(Path(sys.argv[1]), runpy.run_path(sys.argv[2]))):
        sys.exit("\n".join(["Below the floor:", *below]))
