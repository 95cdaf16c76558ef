"""The texts with keyphrases that the shipped model learns from.

`chosen_phrases.tsv` has model-labelled parts of the open documents: passages of about 200 words,
and headlines and single sentences. Each is named by its file, its row and its range of characters.
"""

import json
from pathlib import Path
from typing import NamedTuple

from kljuc.documents.document import Document
from kljuc.model_building.sources import OPEN_SETS, labelled_sets, open_documents, table_rows


class Labelled(NamedTuple):
    source: str  # one of `PEOPLES_SETS`, or `passage` or `sentence` if it is model-labelled
    document: Document
    acceptable: tuple[str, ...] = ()  # not chosen, but fit to publish


def labelled_texts(folder: Path) -> list[Labelled]:
    peoples = labelled_sets(folder).items()
    return [
        *_general(folder),
        *_parts_of_open_documents(folder),
        *(Labelled(name, document) for name, documents in peoples for document in documents),
    ]


def _general(folder: Path) -> list[Labelled]:
    rows = map(json.loads, (folder / "general" / "train.jsonl").read_bytes().splitlines())
    return [
        Labelled(
            "passage",
            Document.model_validate(row),
            (*row["acceptable"], *row["corrections"].values()) if "acceptable" in row else (),
        )
        for row in rows
    ]


def _parts_of_open_documents(folder: Path) -> list[Labelled]:
    files = {name: open_documents(folder, [name]) for name in OPEN_SETS}
    found = []
    for row in table_rows(Path(__file__).with_name("chosen_phrases.tsv")):
        whole = files[row["file"]][int(row["row"])]
        title, text = (
            whole.title * int(row["titled"]),
            whole.text[int(row["start"]) : int(row["end"])],
        )
        part = Document(
            id=whole.id,
            title=title if text else "",
            text=text.strip() or title,
            keyphrases=_phrases(row["chosen"]),
        )
        found.append(Labelled(row["kind"], part, _phrases(row["acceptable"])))
    return found


def _phrases(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split("; ")))
