"""The data that the shipped tagger and model learn from, as laid out in a data folder."""

from dataclasses import dataclass
from pathlib import Path

from kljuc.documents.document import Document
from kljuc.model_building.treebank import Sentence, letters_of, read_sentences


@dataclass(frozen=True)
class TaggerData:
    training: list[Sentence]
    older: list[Sentence]  # tagged by earlier conventions
    untagged: list[str]  # sentences that are in neither of the others
    held_out: list[Sentence]  # for the reported figures alone


def tagger_data(folder: Path) -> TaggerData:
    treebank = list(read_sentences(folder / "tagged" / "ud-dev.conllu"))
    held_out = [sentence for row, sentence in enumerate(treebank) if row // 20 % 2]
    training = [sentence for row, sentence in enumerate(treebank) if not row // 20 % 2]
    older = list(read_sentences(folder / "tagged" / "setimes-msd.tsv"))
    tagged = {letters_of("".join(word.form for word in words)) for words in treebank + older}
    lines = (folder / "open" / "web-sentences.txt").read_text(encoding="utf-8").splitlines()
    for article in open_documents(folder):
        lines += [article.title, *article.text.splitlines()]
    untagged = [line for line in lines if line.strip() and letters_of(line) not in tagged]
    return TaggerData(training, older, untagged, held_out)


def open_documents(folder: Path) -> list[Document]:
    """The unlabelled articles."""
    names = ("ntrex", "setimes")
    return [row for name in names for row in _documents(folder / "open" / f"{name}.jsonl")]


def labelled_sets(folder: Path) -> dict[str, list[Document]]:
    names = ("news", "abstracts", "theses")
    return {name: _documents(folder / "labelled" / f"{name}.jsonl") for name in names}


def _documents(path: Path) -> list[Document]:
    return list(map(Document.model_validate_json, path.read_bytes().splitlines()))
