"""Names of laws and institutions, in which Croatian capitalises only the first word."""

from kljuc.arrays.hashing import MISSING, find, word_index, word_keys
from kljuc.arrays.kernel import Bools, inner
from kljuc.language.grammar import Case, Pos
from kljuc.language.lines import Break
from kljuc.language.tagged import Words
from kljuc.language.tokens import Shape, Tokens

_HEADS = {
    "o": "zakon uredba pravilnik ugovor konvencija sporazum direktiva deklaracija rezolucija",
    "za": """agencija zavod ured odbor centar institut fond vijece povjerenstvo udruga sluzba
        organizacija uprava komisija odjel klinika banka drustvo""",
    "": "ministarstvo fakultet muzej akademija savez sindikat",  # before a genitive
}
_ABOUT, _FOR, _OF = (word_index(heads.split()) for heads in _HEADS.values())
_O, _ZA, _AND, _BOSNA, _HERCEGOVINA = word_keys("o za i bosna hercegovina".split()).tolist()
_LONGEST_TAIL = 6  # tokens


@inner
def join_institutions(tokens: Tokens, words: Words, capital: Bools, glued: Bools) -> None:
    """Mark `Zakon o radu` and `Ministarstvo znanosti i obrazovanja` as one name each."""
    lemma = words.lemma
    for head in range(len(lemma) - 1):
        if tokens.shape[head] != Shape.CAPITAL and not glued[head]:
            continue
        link, end = lemma[head + 1], head
        if (link == _O and find(_ABOUT, lemma[head]) != MISSING) or (
            link == _ZA and find(_FOR, lemma[head]) != MISSING
        ):
            end = _tail_end(tokens, words, head + 2, Case.LOC if link == _O else Case.ACC)
        elif find(_OF, lemma[head]) != MISSING:
            end = _tail_end(tokens, words, head + 1, Case.GEN)
        elif lemma[head] == _BOSNA and link == _AND and head + 2 < len(lemma):
            end = head + 3 if lemma[head + 2] == _HERCEGOVINA else head
        if end > head and tokens.before[head + 1] == Break.NONE:
            glued[head + 1 : end] = True
            capital[head] |= tokens.shape[head] == Shape.CAPITAL


@inner
def _tail_end(tokens: Tokens, words: Words, start: int, case: Case) -> int:
    """Where a noun group in this case ends, with its genitives and what `i` joins; else 0."""
    end = 0
    for token in range(start, min(start + _LONGEST_TAIL, len(words.pos))):
        if tokens.before[token] != Break.NONE or tokens.shape[token] != Shape.LOWER:
            break
        if words.lemma[token] == _AND and token > start:
            continue
        # `o odgoju i obrazovanju` is one name, but `o radu i minimalnoj plaći` is not.
        joined = words.lemma[token - 1] == _AND and words.pos[token] != Pos.ADJ
        repeats = not end or joined or words.pos[token - 1] == Pos.ADJ
        # A ministry's own genitive is its whole name: in `Ministarstvo obrane prošle godine`.
        depends = end and words.case[token] == Case.GEN and case != Case.GEN
        if words.pos[token] > Pos.ADJ or not ((words.case[token] == case and repeats) or depends):
            break
        if words.pos[token] == Pos.ADJ and case == Case.GEN and token == end:
            break
        end = token + 1 if words.pos[token] != Pos.ADJ else end
    return end
