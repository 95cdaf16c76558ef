"""Measure what markup, Cyrillic and skipping do to the phrases.

    python -m benchmarks.inputs DATA SCORER

The arguments are those of `benchmarks.quality`. The figures are in docs/quality.md.
"""

import random
import runpy
import sys
from pathlib import Path

from tests.wrappings import WRAPPING_WORDS, WRAPPINGS, in_cyrillic

import kljuc

SETS = ["general/train", "general/dev"]
SETS += [
    f"labelled/{name}" for name in "news abstracts theses sites more-theses serbian-bosnian".split()
]


def top_five(extractor, text, title):
    return {found.phrase for found in extractor.extract(text, title=title, top_k=5).keyphrases}


def wrapped(extractor, articles):
    plain = [top_five(extractor, row["text"], row["title"]) for row in articles]
    for wrap in WRAPPINGS:
        kept = strays = 0
        for row, before in zip(articles, plain, strict=True):
            after = top_five(extractor, wrap(row["text"].splitlines()), row["title"])
            kept += len(before & after)
            strays += sum(bool(WRAPPING_WORDS.search(phrase)) for phrase in after - before)
        share = 100 * kept / sum(map(len, plain))
        print(f"{wrap.__name__}: {share:.1f}% of the top five kept; {strays} from the wrapping")


def f1(extractor, scorer, documents, written=str):
    found = {
        row["id"]: extractor.extract(written(row["text"]), title=written(row["title"])).as_dict()
        for row in documents
    }
    return scorer["score"](documents, {name: one["keyphrases"] for name, one in found.items()})[
        "F1@5"
    ]


def skipping(extractor, scorer, documents, passages):
    """The gold phrases that occur only in skipped passages, and the documents with no phrase."""
    gold = lost = emptied = 0
    for row in documents:
        extraction = extractor.extract(row["text"], title=row["title"])
        read = dict(row)
        for skip in reversed(extraction.skipped):
            passages.append((skip.reason, row[skip.field][skip.start : skip.end]))
            read[skip.field] = f"{read[skip.field][: skip.start]} | {read[skip.field][skip.end :]}"
        present = scorer["present_gold"](row)
        gold, lost = gold + len(present), lost + len(present - scorer["present_gold"](read))
        emptied += not extraction.keyphrases
    return f"{lost} of {gold} gold phrases only in skipped passages; {emptied} with no phrases"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    extractor, scorer, passages = kljuc.load(), runpy.run_path(sys.argv[2]), []
    sets = {name: scorer["read"](Path(sys.argv[1], f"{name}.jsonl")) for name in SETS}
    wrapped(extractor, sets["labelled/news"])
    print("News in Cyrillic: F1@5", f1(extractor, scorer, sets["labelled/news"], in_cyrillic))
    for name, documents in sets.items():
        lost = skipping(extractor, scorer, documents, passages)
        print(f"{name}: F1@5 {f1(extractor, scorer, documents)}; {lost}")
    print("Skipped passages to read:")
    for reason, passage in random.Random(0).sample(sorted(set(passages)), 50):
        print(f"  {reason}: {passage[:300]!r}")
