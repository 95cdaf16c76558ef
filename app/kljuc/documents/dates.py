"""Dates as ISO 8601 has them, as Croatians write them, and as programs store them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta

# How each month's name begins, without diacritics: in Croatian, in Serbian or English, and as a
# Roman numeral.
_MONTHS = (
    "sij|jan|i$", "velj|feb|ii$", "ozu|mar|iii$", "tra|apr|iv$", "svi|ma[jy]|v$", "lip|jun|vi$",
    "srp|jul|vii$", "kol|a[uv]g|viii$", "ruj|sep|ix$", "lis|o[ck]t|x$", "stu|nov|xi$",
    "pro|dec|xii$",
)  # fmt: skip
_TIME = r"\.?(?: ?g(?:od(?:ine)?)?\.?)?(?:(?:t|[ ,|/–-]+(?:u )?)\d\d?(?:[:.]?\d\d| ?h| sat).*)?"
_YEAR_FIRST = r"(?P<year>\d{4})[-./] ?(?P<month>\d\d?)[-./] ?(?P<day>\d\d?)" + _TIME
_COMPACT = r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:t\d.*|\d{6})?"
_DAY_FIRST = (
    r"(?:[a-z]+[.,]* )?(?P<day>\d\d?)[-./ ]+(?P<month>\d\d?|[a-z]+)[-./ ]+(?P<year>\d{4}|\d\d)"
    + _TIME
)
_LONGEST = 80  # characters
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)


def parse_date(value: object) -> date | None:
    """The day that a value names, without its time; `None` if it names none."""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if not isinstance(value, str | int | float) or len(text := str(value).strip()) > _LONGEST:
        return None
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))
    text = " ".join(text.split())
    for form in (_YEAR_FIRST, _COMPACT, _DAY_FIRST):
        if parts := re.fullmatch(form, text):
            try:
                return date(_year(parts["year"]), _month(parts["month"]), int(parts["day"]))
            except ValueError:
                return None
    return _from_number(text)


def could_be_month_first(value: object) -> bool:
    """Whether an American would read it as another day, as with `3/5/2021`."""
    parts = _slashed(value)
    return parts is not None and int(parts[2]) != int(parts[1]) <= 12


def month_comes_first(column: Iterable[object]) -> bool | None:
    """What the days past the 12th show of a column's dates with slashes, if they agree."""
    pairs = ((int(parts[1]), int(parts[2])) for parts in map(_slashed, column) if parts)
    orders = {second > 12 for first, second in pairs if (first > 12) != (second > 12)}
    return orders.pop() if len(orders) == 1 else None


def day_first(value: object, month_first: Callable[[], bool | None]) -> object:
    """A date with slashes as Croatians write it, if its order is known; any other as it is."""
    if not (parts := _slashed(value)) or (swapped := month_first()) is None:
        return value
    return parts.expand(r"\2.\1.\3" if swapped else r"\1.\2.\3")


def _slashed(value: object) -> re.Match[str] | None:
    return re.match(r"\s*(\d\d?)/(\d\d?)/(.*)", value) if isinstance(value, str) else None


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else datetime.strptime(digits, "%y").year


def _month(name: str) -> int:
    """0 for a word that is no month."""
    if name.isdigit():
        return int(name)
    return next((at for at, start in enumerate(_MONTHS, 1) if re.match(start, name)), 0)


def _from_number(text: str) -> date | None:
    """A spreadsheet's count of days, or Unix time in seconds or milliseconds."""
    if days := re.fullmatch(r"([1-6]\d{4})(?:[.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(days[1]))
    if seconds := re.fullmatch(r"(\d{9}|[12]\d{9})(?:\d{3}|\.\d+)?", text):
        return _UNIX_EPOCH + timedelta(seconds=int(seconds[1]))
    return None
