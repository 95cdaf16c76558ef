"""Cross-validated quality of every method, beside YAKE, as Markdown tables.

    python -m benchmarks.quality DATA SCORER [--only shipped,archive,...]

DATA is the folder that `make model` takes. SCORER is a script with `key` and `present_gold`,
which match phrases by a stemmer that owes nothing to Ključ's own tagger.
"""

import argparse
import runpy
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

import kljuc
from kljuc.evaluation.folds import assign_folds
from kljuc.evaluation.strict import estimate, strict_measures, summarise
from kljuc.keyphrases.features.declaration import Why
from kljuc.keyphrases.features.table import names_for
from kljuc.model_building.model import examples, general_bundle, open_background
from kljuc.model_building.sources import labelled_sets, open_documents
from kljuc.taggers.crf.tagger import shipped_tagger

FOLDS = 5
LDA = names_for(Why.TOPICS)


class Study:
    def __init__(self, data, scorer):
        self.key, self.present_gold = scorer["key"], scorer["present_gold"]
        self.sets = labelled_sets(data)
        self.documents = [document for documents in self.sets.values() for document in documents]
        self.set_of = {id(d): name for name, documents in self.sets.items() for d in documents}
        folds = assign_folds(self.documents, FOLDS)
        self.fold_of = dict(zip(map(id, self.documents), folds, strict=True))
        self.background = open_background(open_documents(data), shipped_tagger())
        self.taught = examples(self.sets, self.background, shipped_tagger())

    def fit(self, keep, without=()):
        taught = [(document, own) for document, own in self.taught if keep(document)]
        return general_bundle(self.background, taught, without)

    def general(self, fold, without=()):
        return self.fit(lambda document: self.fold_of[id(document)] != fold, without)

    def cross_validate(self, train, documents, **options):
        """Pairs of a document and its (phrase, score) list, from a model that has not seen it."""
        for fold in range(FOLDS):
            own = [document for document in documents if self.fold_of[id(document)] == fold]
            yield from predict(train(fold), own, **options)

    def gold(self, document):
        return self.present_gold(document.model_dump())

    def measure(self, predictions):
        by_set = defaultdict(list)
        for document, found in predictions:
            if gold := self.gold(document):
                keys = [self.key(phrase) for phrase, _ in found]
                by_set[self.set_of[id(document)]].append(strict_measures(keys, gold))
        return {name: by_set[name] for name in self.sets if name in by_set}

    def report(self, label, predictions):
        measured = self.measure(predictions)
        for name, rows in measured.items():
            figures = summarise(rows)
            cells = [f"{100 * figures[m].mean:.1f}" for m in ("F1@10", "R@10", "MAP", "nDCG")]
            print(f"| {label} | {name} | {interval(figures['F1@5'])} | {' | '.join(cells)} |")
        return measured

    def report_gain(self, label, better, worse):
        for name in worse:
            pairs = zip(better[name], worse[name], strict=True)
            gain = estimate([one["F1@5"] - other["F1@5"] for one, other in pairs])
            print(f"| {label} | {name} | {interval(gain)} | | | | |")

    def report_scores(self, predictions):
        judged = [(gold, found) for document, found in predictions if (gold := self.gold(document))]
        rows = [(score, self.key(text) in gold) for gold, found in judged for text, score in found]
        scores, right = np.array(rows).T
        print("\n| Score from | Mean score | Chosen by editors | Precision | Recall | Phrases |")
        for low, high in pairwise((0, 0.1, 0.2, 0.3, 0.5, 0.7, 2)):
            band, above = (low <= scores) & (scores < high), low <= scores
            recall = right[above].sum() / sum(len(gold) for gold, _ in judged)
            shares = (scores[band].mean(), right[band].mean(), right[above].mean(), recall)
            cells = " | ".join(f"{share:.2f}" for share in shares)
            print(f"| {low} | {cells} | {above.sum() / len(judged):.1f} |")


def predict(bundle, documents, **options):
    extractor = kljuc.load(bundle)
    for document in documents:
        found = extractor.extract(document.text, title=document.title, **options).keyphrases
        yield document, [(keyphrase.phrase, keyphrase.score) for keyphrase in found]


def interval(figure):
    return f"{100 * figure.mean:.1f} ({100 * figure.low:.1f} to {100 * figure.high:.1f})"


def shipped(study):
    predictions = list(study.cross_validate(study.general, study.documents))
    whole = study.report("`ranker`", predictions)
    without = study.cross_validate(lambda fold: study.general(fold, LDA), study.documents)
    study.report_gain("Gain from LDA", whole, study.measure(without))
    study.report_scores(predictions)


def baselines(study):
    import yake

    for method in ("tfidf", "first-phrases", "single-topic", "multi-topic"):
        study.report(f"`{method}`", predict(None, study.documents, method=method))
    find = yake.KeywordExtractor(lan="hr", n=2, top=10).extract_keywords
    study.report("YAKE", ((d, find(f"{d.title}\n{d.text}")) for d in study.documents))


def archive(study):
    news = study.sets["news"]
    bases = [study.general(fold) for fold in range(FOLDS)]

    def train(fold, fields=None):
        rows = [d.model_dump(include=fields) for d in news if study.fold_of[id(d)] != fold]
        return kljuc.train(rows, base=bases[fold])

    untagged = study.cross_validate(lambda fold: train(fold, {"title", "text"}), news)
    study.report("`ranker`, untagged archive", untagged)
    study.report("`ranker`, tagged archive", study.cross_validate(train, news))


def transfer(study):
    for source, target in (("news", "theses"), ("theses", "news")):
        bundle = study.fit(lambda document, name=source: study.set_of[id(document)] == name)
        study.report(f"`ranker`, fitted on {source} alone", predict(bundle, study.sets[target]))


PARTS = {part.__name__: part for part in (baselines, transfer, archive, shipped)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer")
    parser.add_argument("--only", default=",".join(PARTS))
    arguments = parser.parse_args()
    study = Study(arguments.data, runpy.run_path(arguments.scorer))
    print("| Method | Set | F1@5 (95% interval) | F1@10 | R@10 | MAP | nDCG |")
    for name in arguments.only.split(","):
        PARTS[name](study)
