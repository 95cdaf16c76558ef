"""A phrase as an editor would type it, from its mentions in a text.

Each mention proposes its nominative and votes for it, so one tagging error seldom decides.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kljuc.croatian.grammar import OBLIQUE_CASES, Case, Pos
from kljuc.croatian.lexicon import COMMON_NOUN
from kljuc.croatian.nominative import case_ending, find_head, to_nominative
from kljuc.croatian.spans import Context, Span, Word
from kljuc.croatian.word_lists import read_words
from kljuc.text.alphabet import plain
from kljuc.text.tokenizer import Shape

_NAME_ENDINGS = frozenset(["", *read_words("name_endings.txt")])


class _Proposal(NamedTuple):
    form: str
    shows_case: bool  # its capitals are the phrase's, and not a sentence's or a headline's
    mention: Span
    head: Word
    times: int


def dictionary_form(
    mentions: Sequence[tuple[Span, int]], source: str = "", known_name: bool = False
) -> str:
    """The best supported form. Each mention comes with the number of times that it occurs in the
    text `source`. `known_name` settles the capital of a phrase that only ever opens a sentence."""
    if len(mentions) == 1:
        return _propose(*mentions[0], known_name).form
    proposals = [_propose(mention, times, known_name) for mention, times in mentions]
    for proposal in proposals:
        if proposal.form != proposals[0].form:
            return _elect(proposals, source)
    return proposals[0].form


def as_listed(keyword: str, form: str) -> str:
    """An author's keyword, with the capitals that its dictionary `form` has from the text."""
    words = keyword.lower() if keyword.isupper() else keyword
    return _with_capitals_of(form, words) if words.count(" ") == form.count(" ") else form


def _propose(mention: Span, times: int, known_name: bool) -> _Proposal:
    head, first = find_head(mention), mention.words[0]
    form = " ".join(to_nominative(mention, head))
    opens = mention.context == Context.SENTENCE_START and first.shape == Shape.CAPITAL
    shows_case = not (opens or first.in_capitals)
    if not shows_case:
        form = _with_initial(form, capital=known_name or _looks_like_a_name(mention))
    return _Proposal(form, shows_case, mention, mention.words[head], times)


def _looks_like_a_name(mention: Span) -> bool:
    first, *rest = mention.words
    unlisted = first.pos == Pos.NOUN and not first.has(COMMON_NOUN)
    before_name = first.pos == Pos.ADJ and bool(rest) and rest[0].shape == Shape.CAPITAL
    return first.shape != Shape.LOWER and (first.lemma[:1].isupper() or unlisted or before_name)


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


def _elect(proposals: list[_Proposal], source: str) -> str:
    """Forms that differ only in capitals and diacritics pool their votes."""
    alike: dict[str, list[_Proposal]] = {}
    votes: dict[str, int] = {}
    for proposal in proposals:
        key = plain(proposal.form.lower())
        alike.setdefault(key, []).append(proposal)
        weight = _vote_weight(proposal.head, proposal.mention.context)
        votes[key] = votes.get(key, 0) + proposal.times * weight
    for shorter, (proposal, *_) in alike.items():
        for longer in alike if proposal.form[0].isupper() else ():
            if _only_adds_endings(longer, shorter) and _occurs(proposal.form, source):
                votes[shorter] += votes[longer]
    winners = alike[max(votes, key=votes.__getitem__)]
    accented = max((proposal.form for proposal in winners), key=lambda form: len(form.encode()))
    everyone = [proposal for group in alike.values() for proposal in group]
    return _with_capitals_of(_usual_case(winners, everyone), accented)


def _usual_case(winners: list[_Proposal], everyone: list[_Proposal]) -> str:
    """The commonest form among the mentions that show the phrase's capitals, if any do."""
    witnesses = (
        [proposal for proposal in winners if proposal.shows_case]
        or [proposal for proposal in everyone if proposal.shows_case]
        or everyone
    )
    times: dict[str, int] = {}
    for proposal in witnesses:
        times[proposal.form] = times.get(proposal.form, 0) + proposal.times
    return max(times, key=times.__getitem__)


def _only_adds_endings(longer: str, shorter: str) -> bool:
    """Whether one form is the other with a case ending that the tagger missed, as `Ryder Cupa`
    is `Ryder Cup`."""
    pairs = zip(longer.split(" "), shorter.split(" "), strict=False)
    return longer != shorter and all(
        one.removeprefix(other) in _NAME_ENDINGS for one, other in pairs
    )


def _occurs(form: str, source: str) -> bool:
    return any(form + after in source for after in " ,.")


def _with_capitals_of(model: str, form: str) -> str:
    pairs = zip(model.split(" "), form.split(" "), strict=False)
    return " ".join(
        cased if cased.lower() == word.lower() else _with_initial(word, capital=cased[0].isupper())
        for cased, word in pairs
    )


def _with_initial(form: str, *, capital: bool) -> str:
    return (form[0].upper() if capital else form[0].lower()) + form[1:]
