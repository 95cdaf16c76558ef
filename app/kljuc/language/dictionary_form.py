"""A phrase as an editor would type it, from its mentions in a text."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from kljuc.arrays.hashing import word_keys
from kljuc.arrays.kernel import Ints, inner, kernel
from kljuc.language.alphabet import plain
from kljuc.language.grammar import Case, Gender, Number, Pos, Tag, tag_of
from kljuc.language.inflection import adjective, plural_noun
from kljuc.language.lexicon import COMMON_NOUN, Kind
from kljuc.language.lines import Break
from kljuc.language.tagged import TaggedText, Words, lemma_of, ordinary
from kljuc.language.tokens import Shape, Tokens

Span = tuple[int, int]  # a first token, and the token after the last

_AMOUNTS = tuple(word_keys(["tisuca", "milijun", "milijarda"]).tolist())
_OPENERS = tuple(map(ord, "\"'„“”»«(-–—:"))
_COLON = ord(":")
_PLAIN, _OPENING, _COUNTED, _GOVERNED = range(4)
_MENTIONS_READ = 12
_NOUNS = (Pos.NOUN, Pos.PROPN, Pos.X)
# A name after one of these is in apposition: `grada Zagreba` is `grad Zagreb`.
_CLASSIFIERS = frozenset(
    "grad republika općina otok rijeka selo planina jezero hotel luka država zemlja virus".split()
)


class _Word(NamedTuple):
    text: str
    lemma: str
    tag: Tag
    shape: int
    kinds: int
    bare: bool  # written as its lemma is

    @property
    def named(self) -> bool:
        return self.tag.pos != Pos.NOUN or self.shape in (Shape.UPPER, Shape.MIXED)


def dictionary_form(text: TaggedText, mentions: Sequence[Span], *, known_name: bool) -> str:
    """Each mention proposes a form, and the best supported wins. `known_name` settles the
    capital of a phrase that only ever opens a sentence."""
    read = mentions[:_MENTIONS_READ]
    rows = _describe(text.tokens, text.words, text.spelling.letters, np.array(read)).tolist()
    source = text.clean.text
    alike = Counter(
        tuple((source[row[0] : row[1]], *row[2:]) for row in mention) for mention in rows
    )
    votes: Counter[str] = Counter()
    spellings: dict[str, list[tuple[bool, str]]] = {}
    for mention, count in alike.items():
        form, informative, weight = _proposal(text, mention, known_name)
        if len(alike) == 1:
            return form
        key = plain(form.lower())
        votes[key] += count * weight
        spellings.setdefault(key, []).extend([(informative, form)] * count)
    best = spellings[max(votes, key=votes.__getitem__)]
    accented = max((form for _, form in best), key=lambda form: len(form.encode()))
    informative = any(shown for rivals in spellings.values() for shown, _ in rivals)
    cased = [form for shown, form in best if shown] or [
        form for rivals in spellings.values() for shown, form in rivals if shown == informative
    ]
    return _with_capitals_of(max(cased, key=cased.count), accented)


@inner
def _setting(tokens: Tokens, words: Words, letters: Ints, token: int) -> int:
    """What stands before a mention."""
    if tokens.before[token] == Break.NONE:
        if words.pos[token - 1] == Pos.NUM or words.lemma[token - 1] in _AMOUNTS:
            return _COUNTED
        if words.pos[token - 1] == Pos.ADP:
            return _GOVERNED
    while tokens.before[token] == Break.NONE and letters[tokens.start[token - 1]] in _OPENERS:
        token -= 1
        if letters[tokens.start[token]] == _COLON:
            return _OPENING
    return _PLAIN if tokens.before[token] == Break.NONE else _OPENING


@kernel
def _describe(tokens: Tokens, words: Words, letters: Ints, spans: Ints) -> Ints:
    """Mention × token × property, since Python reads lists far faster than arrays."""
    table = np.empty((len(spans), spans[0, 1] - spans[0, 0], 10), np.int64)
    for mention, start in enumerate(spans[:, 0]):
        setting = _setting(tokens, words, letters, start)
        for place in range(table.shape[1]):
            at, row = start + place, table[mention, place]
            row[0], row[1], row[2], row[3] = (
                tokens.start[at],
                tokens.end[at],
                setting,
                tokens.shape[at],
            )
            row[4], row[5], row[6], row[7] = (
                words.edit[at],
                words.kinds[at],
                words.pos[at],
                words.case[at],
            )
            row[8], row[9] = words.gender[at], words.number[at]
    return table


def _proposal(
    text: TaggedText, mention: Sequence[tuple[Any, ...]], known_name: bool
) -> tuple[str, bool, int]:
    """One mention's form, whether the mention shows its capitals, and the weight of its vote."""
    words = []
    for surface, _, shape, edit, kinds, *tag in mention:
        word = ordinary(surface, shape)
        lemma = lemma_of(word, shape, tag[0], text.edits[edit], kinds)
        words.append(_Word(word, lemma, tag_of(*tag), shape, kinds, word.lower() == lemma.lower()))
    (surface, setting, shape, *_), head = mention[0], _head(words)
    if (
        setting == _COUNTED
        and words[head].tag.case == Case.GEN
        and words[head].lemma[-1] not in "ei"
    ):
        words[head] = words[head]._replace(tag=words[head].tag._replace(number=Number.SING))
    form = " ".join(_nominative(words, head))
    if surface != words[0].text or (setting == _OPENING and shape == Shape.CAPITAL):
        informative, form = False, _usual_capitals(form, words, known_name)
    else:
        informative = True
    weight = 1 if setting == _COUNTED else _weight(words[head], governed=setting == _GOVERNED)
    return form, informative, weight


def _head(words: list[_Word]) -> int:
    """The first noun that is not an undeclined attribute, as in `5G mreža` or `New York`."""
    for place, (word, following) in enumerate(pairwise(words)):
        if word.tag.pos in _NOUNS:
            if not word.bare or following.tag.pos not in _NOUNS:
                return place
            foreign = word.kinds & Kind.ENGLISH and not word.kinds & Kind.STANDARD
            governs = word.tag.case in (Case.NOM, Case.ACC) and following.tag.case == Case.GEN
            plural = word.tag.number == Number.PLUR or word.tag.gender == Gender.FEM
            # A feminine noun would have declined, were it not in the nominative.
            feminine = word.kinds & Kind.FEM and word.kinds & Kind.STANDARD and word.text[-1] == "a"
            if (governs and feminine) or (not word.named and not foreign and (governs or plural)):
                return place
    return len(words) - 1


def _nominative(words: list[_Word], head: int) -> list[str]:
    forms = [word.text for word in words]
    tag = words[head].tag
    if tag.case == Case.NOM and (words[head].bare or tag.number == Number.PLUR):
        return forms
    forms[head] = _noun(words[head])
    for place, word in enumerate(words[:head]):
        if word.tag.pos == Pos.ADJ and word.shape != Shape.ORDINAL and tag.gender:
            forms[place] = adjective(word.text, word.lemma, tag.gender, tag.number)
    for place in range(head + 1, len(words)):
        joined = words[place - 1].tag.pos == Pos.CCONJ
        if words[place].tag.pos == Pos.CCONJ:
            continue
        if not (words[place].tag.pos in _NOUNS and (joined or _apposed(words[head], words[place]))):
            break
        undeclined = tag.gender == Gender.FEM and not words[place].lemma.endswith("a")
        if not (undeclined and words[head].kinds & Kind.GIVEN and not joined):
            forms[place] = _noun(words[place])
    return forms


def _noun(word: _Word) -> str:
    if word.shape in (Shape.UPPER, Shape.MIXED):
        return word.lemma
    if word.tag.number == Number.PLUR and word.lemma != "dijete":
        fleeting = bool(word.kinds & Kind.FLEETING)
        return plural_noun(word.text, word.lemma, word.tag, fleeting=fleeting)
    if word.lemma in ("dijete", "brat") and word.text[3:4] in ("c", "ć"):
        return word.text[:4] + "a"  # `djeca` and `braća` are singular in form alone
    capital = word.text[0].isupper()
    return word.lemma[0].upper() + word.lemma[1:] if capital else word.lemma


def _apposed(head: _Word, word: _Word) -> bool:
    """Whether a noun names the head and declines with it, or depends on it and keeps its case."""
    if head.tag.pos != Pos.NOUN and word.shape == Shape.CAPITAL and word.tag.pos != Pos.NOUN:
        return not (word.tag.case == Case.GEN != head.tag.case and word.kinds & Kind.PLACE)
    if head.tag.case != word.tag.case:
        return False
    if head.tag.case != Case.GEN:
        return True
    person = word.kinds & (Kind.GIVEN | Kind.SURNAME) and not word.kinds & Kind.PLACE
    return word.tag.pos == Pos.PROPN and bool(
        head.lemma.lower() in _CLASSIFIERS or (person and head.shape == Shape.LOWER)
    )


def _weight(head: _Word, *, governed: bool) -> int:
    """A nominative needs no guess, and a genitive in `-a` may be of either number."""
    if (
        head.bare
        and head.text.endswith(("a", "u", "om"))
        and (governed or head.tag.case > Case.NOM)
    ):
        return 1  # an ending that the tagger did not see
    if head.tag.case == Case.NOM:
        return 5 if head.bare else 4
    return 1 if head.tag.case == Case.GEN and head.text.endswith("a") else 3


def _usual_capitals(form: str, words: list[_Word], known_name: bool) -> str:
    first = words[0]
    ordinary = first.tag.pos != Pos.NOUN or first.kinds & COMMON_NOUN
    named = first.tag.pos in (Pos.PROPN, Pos.X) or not ordinary or first.lemma[0].isupper()
    followed = first.tag.pos == Pos.ADJ and words[1:] and words[1].shape == Shape.CAPITAL
    capital = known_name or (first.shape != Shape.LOWER and (named or followed))
    return (form[0].upper() if capital else form[0].lower()) + form[1:]


def _with_capitals_of(model: str, form: str) -> str:
    words = []
    for cased, word in zip(model.split(" "), form.split(" "), strict=False):
        if cased.lower() == word.lower():
            words.append(cased)
        else:
            words.append((word[0].upper() if cased[0].isupper() else word[0].lower()) + word[1:])
    return " ".join(words)
