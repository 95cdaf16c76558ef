"""The data that the shipped tagger and model learn from, as laid out in a data folder."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kljuc.documents.document import Document
from kljuc.model_building.treebank import Sentence, letters_of, read_documents, read_sentences

OPEN_SETS = "ntrex setimes web web-excerpts speeches textbooks laws portal".split()
PEOPLES_SETS = ("news", "abstracts", "theses")  # only weights may be learnt from these


@dataclass(frozen=True)
class TaggerData:
    training: list[Sentence]
    older: list[Sentence]  # tagged by earlier conventions
    untagged: list[str]  # passages that are in none of the others


def held_out(folder: Path, news: str = "ud-dev.conllu") -> dict[str, list[list[Sentence]]]:
    """The documents that nothing is fitted on, by their kind: for the reported figures alone.
    `names-dev.iob2` has the same `news`, with names in place of grammar."""
    return {
        "news": read_documents(folder / "tagged" / news)[1::2],
        "web": read_documents(folder / "tagged" / "web.conllu")[2::3],
    }


class Unseen:
    """Tells the passages that hold no held-out sentence. Several files have the same texts."""

    _SHORTEST = 30  # letters; a shorter sentence may recur by chance

    def __init__(self, folder: Path) -> None:
        documents = (document for kind in held_out(folder).values() for document in kind)
        sentences = (letters_of(word.form for word in words) for one in documents for words in one)
        self._openings = {letters[: self._SHORTEST] for letters in sentences}

    def __call__(self, passage: str) -> bool:
        letters = letters_of(passage)
        starts = range(len(letters) - self._SHORTEST + 1)
        return self._openings.isdisjoint(letters[at : at + self._SHORTEST] for at in starts)


def tagger_data(folder: Path) -> TaggerData:
    tagged = folder / "tagged"
    kept_back = [one for kind in held_out(folder).values() for one in kind]
    training = [
        sentence
        for name in ("ud-dev", "web", "serbian")
        for document in read_documents(tagged / f"{name}.conllu")
        if document not in kept_back
        for sentence in document
    ]
    older = read_sentences(tagged / "setimes-msd.tsv")
    known = {letters_of(word.form for word in sentence) for sentence in training + older}
    lines = [line for line in open_passages(folder) if letters_of(line) not in known]
    return TaggerData(training, older, lines)


def open_passages(folder: Path) -> list[str]:
    """The lines of all the open text, once each, but for those that are held out."""
    lines = [
        line
        for name in ("web-sentences", "wikipedia-sentences")
        for line in (folder / "open" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    ]
    for article in open_documents(folder):
        lines += [article.title, *article.text.splitlines()]
    return list(filter(Unseen(folder), dict.fromkeys(filter(str.strip, lines))))


def open_documents(folder: Path, names: Sequence[str] = OPEN_SETS) -> list[Document]:
    """Unlabelled texts."""
    return [row for name in names for row in _documents(folder / "open" / f"{name}.jsonl")]


def labelled_sets(folder: Path, names: Sequence[str] = PEOPLES_SETS) -> dict[str, list[Document]]:
    return {name: _documents(folder / "labelled" / f"{name}.jsonl") for name in names}


def list_rows(folder: Path, name: str) -> list[dict[str, str]]:
    """A file of `lists/`, by its headings."""
    return table_rows(folder / "lists" / f"{name}.tsv")


def table_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _documents(path: Path) -> list[Document]:
    return list(map(Document.model_validate_json, path.read_bytes().splitlines()))
