"""The quality of every method, beside YAKE, as Markdown tables.

    python -m benchmarks.quality DATA SCORER [--only unseen,scores,...]

DATA is the folder that `make model` takes. SCORER is a script with `score`, `key`, `verdicts` and
`present_gold`, which match phrases by a stemmer that owes nothing to Ključ's own tagger.
"""

import argparse
import runpy
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

import kljuc
from kljuc.encoder import transformer
from kljuc.evaluation.folds import assign_folds
from kljuc.evaluation.scoring import final_list
from kljuc.evaluation.strict import estimate
from kljuc.keyphrases.methods import METHODS
from kljuc.model_building.lessons import prepare_course
from kljuc.model_building.model import general_bundle
from kljuc.model_building.remembering import RememberingEncoder
from kljuc.model_building.sources import PEOPLES_SETS, labelled_sets

FOLDS = 3
GENERAL, NEWS = "general/dev", "labelled/news"
UNSEEN = (GENERAL, "labelled/sites", "labelled/more-theses", "labelled/serbian-bosnian")
SHIPPED = kljuc.load()

course_of = cache(prepare_course)


@cache
def rows_of(name):
    return SCORER["read"](DATA / f"{name}.jsonl")


def extract(extractor, method, row):
    return extractor.extract(row["text"], title=row["title"], method=method).keyphrases


def phrases(extractor, method, row):
    return [found.phrase for found in extract(extractor, method, row)]


def yake_phrases(row):
    import yake

    find = yake.KeywordExtractor(lan="hr", n=2, top=10).extract_keywords
    return [phrase for phrase, _ in find(f"{row['title']}\n{row['text']}")]


def report(label, names, predict):
    """A row of F1@5 by set, with half of its 95% interval, and the general set's own measures."""
    cells = []
    for name in names:
        rows = rows_of(name)
        found = {row["id"]: predict(row) for row in rows}
        each = [SCORER["score"]([row], found) for row in rows]
        f1 = estimate([own["F1@5"] / 100 for own in each if own["documents"]])
        cells.append(f"{100 * f1.mean:.1f} ± {50 * (f1.high - f1.low):.1f}")
        if name == GENERAL:
            whole = SCORER["score"](rows, found)
            cells += [str(whole[one]) for one in ("publishable", "clean lists", "unjudged")]
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def report_shipped(names, methods):
    for method in methods:
        report(f"`{method}`", names, partial(phrases, SHIPPED, method))
    report("YAKE", names, yake_phrases)


def unseen():
    report_shipped(UNSEEN, METHODS)


def scores():
    """By bands of score: how many are chosen, and what a `min_score` would leave."""
    for method in LEARNT:
        found = np.array([
            (one.score, SCORER["key"](one.phrase) in SCORER["present_gold"](row),
             SCORER["verdicts"](row, [one.phrase])[0] == "accepted")
            for row in rows_of(GENERAL)
            for one in extract(SHIPPED, method, row)
        ])  # fmt: skip
        for low, high in pairwise((0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 2)):
            above = found[found[:, 0] >= low]
            shares = (*above[above[:, 0] < high].mean(axis=0), above[:, 2].mean())
            cells = " | ".join(f"{share:.2f}" for share in shares)
            print(f"| `{method}` | {low} | {cells} | {len(above) / len(rows_of(GENERAL)):.1f} |")


@cache
def fold_of():
    documents = [document for own in labelled_sets(DATA).values() for document in own]
    return dict(zip((d.text for d in documents), assign_folds(documents, FOLDS), strict=True))


def fitted_without(texts):
    course = course_of(DATA)
    encode = transformer.shared_encoder().encode if "neural" in LEARNT else None
    lessons = [one for one in course.lessons if one.labelled.document.text not in texts]
    return general_bundle(course.background, lessons, SHIPPED.model.ranker.vectors, encode)


def report_folds(label, names, bundles, methods):
    for method in methods:
        each = [partial(phrases, kljuc.load(bundle), method) for bundle in bundles]
        report(f"`{method}`{label}", names, lambda row, by=each: by[fold_of()[row["text"]]](row))


def folds():
    """The sets that the shipped model was fitted on, each fold by a model fitted without it."""
    names = [f"labelled/{name}" for name in PEOPLES_SETS]
    bundles = [
        fitted_without({text for text, own in fold_of().items() if own == fold})
        for fold in range(FOLDS)
    ]
    report_folds("", names, bundles, LEARNT)
    report_shipped(names, [method for method in METHODS if method not in LEARNT])


def trained(bases, *fields):
    """For each fold of the news, its base trained on the other folds."""
    for fold, base in enumerate(bases):
        others = [row for row in rows_of(NEWS) if fold_of()[row["text"]] != fold]
        yield kljuc.train([{name: row[name] for name in fields} for row in others], base=base)


def report_subjects(bundles):
    """Against every tag, in the text or not: the phrases alone, and with the subjects."""
    extractors, news = list(map(kljuc.load, bundles)), rows_of(NEWS)
    found = {
        row["id"]: extractors[fold_of()[row["text"]]].extract(row["text"], title=row["title"])
        for row in news
    }
    alone, merged = (
        SCORER["score"](news, {name: final_list(change(one)) for name, one in found.items()})
        for change in (partial(replace, subjects=[]), replace)
    )
    cells = [figures[name] for figures in (alone, merged) for name in ("all F1@5", "all R@10")]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def archive():
    """A desk that the general model has never seen, before and after it trains on its archive."""
    bases = [fitted_without({row["text"] for row in rows_of(NEWS)})] * FOLDS
    report_folds(", not trained", [NEWS], bases, LEARNT)
    report_folds(", untagged archive", [NEWS], list(trained(bases, "title", "text")), LEARNT)
    tagged = list(trained(bases, "title", "text", "keyphrases"))
    report_folds(", tagged archive", [NEWS], tagged, LEARNT)
    report_subjects(tagged)


PARTS = {part.__name__: part for part in (unseen, scores, folds, archive)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer")
    parser.add_argument("--only", default=",".join(PARTS))
    parser.add_argument("--learnt", default="ranker,neural", help="the first alone is much quicker")
    arguments = parser.parse_args()
    LEARNT = arguments.learnt.split(",")
    DATA, SCORER = arguments.data, runpy.run_path(arguments.scorer)
    transformer.shared_encoder = cache(RememberingEncoder)  # each text is read many times
    for part in arguments.only.split(","):
        PARTS[part]()
