"""Measure the names: their boundaries, their types and their dictionary forms.

    python -m benchmarks.names DATA SCORER

The arguments are those of `benchmarks.quality`. The figures are in docs/quality.md.
"""

import runpy
import sys
from collections import Counter
from pathlib import Path

import kljuc
from kljuc.croatian.names.gazetteer import Hint
from kljuc.croatian.phrase_types import PHRASE_TYPES
from kljuc.model_building.marked import from_treebank
from kljuc.model_building.sources import held_out

FRAMES = (
    "Jučer je stigla vijest iz {}.",
    "Novi vrtić otvoren je u {}.",
    "Oblaci se skupljaju nad {} već danima.",
)


def every_phrase(extractor, text, title=""):
    return extractor.extract(text, title=title, top_k=None).keyphrases


def general(extractor, scorer, documents):
    found = {
        row["id"]: [one.as_dict() for one in every_phrase(extractor, row["text"], row["title"])]
        for row in documents
    }
    scores = scorer["score"](documents, found)
    return {name: scores[name] for name in ("names", "typed names")}


def marked(extractor, documents):
    """Each text's distinct mentions of people, places and organisations, among all its phrases."""
    counts = Counter()
    for sentences in documents:
        text, marks = from_treebank(sentences, extractor.tagger)
        sent = text.clean.text.replace("\n", "\n\n")
        found = every_phrase(extractor, sent)[::-1]
        types = {sent[start:end]: one.type for one in found for _, start, end in one.occurrences}
        starts, ends = text.tokens.start, text.tokens.end
        wanted = {
            text.clean.text[starts[mark.start] : ends[mark.end - 1]]: mark.type for mark in marks
        }
        for name, kind in wanted.items():
            if kind != Hint.NAME:
                counts.update(
                    names=1, whole=name in types, typed=types.get(name) == PHRASE_TYPES[kind]
                )
    shares = (f"{name} {100 * counts[name] / counts['names']:.1f}" for name in ("whole", "typed"))
    return f"{counts['names']} names, {', '.join(shares)}"


def places(extractor):
    lines = Path(__file__).with_name("places.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    missed = [
        form
        for name, *forms in rows
        for frame, form in zip(FRAMES, forms, strict=True)
        if name not in {one.phrase for one in every_phrase(extractor, frame.format(form))}
    ]
    return f"{100 - 100 * len(missed) / len(rows) / len(FRAMES):.1f}% right; missed {missed}"


def hard(extractor, rows):
    """Short texts with phrases that must and must not be among the first ten."""
    missed = []
    for row in rows:
        found = [
            one.phrase for one in extractor.extract(row["text"], title=row["title"]).keyphrases
        ]
        whole = all(set(wanted.split("|")) & set(found) for wanted in row["want"])
        if not whole or set(row["not"]) & set(found):
            missed.append(f"\n  {row['title']} {row['text']} {found}")
    return f"{len(rows) - len(missed)} of {len(rows)} right{''.join(missed)}"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    data, extractor, scorer = Path(sys.argv[1]), kljuc.load(), runpy.run_path(sys.argv[2])
    print("General:", general(extractor, scorer, scorer["read"](data / "general" / "dev.jsonl")))
    for kind, documents in held_out(data, "names-dev.iob2").items():
        print(f"Held-out {kind}:", marked(extractor, documents))
    print("Places:", places(extractor))
    rows = scorer["read"](data / "hard-texts.jsonl")
    print(
        "Hard texts:", hard(extractor, [row for row in rows if row["kind"] in ("form", "boundary")])
    )
