"""A concept as an editor would type it, from its mentions in a text. Names are left to `names/`.

Each mention proposes its nominative and votes for it, so one tagging error seldom decides.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kljuc.croatian.grammar import NOUNS, OBLIQUE_CASES, Case, Number, Pos
from kljuc.croatian.lexicon import COMMON_NOUN
from kljuc.croatian.nominative import case_ending, find_head, to_nominative
from kljuc.croatian.spans import Context, Span, Word
from kljuc.text.alphabet import folded, with_initial
from kljuc.text.tokenizer import Shape

_SMALL_INITIAL = 4  # votes


class _Proposal(NamedTuple):
    form: str
    shows_case: bool  # its capitals are the phrase's, and not a sentence's or a headline's
    mention: Span
    head: int
    times: int


class DictionaryForm(NamedTuple):
    phrase: str
    singular: str  # the same for `burza` (stock exchange) and `burze`, but for its capitals


def dictionary_form(
    mentions: Sequence[tuple[Span, int]], known_name: bool = False
) -> DictionaryForm:
    """The best supported form. Each mention comes with the number of times that it occurs.
    `known_name` settles the capital of a phrase that only ever opens a sentence."""
    proposals = [_propose(mention, times, known_name) for mention, times in mentions]
    unanimous = len({proposal.form for proposal in proposals}) == 1
    form, (_, _, mention, head, _) = (
        (proposals[0].form, proposals[0]) if unanimous else _elect(proposals)
    )
    if mention.words[head].number != Number.PLUR:
        return DictionaryForm(form, form)
    return DictionaryForm(form, mention.spelled(to_nominative(mention, head, singular=True)))


def as_listed(keyword: str, form: str) -> str:
    """An author's keyword, with the capitals that its dictionary `form` has from the text."""
    words = keyword.lower() if keyword.isupper() else keyword
    return _with_capitals_of(form, words) if words.count(" ") == form.count(" ") else form


def _propose(mention: Span, times: int, known_name: bool) -> _Proposal:
    head, first = find_head(mention), mention.words[0]
    form = mention.spelled(to_nominative(mention, head))
    opens = mention.context == Context.SENTENCE_START and first.shape == Shape.CAPITAL
    shows_case = not (opens or first.in_capitals)
    # A menu or a heading that runs into the text leaves a capital on a common word.
    lone_capital = first.shape == Shape.CAPITAL and all(
        word.shape == Shape.LOWER for word in mention.words[1:]
    )
    if lone_capital or not shows_case:
        form = with_initial(form, capital=known_name or _looks_like_a_name(mention))
    return _Proposal(form, shows_case, mention, head, times)


def _looks_like_a_name(mention: Span) -> bool:
    first, *rest = mention.words
    if first.pos in NOUNS:
        return first.shape != Shape.LOWER and not first.has(COMMON_NOUN)
    before_name = first.pos == Pos.ADJ and bool(rest) and rest[0].shape == Shape.CAPITAL
    return first.shape != Shape.LOWER and (first.lemma[:1].isupper() or before_name)


def _vote_weight(head: Word, context: Context) -> int:
    """How far a mention's form can be trusted, from 1 to 5."""
    if context == Context.AFTER_NUMERAL:
        return 1  # its number is the numeral's doing
    oblique = context == Context.AFTER_PREPOSITION or head.case in OBLIQUE_CASES
    if oblique and head.is_lemma and case_ending(head):
        return 1  # it has an ending that the tagger did not see
    if head.case == Case.NOM:
        return 5 if head.is_lemma else 4
    return 1 if head.case == Case.GEN and head.ends_with("a") else 3  # `-a` fits either number


def _elect(proposals: list[_Proposal]) -> tuple[str, _Proposal]:
    """The form, and a proposal of it. Forms that differ only in capitals and diacritics pool their
    votes."""
    alike: dict[str, list[_Proposal]] = {}
    votes: dict[str, int] = {}
    for proposal in proposals:
        key = folded(proposal.form)
        alike.setdefault(key, []).append(proposal)
        weight = _vote_weight(proposal.mention.words[proposal.head], proposal.mention.context)
        votes[key] = votes.get(key, 0) + proposal.times * weight
    winners = alike[max(votes, key=votes.__getitem__)]
    accented = max(winners, key=lambda proposal: len(proposal.form.encode()))
    return _with_capitals_of(_usual_case(winners, proposals), accented.form), accented


def _usual_case(winners: list[_Proposal], everyone: list[_Proposal]) -> str:
    """The commonest form among the mentions that show the phrase's capitals, if any do. Since it is
    no name, a small initial counts for more."""
    witnesses = (
        [proposal for proposal in winners if proposal.shows_case]
        or [proposal for proposal in everyone if proposal.shows_case]
        or everyone
    )
    times: dict[str, int] = {}
    for proposal in witnesses:
        weight = _SMALL_INITIAL if proposal.form[0].islower() else 1
        times[proposal.form] = times.get(proposal.form, 0) + weight * proposal.times
    return max(times, key=times.__getitem__)


def _with_capitals_of(model: str, form: str) -> str:
    pairs = zip(model.split(" "), form.split(" "), strict=False)
    return " ".join(
        cased if cased.lower() == word.lower() else with_initial(word, capital=cased[0].isupper())
        for cased, word in pairs
    )
