"""The lenient measures of one document, for a panel of labellers."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from kljuc.evaluation.matching import Gold, Lemmas, pair

ANY_VOTE, OVER_FIVE_OF_EIGHT = 0.0, 5 / 8


def lenient_measures(
    predicted: Sequence[Lemmas],
    groups: Sequence[Gold],
    labellers: int,
    precision_share: float = ANY_VOTE,
    recall_share: float = OVER_FIVE_OF_EIGHT,
) -> dict[str, float | None]:
    """Each of P and R is measured against the phrases that more than its share of the labellers
    chose. A measure that is not defined for the document is None."""
    accepted, required = (
        [group for group in groups if len(group.labellers) > share * labellers]
        for share in (precision_share, recall_share)
    )
    paired = pair(predicted, accepted)
    votes = [len(accepted[paired[place]].labellers) for place in sorted(paired)]
    return {
        "P": len(paired) / len(predicted) if predicted else 0,
        "R": len(pair(predicted, required)) / len(required) if required else None,
        "kendall": kendall_distance(votes),
        "agreement": agreement(groups, labellers),
    }


def kendall_distance(votes: Sequence[int]) -> float | None:
    """`votes` are those of the matched phrases, in the system's order. Of the pairs not tied in
    votes, the share that the system orders the other way; 0 is best."""
    wrong = [earlier < later for earlier, later in combinations(votes, 2) if earlier != later]
    return fmean(wrong) if wrong else None


def agreement(groups: Sequence[Gold], labellers: int) -> float | None:
    """The mean F1 of one labeller against another."""
    chosen = [
        {row for row, group in enumerate(groups) if labeller in group.labellers}
        for labeller in range(labellers)
    ]
    pairs = [(one, other) for one, other in combinations(chosen, 2) if one or other]
    return fmean(2 * len(a & b) / (len(a) + len(b)) for a, b in pairs) if pairs else None


def harmonic_mean(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0
