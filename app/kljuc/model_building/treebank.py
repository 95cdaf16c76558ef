"""Tagged sentences: the treebank's files, and their MULTEXT-East tags."""

import re
from collections.abc import Iterable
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
    space_after: bool = True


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


def read_documents(path: Path) -> list[list[Sentence]]:
    """A file's sentences, by the `newdoc` comments that group them."""
    documents: list[list[Sentence]] = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        if not documents or "# newdoc" in block:
            documents.append([])
        rows = (line.split("\t") for line in block.split("\n") if "\t" in line)
        rest, sentence = block.partition("# text = ")[2], []
        for word in (_word(row, path.suffix) for row in rows):
            rest = rest.lstrip().removeprefix(word.form)
            sentence.append(word._replace(space_after=not rest or rest[0].isspace()))
        documents[-1].append(sentence)
    return documents


def read_sentences(path: Path) -> list[Sentence]:
    return [sentence for document in read_documents(path) for sentence in document]


def letters_of(words: Iterable[str]) -> str:
    """The same for a sentence however it is split into tokens."""
    return "".join(filter(str.isalpha, "".join(words)))


def _word(row: list[str], suffix: str) -> Word:
    """From CoNLL-U; from IOB2, which has only names; or from a form, a lemma and a tag."""
    if suffix == ".iob2":
        return Word(
            row[1], None, Msd(Pos.X), row[2] if row[2] == row[3] else ""
        )  # possessives differ
    if suffix != ".conllu":
        return Word(row[0], row[1], parse_tag(row[2]))
    entity = re.search(r"NER=([\w-]+)", row[-1])
    return Word(row[1], row[2], parse_tag(row[4]), entity[1].upper() if entity else "")
