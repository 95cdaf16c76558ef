"""What the end of a tagged word shows, for compiled loops, which have no strings."""

from kljuc.arrays.hashing import mix
from kljuc.arrays.kernel import inner
from kljuc.language.alphabet import Char, plain_key
from kljuc.language.grammar import Pos
from kljuc.language.stems import acronym_key
from kljuc.language.tagged import Words
from kljuc.language.tokens import ACRONYMS, Spelling, Tokens

Text = tuple[Tokens, Spelling, Words]

_A, _U, _O, _M = map(ord, "auom")


@inner
def is_bare(text: Text, word: int) -> bool:
    """Whether it is written as its lemma is."""
    tokens, spelling, words = text
    start, end, lemma = tokens.start[word], tokens.end[word], words.lemma[word]
    if tokens.shape[word] in ACRONYMS and words.pos[word] != Pos.ADJ:
        # As in `tagged._acronym`: `iPhonea` is inflected, and `LoRa` is not.
        small = end - start > 3
        for at in range(end - 3, end if small else 0):
            small &= spelling.chars[at] == Char.LOWER
        lemma = lemma if small else acronym_key(tokens, spelling, words, word)
    return bool(lemma == plain_key(spelling.bare, start, end))


@inner
def last_letter(text: Text, word: int) -> int:
    """0 for an acronym's capital, which is no ending."""
    tokens, spelling, _ = text
    last = tokens.end[word] - 1
    capital = tokens.shape[word] in ACRONYMS and spelling.chars[last] == Char.UPPER
    return 0 if capital else int(spelling.letters[last])


@inner
def case_ending(text: Text, word: int) -> int:
    """The length of its `-a`, `-u` or `-om`, or 0."""
    tokens, spelling, _ = text
    last = last_letter(text, word)
    if last == _M and spelling.letters[tokens.end[word] - 2] == _O:
        return 2
    return int(last in (_A, _U))


@inner
def lemma_ends_in(text: Text, word: int, letter: int) -> bool:
    """Of a lemma that adds one letter at most to the word's stem."""
    tokens, spelling, words = text
    end = tokens.end[word] - words.strip[word]
    stem = plain_key(spelling.bare, tokens.start[word], end)
    if stem == words.lemma[word]:
        return bool(spelling.bare[end - 1] == letter)
    return bool(mix(stem, letter) == words.lemma[word])
