"""When two phrases count as the same."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kljuc.croatian.stems import stems
from kljuc.documents.document import Document
from kljuc.taggers.crf.tagger import shipped_tagger
from kljuc.text.tokenizer import Shape

Lemmas = tuple[Hashable, ...]

_SYMBOLS = frozenset("+#%$€£°")


@lru_cache(maxsize=100_000)
def lemmas_of(phrase: str) -> Lemmas:
    """Always by the built-in tagger, so that runs with different taggers can be compared.
    Punctuation does not count, but a symbol does: `C++` is not `C#`."""
    text = shipped_tagger().tag(" ".join(phrase.lower().split()), extent="lines")
    keys = stems(text.tokens, text.spelling, text.morphology)
    symbols = [mark for mark in phrase if mark in _SYMBOLS]
    return (*keys[text.tokens.shape != Shape.MARK].tolist(), *symbols)


def gold_tags(document: Document) -> tuple[str, ...]:
    """What at least half of the labellers chose in any inflection, as most of them spelled it."""
    if not document.panel[1:]:
        return tuple(dict.fromkeys(document.panel[0]))
    votes: dict[Lemmas, dict[int, str]] = {}
    for labeller, chosen in enumerate(document.panel):
        for tag in chosen:
            votes.setdefault(lemmas_of(tag), {}).setdefault(labeller, tag)
    carried = (own.values() for own in votes.values() if 2 * len(own) >= len(document.panel))
    return tuple(Counter(spellings).most_common(1)[0][0] for spellings in carried)


def closeness(predicted: Lemmas, gold: Lemmas) -> float:
    """The lenient match: above 0 if the phrases are equal, if the predicted one contains the
    gold one, or if they share more words than half their mean length."""
    if set(gold).isdisjoint(predicted):
        return 0
    share = 2 * (Counter(predicted) & Counter(gold)).total() / (len(predicted) + len(gold))
    contains = any(predicted[at : at + len(gold)] == gold for at in range(len(predicted)))
    return share + (predicted == gold) if contains or share > 0.5 else 0


@dataclass
class Gold:
    """One phrase as the labellers worded it."""

    variants: list[Lemmas]
    labellers: set[int]


def group_votes(panel: Sequence[Sequence[Lemmas]]) -> list[Gold]:
    """Two phrases of one labeller are never grouped, since that labeller meant two things."""
    groups: list[Gold] = []
    for labeller, listed in enumerate(panel):
        phrases = [phrase for phrase in dict.fromkeys(listed) if phrase]
        paired = pair(phrases, groups, either_way=True)
        for place, phrase in enumerate(phrases):
            if place in paired:
                groups[paired[place]].variants.append(phrase)
                groups[paired[place]].labellers.add(labeller)
            else:
                groups.append(Gold([phrase], {labeller}))
    return groups


def pair(
    phrases: Sequence[Lemmas], groups: Sequence[Gold], *, either_way: bool = False
) -> dict[int, int]:
    """From a phrase's place to its gold phrase's. The closest pairs are made first, and each
    gold phrase is credited once."""
    scored = [
        (-score, place, row)
        for row, group in enumerate(groups)
        for variant in group.variants
        for place, phrase in enumerate(phrases)
        if (score := closeness(phrase, variant) or (either_way and closeness(variant, phrase)))
    ]
    paired: dict[int, int] = {}
    for _, place, row in sorted(scored):
        if place not in paired and row not in paired.values():
            paired[place] = row
    return paired
