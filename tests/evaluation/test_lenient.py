import random

import pytest
from scipy.stats import somersd

from kljuc.documents.document import Document
from kljuc.evaluation.comparison import p_value
from kljuc.evaluation.lenient import kendall_distance
from kljuc.evaluation.matching import closeness
from kljuc.evaluation.scoring import lenient_summary, score_document

SHARES = (0, 5 / 8)
# Votes: porez 8, banka 6 (one as "središnja banka"), kamata 5, burza 1.
PANEL = [["porez", "banka", "kamata"]] * 5 + [
    ["porezi", "središnja banka"],
    ["porez"],
    ["porez", "burza"],
]


def scored(predicted, panel=PANEL, shares=SHARES):
    return score_document(Document(text="", annotations=panel), predicted, shares)


@pytest.mark.parametrize(
    ("predicted", "gold", "matches"),
    [
        ("ab", "ab", True),
        ("xyzab", "a", True),  # contains it
        ("a", "ab", True),  # shares 1, and half the mean length is 0.75
        ("a", "abc", False),  # shares 1, which is not more than 1
        ("ax", "ab", False),  # likewise
        ("abx", "abc", True),  # shares 2 against 1.5
    ],
)
def test_the_lenient_match(predicted, gold, matches):
    assert bool(closeness(tuple(predicted), tuple(gold))) == matches


def test_precision_counts_any_vote_and_recall_more_than_five():
    # Of 5 phrases, kamata, porez and burza match; the second porez gets no credit: P = 3/5.
    # Recall needs porez and banka, and has porez: R = 1/2.
    # In the system's order the votes are 5, 8, 1; of the 3 pairs, only (5, 8) is the wrong way.
    figures = scored(["kamata", "porez", "novi porez", "more", "burza"]).lenient
    assert (figures["P"], figures["R"], figures["kendall"]) == pytest.approx((3 / 5, 1 / 2, 1 / 3))


def test_both_shares_are_options():
    # Over half: porez, banka and kamata, so burza is wrong and kamata is needed.
    figures = scored(["kamata", "burza"], shares=(0.5, 0.5)).lenient
    assert (figures["P"], figures["R"]) == pytest.approx((1 / 2, 1 / 3))


def test_agreement_is_the_mean_f1_of_all_pairs():
    # Among the first five: 10 pairs of 1. Each of them with the sixth 4/5, the seventh 2/4 and
    # the eighth 2/5. Sixth with seventh 2/3, with eighth 2/4; seventh with eighth 2/3.
    total = 10 + 5 * (4 / 5 + 2 / 4 + 2 / 5) + 2 / 3 + 2 / 4 + 2 / 3
    assert scored([]).lenient["agreement"] == pytest.approx(total / 28)


def test_f1_comes_from_the_means_and_an_empty_recall_set_is_left_out():
    # P is the mean of 1 and 0. The second document has no phrase with 6 votes, so R = 1/2.
    split = [["more"]] * 4 + [["otok"]] * 4
    means = lenient_summary([scored(["porez"]), scored(["brod"], split)])
    assert (means["P"], means["R"], means["F1"], means["recall_documents"]) == (0.5, 0.5, 0.5, 1)


def test_one_labeller_has_no_kendall_distance():
    means = lenient_summary([scored(["a", "more"], [["more", "a"]])])
    assert (means["kendall"], means["kendall_reason"]) == (None, "one labeller gives no ranking")


@pytest.mark.parametrize("seed", range(10))
def test_kendall_agrees_with_scipy(seed):
    # Somers' D is Kendall's tau over the pairs that are not tied in its first argument.
    votes = random.Random(seed).choices(range(1, 9), k=12)
    assert kendall_distance(votes) == pytest.approx((1 + somersd(votes, range(12)).statistic) / 2)


def test_the_paired_test():
    # Of the 32 ways to sign five equal gaps, 2 give so large a total.
    assert p_value([1] * 5) == pytest.approx(2 / 32, abs=0.015)
    assert p_value([1, -1] * 5) == 1
