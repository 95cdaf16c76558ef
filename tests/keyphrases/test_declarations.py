"""Features, methods, engines and taggers are each declared once."""

import subprocess
from importlib import import_module

import numpy as np
import pytest
from tests.samples import ARTICLE, TITLE
from tests.servers import KLJUC

from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.features.table import NAMES, feature_table
from kljuc.keyphrases.methods import METHODS, MethodSpec
from kljuc.support.resources import resolve
from kljuc.taggers import TAGGERS
from kljuc.topics.engines import ENGINES


def features_of(extractor, phrase, text, title):
    analysis = analyse(extractor.tagger.tag(text, title))
    table = feature_table(analysis, extractor.model.topics, extractor.model.phrases)
    candidates = analysis.candidates
    for row, first in zip(table, candidates.bounds, strict=False):
        tokens = range(candidates.start[first], candidates.end[first])
        if " ".join(map(analysis.text.word, tokens)) == phrase:
            return dict(zip(NAMES, row.tolist(), strict=True))
    raise LookupError(phrase)


def test_each_kind_of_feature_lands_in_the_column_of_its_name(extractor):
    values = features_of(extractor, "cijene goriva", ARTICLE, TITLE)
    expected = {
        "count": np.log(4),
        "in_title": 1,
        "two_words": 1,
        "one_word": 0,
        "ever_chosen": 0,
        "after_preposition": 1 / 4,
        "min_letters": 6,
        "max_letters": 6,
        "mean_word_count": np.log(4),
    }
    assert {name: values[name] for name in expected} == pytest.approx(expected)
    values = features_of(extractor, "državni proračun", ARTICLE, TITLE)
    assert [values[f"{way}_letters"] for way in ("min", "mean", "max")] == [7, 7.5, 8]


def test_deduplication_is_a_property_of_the_method(phrases, monkeypatch):
    text = "Sindikati traže veće plaće. O većim plaćama se šuti."
    assert {"plaće", "veće plaće"} <= set(phrases(text, method="tfidf"))
    monkeypatch.setitem(METHODS, "tfidf", MethodSpec("", METHODS["tfidf"].function))
    assert len({"plaće", "veće plaće"} & set(phrases(text, method="tfidf"))) == 1


def test_every_declaration_leads_to_its_code():
    for method in METHODS.values():
        assert callable(resolve(f"kljuc.keyphrases.methods.{method.function}"))
    for engine in ENGINES:
        assert callable(import_module(f"kljuc.topics.engines.{engine}").train)
    for tagger in TAGGERS.values():
        assert callable(resolve(tagger.factory))


def test_the_command_line_lists_what_is_declared():
    printed = subprocess.check_output([*KLJUC, "evaluate", "--help"], text=True)
    assert all(name in "".join(printed.split()) for name in (*METHODS, *ENGINES, *TAGGERS))
