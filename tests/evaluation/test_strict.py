from math import log2

import pytest
from tests.samples import ARTICLE

from kljuc.documents.document import Document
from kljuc.evaluation.folds import assign_folds
from kljuc.evaluation.matching import gold_tags
from kljuc.evaluation.scoring import score_document
from kljuc.evaluation.strict import estimate, strict_measures


def test_the_measures_of_a_worked_example():
    # Hits are at places 1, 4 and 6; the second "a" only uses up a place. There are 4 gold phrases.
    assert strict_measures(list("axabyc"), set("abcd")) == pytest.approx(
        {
            "P@5": 2 / 5, "R@5": 2 / 4, "F1@5": 4 / 9,
            "P@10": 3 / 10, "R@10": 3 / 4, "F1@10": 6 / 14,
            "MAP": (1 / 1 + 2 / 4 + 3 / 6) / 4,
            "nDCG": (1 + 1 / log2(5) + 1 / log2(7)) / (1 + 1 / log2(3) + 1 / 2 + 1 / log2(5)),
        }
    )  # fmt: skip


def test_the_interval_is_about_two_standard_errors_wide():
    figure = estimate([0, 1] * 200)  # the standard error is 0.5 / 20
    assert (figure.low, figure.mean, figure.high) == pytest.approx((0.451, 0.5, 0.549), abs=0.008)


def test_near_copies_and_namesakes_share_a_fold():
    texts = [ARTICLE, "Jedan tekst.", "Drugi tekst.", ARTICLE + " Dodatak.", "Sažetak."]
    documents = [Document(id=name, text=text) for name, text in zip("abcdb", texts, strict=True)]
    assert assign_folds(documents, 3) == [0, 1, 2, 0, 1]


def hits(predicted, **labels):
    return score_document(Document(text="", **labels), predicted, (0, 0)).hits


def test_votes_for_a_phrase_count_in_any_inflection():
    panel = [["porez", "plin"], ["porezi"], ["Porez", "porez"]]
    assert gold_tags(Document(text="", annotations=panel)) == ("porez",)
    assert hits(["plin", "porezi"], annotations=panel) == ["porezi"]


def test_a_symbol_tells_phrases_apart_and_punctuation_does_not():
    predicted = ["C#", "C", "c++", "Možemo", "Disney"]
    assert hits(predicted, keyphrases=["C++", "„Možemo!”", "Disney+"]) == ["c++", "Možemo"]
