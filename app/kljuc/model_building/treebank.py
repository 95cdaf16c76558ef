"""Tagged sentences: the treebank's files, and their MULTEXT-East tags."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kljuc.croatian.grammar import Case, Gender, Msd, Number, Pos

_CASES = dict(zip("ngdavli", list(Case)[1:], strict=True))
_GENDERS = dict(zip("mfn", list(Gender)[1:], strict=True))
_NUMBERS = dict(zip("sp", list(Number)[1:], strict=True))

# The first pattern that matches gives the part of speech; its group, where the features begin.
_PARTS = [
    (re.compile(pattern), pos)
    for pattern, pos in [
        ("Nc()", Pos.NOUN),
        ("Np()", Pos.PROPN),
        ("(?:A..|M.o)()", Pos.ADJ),
        ("M..()", Pos.NUM),
        ("(?:Pp.|Px-(?=-)|P[iq]3)()", Pos.PRON),
        ("P..()", Pos.DET),
        ("Va", Pos.AUX),
        ("V", Pos.VERB),
        ("R", Pos.ADV),
        ("Cc", Pos.CCONJ),
        ("Cs", Pos.SCONJ),
        ("Q", Pos.PART),
        ("I", Pos.INTJ),
        ("Z", Pos.PUNCT),
        ("", Pos.X),
    ]
]


class Word(NamedTuple):
    form: str
    lemma: str | None  # None where it is not known
    msd: Msd
    entity: str = ""  # such as `B-PER`


Sentence = list[Word]


def parse_tag(code: str) -> Msd:
    if code.startswith("S"):
        return Msd(Pos.ADP, _CASES.get(code[1:2], Case.NONE))
    match, pos = next((found, pos) for part, pos in _PARTS if (found := part.match(code)))
    gender, number, case = list(code[match.end() :].ljust(3)[:3] if match.groups() else "---")
    return Msd(
        pos,
        _CASES.get(case, Case.NONE),
        _GENDERS.get(gender, Gender.NONE),
        _NUMBERS.get(number, Number.NONE),
    )


def read_sentences(path: Path) -> Iterator[Sentence]:
    """CoNLL-U, or three columns: form, lemma and tag."""
    columns = (1, 2, 4) if path.suffix == ".conllu" else (0, 1, 2)
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if "\t" in line]
        yield [Word(row[columns[0]], row[columns[1]], parse_tag(row[columns[2]])) for row in rows]


def letters_of(sentence: str) -> str:
    """The same for a sentence however it is split into tokens."""
    return "".join(filter(str.isalpha, sentence))
