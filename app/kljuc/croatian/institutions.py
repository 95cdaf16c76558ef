"""Names of laws and institutions, in which Croatian capitalises only the first word."""

from kljuc.croatian.grammar import NOMINALS, Case, Pos
from kljuc.croatian.tagged import Morphology
from kljuc.croatian.word_lists import lemma_index, read_table, read_words
from kljuc.kernels.hashing import EMPTY_KEY, build_index, contains, extend, sequence_keys
from kljuc.kernels.jit import Bools, inner
from kljuc.text.alphabet import plain_keys
from kljuc.text.lines import Break
from kljuc.text.tokenizer import Shape, Tokens

_HEADS = read_table("institution_heads.txt", 2)
_BEFORE_O, _BEFORE_ZA, _BEFORE_GENITIVE = (
    lemma_index([head for head, link in _HEADS if link == wanted])
    for wanted in ("o", "za", "genitive")
)
_COORDINATED = build_index(
    sequence_keys([plain_keys(name.split()) for name in read_words("coordinated_names.txt")])
)
_O, _ZA, AND = plain_keys(["o", "za", "i"]).tolist()
_LONGEST_TAIL = 6  # tokens


@inner
def join_institutions(
    tokens: Tokens, morphology: Morphology, capital: Bools, continues_name: Bools
) -> None:
    """Mark `Zakon o radu` and `Ministarstvo znanosti i obrazovanja` as one name each."""
    lemma = morphology.lemma
    for head in range(len(lemma) - 1):
        if tokens.shape[head] != Shape.CAPITAL and not continues_name[head]:
            continue
        link, end = lemma[head + 1], head
        if (link == _O and contains(_BEFORE_O, lemma[head])) or (
            link == _ZA and contains(_BEFORE_ZA, lemma[head])
        ):
            end = _tail_end(tokens, morphology, head + 2, Case.LOC if link == _O else Case.ACC)
        elif contains(_BEFORE_GENITIVE, lemma[head]):
            end = _tail_end(tokens, morphology, head + 1, Case.GEN)
        elif link == AND and head + 2 < len(lemma):
            listed = contains(_COORDINATED, extend(EMPTY_KEY, lemma, head, head + 3))
            end = head + 3 if listed else head
        if end > head and tokens.before[head + 1] == Break.NONE:
            continues_name[head + 1 : end] = True
            capital[head] |= tokens.shape[head] == Shape.CAPITAL


@inner
def _tail_end(tokens: Tokens, morphology: Morphology, start: int, case: Case) -> int:
    """Where a noun group in this case ends, with its genitives and what `i` joins; else 0."""
    end = 0
    for token in range(start, min(start + _LONGEST_TAIL, len(morphology.pos))):
        if tokens.before[token] != Break.NONE or tokens.shape[token] != Shape.LOWER:
            break
        if morphology.lemma[token] == AND and token > start:
            continue
        # `i` (and) joins a bare noun to the name, as in `Zakon o odgoju i obrazovanju`; a noun
        # with an adjective starts a new phrase, as in `o Zakonu o radu i minimalnoj plaći`.
        joined = morphology.lemma[token - 1] == AND and morphology.pos[token] != Pos.ADJ
        repeats = not end or joined or morphology.pos[token - 1] == Pos.ADJ
        # A name made with a genitive takes no second one: `Ministarstvo obrane | prošle godine`
        # (the Ministry of Defence | last year).
        depends = end and morphology.case[token] == Case.GEN and case != Case.GEN
        if morphology.pos[token] not in NOMINALS or not (
            (morphology.case[token] == case and repeats) or depends
        ):
            break
        if morphology.pos[token] == Pos.ADJ and case == Case.GEN and token == end:
            break
        end = token + 1 if morphology.pos[token] != Pos.ADJ else end
    return end
