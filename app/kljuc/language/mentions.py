"""The different ways in which a text's mentions would spell one phrase."""

from kljuc.arrays.hashing import EMPTY_KEY, extend, mix, word_keys
from kljuc.arrays.kernel import Ints, inner, put
from kljuc.language.endings import Text, case_ending, is_bare, last_letter, lemma_ends_in
from kljuc.language.grammar import Case, Number, Pos
from kljuc.language.lines import Break
from kljuc.language.nominative import ADJECTIVE, AS_NEXT, KEPT, NOUN, head_of, plan_changes
from kljuc.language.tokens import ACRONYMS, Shape

MOST_READ = 12  # mentions
# The columns of a word's row. Its tag is the one that it is to have, but for the case.
START, END, SHAPE, _EDIT, _KINDS, POS, _CASE, _GENDER, _NUMBER, _CHANGE = range(10)
# These belong to its mention, and are only in the row of the mention's first word.
OPENS, COUNT, VOTES, _KEY, FIELDS = range(10, 15)

_AMOUNTS = tuple(word_keys(["tisuca", "milijun", "milijarda"]).tolist())
_OPENERS = tuple(map(ord, "\"'„“”»«(-–—:"))
_COLON, _A, _E, _I = map(ord, ":aei")
_PLAIN, _OPENING, _COUNTED, _GOVERNED = range(4)  # what stands before a mention


@inner
def describe_mentions(text: Text, starts: Ints, ends: Ints, table: Ints) -> int:
    """Fill `table` with a row for each word of each different mention, and return their number.
    Only the mentions that are as long as the first spell the phrase."""
    length, rows, read = ends[0] - starts[0], 0, 0
    for mention, start in enumerate(starts):
        if ends[mention] - start == length and read < MOST_READ:
            read += 1
            weight = _describe(text, start, start + length, table[rows:])
            key, same = _form_key(text, start, start + length, table[rows:]), 0
            while same < rows and table[same, _KEY] != key:
                same += length
            if same == rows:
                table[rows, COUNT], table[rows, VOTES], table[rows, _KEY] = 0, 0, key
                rows += length
            table[same, COUNT] += 1
            table[same, VOTES] += weight
    return rows


@inner
def _describe(text: Text, start: int, end: int, table: Ints) -> int:
    """Fill in a mention's rows, and return the weight of its vote."""
    tokens, _, words = text
    setting, head = _setting(text, start), head_of(text, start, end)
    number = words.number[head]
    only_plural = lemma_ends_in(text, head, _E) or lemma_ends_in(text, head, _I)
    if setting == _COUNTED and words.case[head] == Case.GEN and not only_plural:
        number = Number.SING.value
    plan_changes(text, start, end, head, number == Number.PLUR, table[:, _CHANGE])
    table[0, OPENS] = setting == _OPENING and tokens.shape[start] == Shape.CAPITAL
    for word in range(start, end):
        row, first, last = table[word - start], tokens.start[word], tokens.end[word]
        change = row[_CHANGE]
        model = head if change == ADJECTIVE else word
        own_number = number if model == head else words.number[word]
        if table[0, _CHANGE] == AS_NEXT:
            own_number = Number.SING.value
        edit = words.edit[word + (change == AS_NEXT)]
        tag = words.pos[word], words.case[word], words.gender[model], own_number
        put(row, (first, last, tokens.shape[word], edit, words.kinds[word], *tag))
    return 1 if setting == _COUNTED else _weight(text, head, setting == _GOVERNED)


@inner
def _form_key(text: Text, start: int, end: int, table: Ints) -> int:
    """Only mentions that give one form share it, as `vlade` and `vladom` do."""
    _, spelling, words = text
    key = mix(EMPTY_KEY, table[0, OPENS])
    for word in range(start, end):
        row = table[word - start]
        first, last = row[START], row[END]
        key = mix(mix(mix(mix(key, row[_CHANGE]), words.lemma[word]), row[SHAPE]), row[POS])
        regular = row[_NUMBER] != Number.PLUR and words.strip[word] <= 2
        if row[_CHANGE] == NOUN and regular and row[SHAPE] not in ACRONYMS:
            last = max(last - words.strip[word], first + 1)  # its lemma says the rest
        elif row[_CHANGE] != KEPT:
            key = extend(key, row, _EDIT, _CHANGE)
        key = extend(extend(key, spelling.letters, first, last), spelling.chars, first, last)
    return key


@inner
def _setting(text: Text, token: int) -> int:
    tokens, spelling, words = text
    letters = spelling.letters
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


@inner
def _weight(text: Text, head: int, governed: bool) -> int:
    """A nominative needs no guess, and a genitive in `-a` may be of either number."""
    case, bare = text[2].case[head], is_bare(text, head)
    if bare and case_ending(text, head) and (governed or case > Case.NOM):
        return 1  # an ending that the tagger did not see
    if case == Case.NOM:
        return 5 if bare else 4
    return 1 if case == Case.GEN and last_letter(text, head) == _A else 3
