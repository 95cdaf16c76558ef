"""Read a corpus of any format as a stream of documents."""

import os
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO

from kljuc.documents.document import Document
from kljuc.documents.folders import folder_rows, zip_rows
from kljuc.documents.json_rows import json_rows
from kljuc.documents.rows import ReadOptions, Row
from kljuc.documents.tables import delimited_rows, workbook_rows
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.support.limits import Limits, check_document_size
from kljuc.support.validation import checked, checked_json

_TABLES: dict[str, Callable[[IO[bytes], ReadOptions, int], Iterator[Row]]] = {
    ".jsonl": json_rows,
    ".ndjson": json_rows,
    ".json": json_rows,
    ".csv": delimited_rows,
    ".tsv": delimited_rows,
    ".xlsx": workbook_rows,
}
CORPUS_SUFFIXES = (*_TABLES, ".zip")


@dataclass
class CorpusFile:
    """`name` gives the format, and is what errors call the file."""

    source: Path | IO[bytes]  # a folder, or a file that can seek
    name: str
    options: ReadOptions = field(default_factory=ReadOptions)
    most_bytes: int = Limits.max_corpus_bytes
    most_characters: int = Limits.max_document_characters
    skipped: list[str] = field(default_factory=list)  # filled in as the documents are read

    def __iter__(self) -> Iterator[Document]:
        try:
            yield from self._documents()
        except InvalidInputError as error:
            raise type(error)(f"{self.name}: {error}") from error

    def _documents(self) -> Iterator[Document]:
        places: dict[str, str] = {}
        fields: set[str] = set()
        for number, row in enumerate(self._rows(), 1):
            try:
                document = self._document(row, number)
                if (first := places.setdefault(str(document.id), row.place)) != row.place:
                    raise InvalidInputError(f"its id {document.id} is also that of {first}")
            except InvalidInputError as error:
                if not self.options.skip_broken:
                    raise type(error)(f"{row.place}: {error}") from error
                self.skipped.append(f"{row.place}: {error}")
            else:
                fields.update(row.fields)
                yield document
        if not places:
            raise InvalidInputError("; ".join(["it has no documents", *self.skipped[:1]]))
        if absent := self.options.absent(fields):
            raise InvalidInputError(f"there is no column {absent[0]}")

    def _rows(self) -> Generator[Row]:
        suffix = PurePath(self.name).suffix.lower()
        if isinstance(self.source, Path):
            yield from folder_rows(self.source, self.most_bytes, self.most_characters)
            return
        if suffix not in CORPUS_SUFFIXES:
            raise InvalidInputError(f"a corpus file's name ends in {', '.join(CORPUS_SUFFIXES)}")
        if (size := self.source.seek(0, os.SEEK_END)) > self.most_bytes:
            raise TooLargeError(f"it has {size:,} bytes; the limit is {self.most_bytes:,}")
        if suffix == ".zip":
            yield from zip_rows(self.source, self.most_bytes, self.most_characters)
        else:
            yield from _TABLES[suffix](self.source, self.options, self.most_bytes)

    def _document(self, row: Row, number: int) -> Document:
        if row.fault:
            raise InvalidInputError(row.fault)
        fields = {name: value for name, value in row.fields.items() if value is not None}
        if isinstance(name := fields.get("id", ""), str):
            fields["id"] = name.strip() or str(number)
        if isinstance(tags := fields.get("keyphrases"), str):
            separators = _SEPARATORS if _SEPARATORS.search(tags) or "," not in tags else None
            tags = (separators or self._comma_rule).split(tags)
        if isinstance(tags, list) and all(isinstance(tag, str | int) for tag in tags):
            fields["keyphrases"] = [word for tag in tags if (word := " ".join(str(tag).split()))]
        if isinstance(panel := fields.get("annotations"), str):  # in a table, as JSON
            fields["annotations"] = checked_json(panel or "[]", "annotations")
        document = checked(Document, fields)
        check_document_size(document.text, document.title, self.most_characters)
        return document

    @cached_property
    def _comma_rule(self) -> re.Pattern[str]:
        """Commas separate tags only where no cell of the column has another separator."""
        assert not isinstance(self.source, Path)  # a folder's tags are lists
        position = self.source.tell()  # the rows are being read
        with closing(self._rows()) as rows:
            cells = (row.fields.get("keyphrases") for row in rows)
            others = any(
                isinstance(cell, str) and _SEPARATORS.search(cell.strip()) for cell in cells
            )
        self.source.seek(position)
        return _SEPARATORS if others else re.compile(",")


_SEPARATORS = re.compile(r"[;|\n]")
