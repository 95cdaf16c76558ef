"""Rerun the study of the topic methods, and write docs/results.md with its curves.

python -m benchmarks.study DATA
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

import kljuc
from kljuc.documents.archive import TaggedOnDemand
from kljuc.documents.document import Document
from kljuc.evaluation.folds import assign_folds
from kljuc.evaluation.matching import gold_tags
from kljuc.evaluation.plan import Plan
from kljuc.evaluation.run import evaluate, evaluate_predictions
from kljuc.evaluation.sweep_report import curve
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.features.table import feature_table
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.ranker.ensemble import Ranker
from kljuc.model_building.background import open_background
from kljuc.training.boosting import Growth, fit_forest, training_example
from kljuc.training.labels import chosen_mask

DOCS = Path(__file__).parents[1] / "docs"
SHIPPED = kljuc.load()
TOPICS = (10, 25, 50, 75, 100)
GROWTH = Growth(trees=400, learning_rate=0.03, leaves=16)
FIGURES = "P | R | F1 | Strict F1@5"
PAGE = Path(__file__).with_name("study_page.md")
SETTINGS, TOPIC_METHODS = ("test-only", "held-out", "combined"), ("single-topic", "multi-topic")
ORIGINAL_F1 = {"test-only": (46.0, 43.7), "held-out": (41.3, 2.2), "combined": (40.2, 34.7)}


def archive(documents):
    return TaggedOnDemand(documents, SHIPPED.tagger)


def table(header, rows):
    lines = [header, " | ".join(["---"] * len(header.split("|"))), *rows]
    return "\n".join(f"| {line} |" for line in lines)


def percentages(figures):
    return " | ".join(f"{100 * figures[name]:.1f}" for name in ("P", "R", "F1"))


def figures(report):
    strict = report.summary["strict"]["F1@5"]["mean"]
    return f"{percentages(report.summary['lenient'])} | {100 * strict:.1f}"


def examples(documents, background):
    random = np.random.default_rng(0)
    for document, text in archive(documents):
        analysis = analyse(text)
        table = feature_table(analysis, background.topics, background.phrases)
        yield (
            document.id,
            training_example(table, chosen_mask(analysis, gold_tags(document)), random),
        )


def engine_rows(engine, documents, notes):
    untagged = [document.model_copy(update={"keyphrases": ()}) for document in documents]
    started = time.perf_counter()
    background = open_background(untagged, engine=engine)
    notes[f"{engine}_seconds"] = time.perf_counter() - started
    diagnostics = background.lineage.scores["diagnostics"].items()
    notes[engine] = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in diagnostics)

    taught, predictions = dict(examples(documents, background)), {}
    fold_of = dict(zip((d.id for d in documents), assign_folds(documents, 5), strict=True))
    for fold in range(5):
        own = [example for name, example in taught.items() if fold_of[name] != fold]
        trees = Ranker(fit_forest(own, GROWTH))
        extractor = replace(SHIPPED, model=Model(background.topics, background.phrases, trees))
        for document in (d for d in documents if fold_of[d.id] == fold):
            found = extractor.extract(document.text, title=document.title).keyphrases
            predictions[document.id] = [keyphrase.phrase for keyphrase in found]
    reports = {"ranker": evaluate_predictions(archive(documents), predictions, Plan())}
    for method in TOPIC_METHODS:
        reports[method] = evaluate(archive(documents), extractor, Plan(method=method))
    for method, report in reports.items():
        yield f"`{engine}` | `{method}` | {len(documents)} | {figures(report)}"


def best_points(test, rest, topics):
    """The report of each method's sweep in each setting."""
    for setting in SETTINGS:
        for method, quantiles in zip(TOPIC_METHODS, ((0, 0.5, 0.8), ()), strict=True):
            sweep = {"topics": topics, "n": (10, 20, 40), "t2_quantiles": quantiles}
            plan = Plan(method=method, setting=setting, sweep=sweep)
            other = None if setting == "test-only" else archive(rest)
            yield setting, method, evaluate(archive(test), SHIPPED, plan, None, other)


def setting_rows(documents):
    folds = assign_folds(documents, 5)
    test, rest = (
        [d for d, f in zip(documents, folds, strict=True) if (f == 4) == own] for own in (1, 0)
    )
    for setting, method, report in best_points(test, rest, (10, 50, 100)):
        yield f"`{setting}` | `{method}` | {figures(report)}"


def panel_rows(data, notes):
    panel = read(data / "labelled/panel.jsonl")
    texts = {document.fingerprint for document in panel}
    rest = [one for one in read(data / "open/setimes.jsonl") if one.fingerprint not in texts]
    notes |= {"panel_count": len(panel), "others": len(rest)}
    for setting, method, report in best_points(panel, rest, TOPICS):
        lenient, best = report.summary["lenient"], report.details["sweep"]["best"]
        notes["agreement"] = 100 * lenient["agreement"]
        original = ORIGINAL_F1[setting][TOPIC_METHODS.index(method)]
        kendall = f"{lenient['kendall']:.2f} ({lenient['kendall_documents']})"
        point = f"{best['topics']}, {best['n']}"
        cells = f"{point} | {percentages(lenient)} | {original} | {kendall}"
        yield f"`{setting}` | `{method}` | {cells}"


def read(path):
    return list(map(Document.model_validate_json, path.read_bytes().splitlines()))


def sweep_table(documents, method, axis, **values):
    plan = Plan(method=method, setting="test-only", sweep={"topics": TOPICS, **values})
    sweep = evaluate(archive(documents), SHIPPED, plan).details["sweep"]
    (DOCS / f"results-{axis}.svg").write_bytes(curve(sweep["points"], axis))
    rows = (f"{p['topics']} | {p['n']} | {p['t2']:g} | {percentages(p)}" for p in sweep["table"])
    return table("Topics | n | t2 | P | R | F1", rows)


def main(data):
    documents = read(data / "labelled/news.jsonl")
    notes, started = {"count": len(documents)}, time.perf_counter()
    quantiles = [step / 20 for step in range(20)]
    notes["single"] = sweep_table(documents, "single-topic", "t2", t2_quantiles=quantiles)
    notes["sweep_seconds"] = time.perf_counter() - started
    notes["multi"] = sweep_table(documents, "multi-topic", "n", n=(2, 5, 10, 20, 40))
    sizes = {"gibbs": None, "variational": None, "pmm": 60, "gmm": 60}
    rows = [
        row
        for engine, size in sizes.items()
        for row in engine_rows(engine, documents[:size], notes)
    ]
    for method in ("tfidf", "first-phrases"):
        report = evaluate(archive(documents), SHIPPED, Plan(method=method))
        rows.append(f"None | `{method}` | {len(documents)} | {figures(report)}")
    notes["engines"] = table(f"Engine | Method | Articles | {FIGURES}", rows)
    notes["settings"] = table(f"Setting | Method | {FIGURES}", setting_rows(documents))
    header = "Setting | Method | Topics, n | P | R | F1 | Original F1 | Kendall (articles)"
    notes["panel"] = table(header, panel_rows(data, notes))
    page = PAGE.read_text(encoding="utf-8").format(**notes)
    (DOCS / "results.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
