"""Read a corpus of any format as a stream of documents."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from kljuc.documents.dates import could_be_month_first, parse_date
from kljuc.documents.document import Document
from kljuc.documents.folders import member_rows
from kljuc.documents.members import folder_members, open_archive, zip_members
from kljuc.documents.report import Report
from kljuc.documents.rows import ReadContext, ReadOptions, Row
from kljuc.documents.table_files import TABLE_SUFFIXES, is_table, table_rows
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.support.limits import Limits, check_document_size
from kljuc.support.validation import checked, checked_json


def is_corpus(name: str) -> bool:
    return is_table(name) or name.lower().endswith(".zip")


@dataclass
class CorpusFile:
    """`name` gives the format, and is what errors call the file."""

    source: Path | IO[bytes]  # a folder, or a file that can seek
    name: str
    options: ReadOptions = field(default_factory=ReadOptions)
    most_bytes: int = Limits.max_corpus_bytes
    most_characters: int = Limits.max_document_characters
    report: Report = field(default_factory=Report)

    def __iter__(self) -> Iterator[Document]:
        try:
            yield from self._documents()
        except InvalidInputError as error:
            raise type(error)(f"{self.name}: {error}") from error

    def _documents(self) -> Iterator[Document]:
        places: dict[str, str] = {}  # of each id
        found: set[str] = set()  # the fields that any row has
        for number, row in enumerate(self._rows(), 1):
            if not row.fault and not _has_value(row.fields["text"]):
                self.report.leave_out(row.place, "its text is empty")
                continue
            try:
                document = self._document(row, number)
                if str(document.id) in places and "id" in row.guessed:
                    self.report.warn(row.place, "its id is repeated, so its number was added to it")
                    document = document.model_copy(update={"id": f"{document.id}-{number}"})
                if (first := places.setdefault(str(document.id), row.place)) != row.place:
                    raise InvalidInputError(f"its id {document.id} is also that of {first}")
            except InvalidInputError as error:
                if not self.options.skip_broken:
                    raise type(error)(f"{row.place}: {error}") from error
                self.report.leave_out(row.place, str(error))
            else:
                found.update(row.fields)
                yield document
        if not places:
            raise InvalidInputError("; ".join(["it has no documents", *self.report.skipped[:1]]))
        if absent := self.options.absent(found):
            raise InvalidInputError(f"there is no column {absent[0]}")

    def _rows(self) -> Iterator[Row]:
        context = ReadContext(self.options, self.most_bytes, self.most_characters, self.report)
        if isinstance(self.source, Path):
            yield from member_rows(folder_members(self.source, self.most_bytes), context)
            return
        if not is_corpus(self.name):
            suffixes = f"{', '.join(TABLE_SUFFIXES)}, one of those and .gz, or .zip"
            raise InvalidInputError(f"a corpus file's name ends in {suffixes}")
        if (size := self.source.seek(0, os.SEEK_END)) > self.most_bytes:
            raise TooLargeError(f"it has {size:,} bytes; the limit is {self.most_bytes:,}")
        if is_table(self.name):
            yield from table_rows(self.source, self.name, context)
        else:
            with open_archive(self.source, self.most_bytes) as archive:
                yield from member_rows(zip_members(archive), context)

    def _document(self, row: Row, number: int) -> Document:
        if row.fault:
            raise InvalidInputError(row.fault)
        fields = {name: value for name, value in row.fields.items() if value is not None}
        for name in row.guessed.intersection(fields) - {"text", "date"}:
            try:
                checked(Document, {"text": "", name: fields[name]})
            except InvalidInputError:
                self.report.warn(row.place, f"its {name} cannot be read, and stayed empty")
                del fields[name]
        if isinstance(given := fields.get("id", ""), str):
            fields["id"] = given.strip() or str(number)
        if isinstance(panel := fields.get("annotations"), str):  # in a table, as JSON
            fields["annotations"] = checked_json(panel or "[]", "annotations")
        if _has_value(written := fields.pop("date", None)):
            fields["date"] = self._date(written, row)
        document = checked(Document, fields)
        check_document_size(document.text, document.title, self.most_characters)
        return document

    def _date(self, written: object, row: Row) -> object:
        """An unreadable date breaks the row only if its column was asked for by name."""
        day, shown = parse_date(written), f"{written!s:.40}"
        if day is None and "date" not in row.guessed:
            raise InvalidInputError(f"its date {shown} cannot be read; write it as 2021-03-05")
        if day is None:
            self.report.warn(f"{row.place} ({shown})", "its date cannot be read, and stayed empty")
        elif could_be_month_first(written):
            self.report.warn(f"{row.place} ({shown})", "its date was read with the day first")
        return day


def _has_value(cell: object) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None
