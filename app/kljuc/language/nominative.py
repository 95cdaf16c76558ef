"""Which words of a mention change in the nominative: its head, and what declines with it."""

from kljuc.arrays.hashing import find, word_index
from kljuc.arrays.kernel import Ints, inner
from kljuc.language.alphabet import VOWELS, plain_key
from kljuc.language.endings import Text, case_ending, is_bare, last_letter, lemma_ends_in
from kljuc.language.grammar import Case, Gender, Number, Pos
from kljuc.language.lexicon import COMMON_NOUN, Kind
from kljuc.language.tagged import Words
from kljuc.language.tokens import ACRONYMS, Shape

# How a word changes: not at all, as a noun, to agree with the head, or as the next word does.
KEPT, NOUN, ADJECTIVE, AS_NEXT = range(4)

# A name after one of these is in apposition: `grada Zagreba` is `grad Zagreb`.
_CLASSIFIERS = word_index(
    "grad republika opcina otok rijeka selo planina jezero hotel luka drzava zemlja virus".split()
)
_UNMARKED_CASES = (Case.NOM.value, Case.ACC.value)
_A = ord("a")


@inner
def head_of(text: Text, start: int, end: int) -> int:
    """The first noun that is not an undeclined attribute, as in `5G mreža` or `New York`."""
    tokens, _, words = text
    for word in range(start, end - 1):
        if _is_noun(words, word):
            if not is_bare(text, word) or not _is_noun(words, word + 1):
                return word
            kinds, case = words.kinds[word], words.case[word]
            standard = kinds & Kind.STANDARD.value != 0
            foreign = kinds & Kind.ENGLISH.value != 0 and not standard
            named = words.pos[word] != Pos.NOUN or tokens.shape[word] in ACRONYMS
            governs = case in _UNMARKED_CASES and words.case[word + 1] == Case.GEN
            plural = words.number[word] == Number.PLUR or words.gender[word] == Gender.FEM
            # A feminine noun would have declined, were it not in the nominative.
            feminine = kinds & Kind.FEM.value != 0 and standard and last_letter(text, word) == _A
            if (governs and feminine) or (not named and not foreign and (governs or plural)):
                return word
    return end - 1


@inner
def plan_changes(text: Text, start: int, end: int, head: int, plural: bool, changes: Ints) -> None:
    """Fill in how each word changes. `plural` says whether the head stays in the plural."""
    tokens, _, words = text
    changes[: end - start] = KEPT
    if words.case[head] == Case.NOM and (plural or is_bare(text, head)):
        return
    if end - start == 2 and _two_names(text, start, changes):
        return
    changes[head - start] = NOUN
    for word in range(start, head if words.gender[head] else start):
        if words.pos[word] == Pos.ADJ and tokens.shape[word] != Shape.ORDINAL:
            changes[word - start] = ADJECTIVE
    woman = words.gender[head] == Gender.FEM and words.kinds[head] & Kind.GIVEN.value != 0
    for word in range(head + 1, end):
        joined = words.pos[word - 1] == Pos.CCONJ
        if words.pos[word] == Pos.CCONJ:
            continue
        if not (_is_noun(words, word) and (joined or _apposed(text, head, word))):
            break
        if joined or not woman or lemma_ends_in(text, word, _A):
            changes[word - start] = NOUN


@inner
def _two_names(text: Text, first: int, changes: Ints) -> bool:
    """A man's first name and surname decline together, and a woman's surname does not."""
    tokens, spelling, words = text
    last = first + 1
    for word in (first, last):
        if tokens.shape[word] != Shape.CAPITAL or words.pos[word] != Pos.PROPN:
            return False
    undeclined = is_bare(text, last) and last_letter(text, last) not in VOWELS
    if undeclined and last_letter(text, first) == _A:
        return True  # `Theresa May`
    size, end = case_ending(text, last), tokens.end[last]
    stem = plain_key(spelling.bare, tokens.start[last], end - size)
    unseen = is_bare(text, first) and not words.kinds[first] & (Kind.GIVEN.value | COMMON_NOUN)
    fits = 0 < size < tokens.end[first] - tokens.start[first]
    alike = fits and last_letter(text, first) == last_letter(text, last)
    if unseen and alike and size == case_ending(text, first) and stem == words.lemma[last]:
        changes[0], changes[1] = AS_NEXT, NOUN  # `Grega Hemphilla`
        return True
    return False


@inner
def _apposed(text: Text, head: int, word: int) -> bool:
    """Whether a noun names the head and declines with it, or depends on it and keeps its case."""
    tokens, _, words = text
    pos, case, kinds = words.pos, words.case, words.kinds[word]
    if pos[head] != Pos.NOUN and tokens.shape[word] == Shape.CAPITAL and pos[word] != Pos.NOUN:
        return not (case[word] == Case.GEN != case[head] and kinds & Kind.PLACE.value != 0)
    if case[head] != case[word]:
        return False
    if case[head] != Case.GEN:
        return True
    person = kinds & (Kind.GIVEN.value | Kind.SURNAME.value) != 0 and not kinds & Kind.PLACE.value
    titled = person and tokens.shape[head] == Shape.LOWER
    return bool(pos[word] == Pos.PROPN and (titled or find(_CLASSIFIERS, words.lemma[head]) >= 0))


@inner
def _is_noun(words: Words, word: int) -> bool:
    return bool(words.pos[word] <= Pos.PROPN or words.pos[word] == Pos.X)
