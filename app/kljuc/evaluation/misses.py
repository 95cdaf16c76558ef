"""Why a gold phrase was missed."""

from collections.abc import Sequence
from typing import Literal

from kljuc.evaluation.matching import closeness, lemmas_of
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.terms import Terms

Cause = Literal["absent from the text", "no candidate", "wrong boundary", "ranked too low"]


def classify_misses(
    analysis: Analysis, gold: Sequence[str], listed: Sequence[str]
) -> dict[str, Cause]:
    predicted, candidates = list(map(lemmas_of, listed)), analysis.candidates
    causes: dict[str, Cause] = {}
    for phrase in gold:
        if lemmas_of(phrase) in predicted:
            continue
        matches = Terms([phrase]).find(analysis.text, analysis.features.stem)
        if not len(matches.term):
            causes[phrase] = "absent from the text"
        elif any(closeness(other, lemmas_of(phrase)) for other in predicted):
            causes[phrase] = "wrong boundary"
        else:
            causes[phrase] = "ranked too low" if matches.among(candidates).any() else "no candidate"
    return causes
