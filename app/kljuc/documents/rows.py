"""What every corpus format is read into, and what its reader is given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from kljuc.documents.decoding import codec_name
from kljuc.documents.headings import FIELDS, Columns, find_columns
from kljuc.documents.report import Report
from kljuc.support.limits import Limits

Encoding = Annotated[
    Annotated[str, AfterValidator(codec_name)] | None,
    Field(description="Such as `windows-1250`. By default it is guessed"),
]


class Row(NamedTuple):
    place: str  # such as `row 7`
    fields: Mapping[str, object]
    fault: str = ""  # why it is broken
    guessed: frozenset[str] = frozenset()  # fields whose bad values do not break the row


class ReadOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    id_column: str | None = None
    title_column: str | None = None
    text_column: str | None = None
    keyphrases_column: str | None = None
    date_column: str | None = None
    encoding: Encoding = None
    skip_broken: bool = Field(False, description="Leave broken rows out, and report them")

    @property
    def named(self) -> dict[str, str]:
        """The heading of each field whose column was asked for by name."""
        given = {name: getattr(self, f"{name}_column", None) for name in FIELDS}
        return {name: heading for name, heading in given.items() if heading is not None}

    def columns(self, headings: Iterable[object]) -> Columns:
        return _columns(self, tuple(str(heading)[:100] for heading in headings))

    def absent(self, found: Iterable[str]) -> list[str]:
        """The columns that were asked for by name, and are not among the fields found."""
        return [heading for name, heading in self.named.items() if name not in found]

    def no_text(self, headings: Iterable[object]) -> str:
        listed = ", ".join(str(heading)[:30] for heading in list(headings)[:12])
        if self.text_column is not None:
            return f"there is no column {self.text_column} among: {listed}"
        return f"no column is plainly the text; name one as the text column: {listed}"


@dataclass(frozen=True)
class ReadContext:
    """The options and limits of one file, and where its reader reports."""

    options: ReadOptions = field(default_factory=ReadOptions)
    most_bytes: int = Limits.max_corpus_bytes
    most_characters: int = Limits.max_document_characters
    report: Report = field(default_factory=Report)
    prefix: str = ""  # of each place, for a file that is inside a folder

    def leave_out(self, place: str, cause: str) -> None:
        self.report.leave_out(self.prefix + place, cause)

    def warn(self, place: str, cause: str) -> None:
        self.report.warn(self.prefix + place, cause)

    def add_columns(self, headings: Sequence[object], columns: Columns) -> None:
        fields = {at: name for name, places in columns.places.items() for at in places}
        for at, heading in enumerate(headings):
            if shown := str(heading).strip()[:100]:
                self.report.add_column(shown, fields.get(at))


@lru_cache(maxsize=64)  # the rows of a JSON file repeat their keys
def _columns(options: ReadOptions, headings: tuple[str, ...]) -> Columns:
    return find_columns(headings, options.named)
