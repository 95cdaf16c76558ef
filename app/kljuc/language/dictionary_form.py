"""A phrase as an editor would type it, from its mentions in a text."""

from kljuc.language.alphabet import plain
from kljuc.language.grammar import Pos, tag_of
from kljuc.language.inflection import adjective, noun
from kljuc.language.lexicon import COMMON_NOUN
from kljuc.language.mentions import COUNT, END, OPENS, POS, SHAPE, START, VOTES
from kljuc.language.nominative import ADJECTIVE, KEPT
from kljuc.language.tagged import TaggedText, lemma_of, ordinary
from kljuc.language.tokens import Shape

_NAME_ENDINGS = ("", "a", "u", "om", "em", "ja", "ju", "jem")

# A form, whether its mentions show its capitals, how many they are, and their votes.
_Proposal = tuple[str, bool, int, int]


def dictionary_form(text: TaggedText, words: list[list[int]], length: int, known_name: bool) -> str:
    """Each mention proposes a form, and the best supported wins. `words` comes from
    `describe_mentions`, with `length` rows for each mention. `known_name` settles the capital of
    a phrase that only ever opens a sentence."""
    proposals = [
        _proposal(text, words[start : start + length], known_name)
        for start in range(0, len(words), length)
    ]
    for proposal in proposals:
        if proposal[0] != proposals[0][0]:
            return _elected(proposals, text.clean.text)
    return proposals[0][0]


def _elected(proposals: list[_Proposal], source: str) -> str:
    votes: dict[str, int] = {}
    spellings: dict[str, list[tuple[bool, str]]] = {}
    for form, informative, count, own_votes in proposals:
        key = plain(form.lower())
        votes[key] = votes.get(key, 0) + own_votes
        spellings.setdefault(key, []).extend([(informative, form)] * count)
    for shorter in list(votes):
        for longer in list(votes):
            written = spellings[shorter][0][1]
            if (
                written[0].isupper()
                and _only_adds_endings(longer, shorter)
                and _occurs(written, source)
            ):
                votes[shorter] += votes[longer]
    best = spellings[max(votes, key=votes.__getitem__)]
    accented = max((form for _, form in best), key=lambda form: len(form.encode()))
    informative = any(shown for rivals in spellings.values() for shown, _ in rivals)
    cased = [form for shown, form in best if shown] or [
        form for rivals in spellings.values() for shown, form in rivals if shown == informative
    ]
    return _with_capitals_of(max(cased, key=cased.count), accented)


def _only_adds_endings(longer: str, shorter: str) -> bool:
    """`Ryder Cupa` beside `Ryder Cup` is an inflection that the tagger missed."""
    pairs = zip(longer.split(" "), shorter.split(" "), strict=False)
    return longer != shorter and all(
        one.removeprefix(other) in _NAME_ENDINGS for one, other in pairs
    )


def _occurs(form: str, source: str) -> bool:
    return any(form + after in source for after in " ,.")


def _proposal(text: TaggedText, mention: list[list[int]], known_name: bool) -> _Proposal:
    source, forms = text.clean.text, []
    for start, end, shape, edit, kinds, pos, case, gender, number, change, _, _, _, _ in mention:
        form = ordinary(source[start:end], shape)
        if change != KEPT:
            lemma = lemma_of(form, shape, pos, text.edits[edit], kinds)
            tag = tag_of(pos, case, gender, number)
            form = (
                adjective(form, lemma, tag)
                if change == ADJECTIVE
                else noun(form, lemma, tag, shape, kinds)
            )
        forms.append(form)
    form, first = " ".join(forms), mention[0]
    surface = source[first[START] : first[END]]
    if first[OPENS] or surface != ordinary(surface, first[SHAPE]):
        return _usual_capitals(form, text, mention, known_name), False, first[COUNT], first[VOTES]
    return form, True, first[COUNT], first[VOTES]


def _usual_capitals(form: str, text: TaggedText, mention: list[list[int]], known_name: bool) -> str:
    start, end, shape, edit, kinds, pos = mention[0][: POS + 1]
    word = ordinary(text.clean.text[start:end], shape)
    named = lemma_of(word, shape, pos, text.edits[edit], kinds)[:1].isupper()
    unlisted = pos == Pos.NOUN and not kinds & COMMON_NOUN
    followed = pos == Pos.ADJ and len(mention) > 1 and mention[1][SHAPE] == Shape.CAPITAL
    capital = known_name or (shape != Shape.LOWER and (named or unlisted or followed))
    return (form[0].upper() if capital else form[0].lower()) + form[1:]


def _with_capitals_of(model: str, form: str) -> str:
    words = []
    for cased, word in zip(model.split(" "), form.split(" "), strict=False):
        if cased.lower() == word.lower():
            words.append(cased)
        else:
            words.append((word[0].upper() if cased[0].isupper() else word[0].lower()) + word[1:])
    return " ".join(words)
