"""What reading a file found, besides its documents."""

from collections import Counter
from dataclasses import dataclass, field

_MOST_PLACES = 3  # that one warning names
_MOST_COLUMNS = 200  # each row of a JSON file can bring new ones


@dataclass
class Report:
    """It is filled in as the documents are read."""

    columns: dict[str, str | None] = field(default_factory=dict)  # a heading's field, if it has one
    skipped: list[str] = field(default_factory=list)  # each row or file left out, with the cause
    _places: dict[str, list[str]] = field(default_factory=dict)
    _counts: Counter[str] = field(default_factory=Counter)

    def add_column(self, heading: str, name: str | None) -> None:
        heading = _encodable(heading)
        if name or (heading not in self.columns and len(self.columns) < _MOST_COLUMNS):
            self.columns[heading] = name

    def leave_out(self, place: str, cause: str) -> None:
        self.skipped.append(_encodable(f"{place}: {cause}"))

    def warn(self, place: str, cause: str) -> None:
        """Note something that was read only in part, or by a guess."""
        self._counts[cause] += 1
        if self._counts[cause] <= _MOST_PLACES:
            self._places.setdefault(cause, []).append(_encodable(place))

    @property
    def used_columns(self) -> dict[str, str]:
        return {heading: name for heading, name in self.columns.items() if name}

    @property
    def unused_columns(self) -> list[str]:
        return [heading for heading, name in self.columns.items() if not name]

    @property
    def warnings(self) -> list[str]:
        """A line for each cause, with its first places."""
        lines = []
        for cause, places in self._places.items():
            more = self._counts[cause] - len(places)
            lines.append(f"{', '.join(places)}{f' and {more:,} more' if more else ''}: {cause}")
        return lines


def _encodable(text: str) -> str:
    """JSON can spell a lone surrogate, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
