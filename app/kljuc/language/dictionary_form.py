"""A phrase as an editor would type it, from its mentions in a text."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from kljuc.arrays.hashing import word_keys
from kljuc.arrays.kernel import Ints, inner, kernel
from kljuc.language.alphabet import plain
from kljuc.language.grammar import Case, Number, Pos, tag_of
from kljuc.language.lexicon import COMMON_NOUN
from kljuc.language.lines import Break
from kljuc.language.nominative import Word, head_of, nominative
from kljuc.language.tagged import TaggedText, Words, lemma_of, ordinary
from kljuc.language.tokens import Shape, Tokens

Span = tuple[int, int]  # a first token, and the token after the last

_AMOUNTS = tuple(word_keys(["tisuca", "milijun", "milijarda"]).tolist())
_OPENERS = tuple(map(ord, "\"'„“”»«(-–—:"))
_NAME_ENDINGS = ("", "a", "u", "om", "em", "ja", "ju", "jem")
_COLON = ord(":")
_PLAIN, _OPENING, _COUNTED, _GOVERNED = range(4)
_MENTIONS_READ = 12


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


def _only_adds_endings(longer: str, shorter: str) -> bool:
    """`Ryder Cupa` beside `Ryder Cup` is an inflection that the tagger missed."""
    pairs = zip(longer.split(" "), shorter.split(" "), strict=False)
    return longer != shorter and all(
        one.removeprefix(other) in _NAME_ENDINGS for one, other in pairs
    )


def _occurs(form: str, source: str) -> bool:
    return any(form + after in source for after in " ,.")


def _proposal(
    text: TaggedText, mention: Sequence[tuple[Any, ...]], known_name: bool
) -> tuple[str, bool, int]:
    """One mention's form, whether the mention shows its capitals, and the weight of its vote."""
    words = []
    for surface, _, shape, edit, kinds, *tag in mention:
        word = ordinary(surface, shape)
        lemma = lemma_of(word, shape, tag[0], text.edits[edit], kinds)
        words.append(Word(word, lemma, tag_of(*tag), shape, kinds, word.lower() == lemma.lower()))
    (surface, setting, shape, *_), head = mention[0], head_of(words)
    if (
        setting == _COUNTED
        and words[head].tag.case == Case.GEN
        and words[head].lemma[-1] not in "ei"
    ):
        words[head] = words[head]._replace(tag=words[head].tag._replace(number=Number.SING))
    form = " ".join(nominative(words, head))
    if surface != words[0].text or (setting == _OPENING and shape == Shape.CAPITAL):
        informative, form = False, _usual_capitals(form, words, known_name)
    else:
        informative = True
    weight = 1 if setting == _COUNTED else _weight(words[head], governed=setting == _GOVERNED)
    return form, informative, weight


def _weight(head: Word, *, governed: bool) -> int:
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


def _usual_capitals(form: str, words: list[Word], known_name: bool) -> str:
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
