"""Put a phrase into the nominative: its head changes, and so does what declines with the head."""

from kljuc.croatian.grammar import Case, Gender, Number, Pos
from kljuc.croatian.inflection import adjective, irregular, noun
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.spans import Context, Span, Word
from kljuc.croatian.word_lists import read_words
from kljuc.text.alphabet import plain
from kljuc.text.tokenizer import ACRONYMS, Shape

_CLASSIFIERS = frozenset(map(plain, read_words("classifiers.txt")))
_NOUN_LIKE = (Pos.NOUN, Pos.PROPN, Pos.X)


def find_head(span: Span) -> int:
    """The position of the first noun that is not an undeclined attribute of the next one, as
    `5G` is in `5G mreža` (5G network) and `New` in `New York`."""
    words = span.words
    for position in range(len(words) - 1):
        word = words[position]
        if word.pos in _NOUN_LIKE and not _is_attribute(word, words[position + 1]):
            return position
    return len(words) - 1


def to_nominative(span: Span, head: int, *, singular: bool = False) -> list[str]:
    """The span's words with the head in the nominative. Its adjectives and appositions follow it,
    and its dependents keep their case: `s novim ministrom financija`, `novi ministar financija`."""
    forms = [word.text for word in span.words]
    for position, form in _changes(span, head, singular).items():
        forms[position] = form
    return forms


def keeps_oblique_case(span: Span, position: int) -> bool:
    """Whether a word stays inflected in the phrase's nominative, as `Ine` does in `kupnja Ine`
    (the purchase of INA), and `Pašmanu` does not in `otoku Pašmanu` (the island of Pašman)."""
    word = span.words[position]
    inflected = word.case != Case.NOM and not word.is_lemma
    return inflected and position not in _changes(span, find_head(span))


def case_ending(word: Word) -> str:
    """The word's `a`, `u` or `om`, which are the endings that a foreign name most often takes."""
    if not word.ends_with(("a", "u", "om")):
        return ""
    return "om" if word.ends_with("om") else word.text[-1].lower()


def _changes(span: Span, head: int, singular: bool = False) -> dict[int, str]:
    """The nominative of each word that declines with the head, by its position."""
    words, main = span.words, span.words[head]
    listed = irregular(main)
    number = _number_to_show(span, main, singular)
    if main.case == Case.NOM and ((main.is_lemma and not listed) or number == Number.PLUR):
        return {}
    gender = main.gender
    if listed:
        gender, number = listed.gender, Number.SING
    changes = {head: noun(main, number)}
    for position in range(head if gender else 0):
        word = words[position]
        if word.pos == Pos.ADJ and word.shape != Shape.ORDINAL:
            changes[position] = adjective(word, gender, number)
    for position in range(head + 1, len(words)):
        word = words[position]
        if word.pos == Pos.CCONJ:
            continue
        coordinated = words[position - 1].pos == Pos.CCONJ
        if not (word.pos in _NOUN_LIKE and (coordinated or _is_apposition(main, word))):
            break
        if coordinated or not _is_undeclined_surname(main, word):
            changes[position] = noun(word, word.number)
    return changes


def _is_attribute(word: Word, following: Word) -> bool:
    if following.pos not in _NOUN_LIKE or not word.is_lemma:
        return False
    standard = word.has(LexemeFlags.STANDARD)
    governs = word.case in (Case.NOM, Case.ACC) and following.case == Case.GEN
    # A feminine noun would have declined, were it not in the nominative.
    if governs and standard and word.has(LexemeFlags.FEM) and word.ends_with("a"):
        return False
    name = word.pos != Pos.NOUN or word.shape in ACRONYMS
    foreign = word.has(LexemeFlags.ENGLISH) and not standard
    return (
        name or foreign or not (governs or word.number == Number.PLUR or word.gender == Gender.FEM)
    )


def _number_to_show(span: Span, head: Word, singular: bool) -> Number:
    """The singular on request or after a numeral, unless it has none, as `novine` (newspaper)."""
    if not singular and (span.context != Context.AFTER_NUMERAL or head.case != Case.GEN):
        return head.number
    stem, ending = head.lemma[:-1].lower(), head.lemma[-1:]
    plural_ending = ("a",) if head.gender == Gender.NEUT else ("e", "i")
    plural_only = ending in plural_ending and head.text.lower().startswith(stem)
    return head.number if plural_only else Number.SING


def _is_apposition(head: Word, word: Word) -> bool:
    """Whether a noun names the head and declines with it, rather than depending on it."""
    if head.pos != Pos.NOUN and word.shape == Shape.CAPITAL and word.pos != Pos.NOUN:
        return not (word.case == Case.GEN != head.case and word.has(LexemeFlags.PLACE))
    if head.case != word.case:
        return False
    if head.case != Case.GEN:
        return True
    # Two genitives: `premijera Plenkovića` (of Prime Minister Plenković) is an apposition, and
    # `premijera Hrvatske` (of the Prime Minister of Croatia) is not.
    person = word.has(LexemeFlags.GIVEN | LexemeFlags.SURNAME) and not word.has(LexemeFlags.PLACE)
    titled = person and head.shape == Shape.LOWER
    return word.pos == Pos.PROPN and (titled or plain(head.lemma.lower()) in _CLASSIFIERS)


def _is_undeclined_surname(head: Word, word: Word) -> bool:
    """A woman's surname declines only if it ends in `a`."""
    woman = head.gender == Gender.FEM and head.has(LexemeFlags.GIVEN)
    return woman and not word.lemma.lower().endswith("a")
