"""What every corpus format is read into, and how its columns are recognised."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from kljuc.errors import InvalidInputError

# For each field, the headers that mean it. Where a file has two of these, the first is taken.
_HEADERS = {
    "id": "id identifikator oznaka",
    "title": "title naslov headline",
    "text": "text tekst body content sadrzaj clanak article",
    "keyphrases": "keyphrases kljucnerijeci kljucnefraze kljucniizrazi keywords tags tagovi oznake",
    "annotations": "annotations",
}


class Row(NamedTuple):
    place: str  # such as `row 7`
    fields: Mapping[str, object]
    fault: str = ""


class ReadOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    id_column: str | None = None
    title_column: str | None = None
    text_column: str | None = None
    keyphrases_column: str | None = None
    skip_broken: bool = Field(False, description="Leave broken rows out, and report them")

    def columns(self, headers: Iterable[object]) -> dict[str, int]:
        """The place of each field that the headers have."""
        names = [_simplified(str(header)) for header in headers]
        places = {}
        for field, usual in _HEADERS.items():
            given = getattr(self, f"{field}_column", None)
            wanted = usual.split() if given is None else [_simplified(given)]
            if present := [name for name in wanted if name in names]:
                if names.count(present[0]) > 1:
                    raise InvalidInputError(f"two columns are named {present[0]}")
                places[field] = names.index(present[0])
        return places

    def absent(self, found: Iterable[str]) -> list[str]:
        """The columns that were asked for by name, and are not among the fields found."""
        named = (getattr(self, f"{field}_column", None) for field in _HEADERS if field not in found)
        return [name for name in named if name is not None]

    def no_text(self, headers: Iterable[object]) -> str:
        listed = ", ".join(str(header)[:30] for header in list(headers)[:12])
        if self.text_column is not None:
            return f"there is no column {self.text_column} among: {listed}"
        return f"no column is plainly the text; name one as the text column: {listed}"


@lru_cache(maxsize=256)
def _simplified(header: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", header[:100]).casefold())
