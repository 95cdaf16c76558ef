"""A paper's list of references, and the citations in its sentences."""

import re
from collections.abc import Iterator, Sequence

from kljuc.croatian.paratext.labels import Label
from kljuc.croatian.paratext.lines import CAPITAL, YEAR, has_auxiliary, is_prose, lines_between
from kljuc.text.skipping import Skip

_SURNAME = rf"(?:(?:de|van|von) )?{CAPITAL}[\w'-]*+\.?"
_OTHERS = r",?\s(?:i\s(?:sur|sar|dr)\b\.?|i\s(?:su|sa)radnici|et\.?\sal\b\.?)"
_AUTHORS = rf"{_SURNAME}(?:(?:,\s|\s(?:i|&|and)\s|\s){_SURNAME}){{0,7}}+(?P<others>{_OTHERS})?"
_PAGES = r"(?::|,\s(?:str|pp?)\.|,)\s?\d[\d–-]*+\.?"
_WHEN = rf"{YEAR}[a-z]?\.?(?:,\s{YEAR}[a-z]?\.?){{0,3}}(?P<pages>{_PAGES})?"
_SOURCE = re.compile(rf"\s*+(?:[a-z]{{3,6}}[.:]?\s)?{_AUTHORS}(?P<comma>,)?\s{_WHEN}\s*+")
_BRACKETS = re.compile(rf"\((?=[^()]{{0,150}}?{YEAR})([^()]{{4,400}}+)\)")
_ONLY_WHEN = re.compile(_WHEN)
_NAMED_BEFORE = re.compile(
    rf"(?<!\w){_SURNAME}(?:\s(?:i|&)\s{_SURNAME})?(?P<others>{_OTHERS})?\s?$"
)
_WORD = re.compile(r"\w+")
_STEM = 5  # letters of a surname that its inflection seldom changes
_ENOUGH_ALIKE = 3  # brackets such as (Horvat 2009), which alone may be an event and its year

_OPENS_ENTRY = re.compile(rf"\[\d+\]|(?:\d+[.)]?\s+)?[\w'-]+(?: [\w'-]+)?,? {CAPITAL}\.")
_DETAIL = re.compile(rf"{YEAR}|https?:|www\.|\bstr\.|\bpp\.|\b(?:doi|DOI|ISBN|NN)\b")
_MOST_LINES_BETWEEN = 3  # of a wrapped entry, with no sign of being one
_LONGEST_ENTRY = 600  # characters


def reference_list(text: str, heading: Label) -> Iterator[Skip]:
    """The entries under a heading, until sentences resume."""
    entries, since_entry = [], 0
    for line in lines_between(text, heading.end, heading.stop):
        if since_entry > _MOST_LINES_BETWEEN:
            break
        if len(line.text) <= _LONGEST_ENTRY and _is_entry(line.text):
            entries.append(line)
            since_entry = 0
        elif is_prose(line.text) and (not entries or len(line.text) > 120):
            break
        else:
            since_entry += 1
    if entries:
        yield Skip(heading.start, entries[-1].end, "references")


def _is_entry(line: str) -> bool:
    return bool(_OPENS_ENTRY.match(line) or (_DETAIL.search(line) and not has_auxiliary(line)))


def citations(text: str, lists: Sequence[Skip]) -> list[Skip]:
    """Sources in brackets, and authors before a bracketed year if they are cited elsewhere."""
    sure: list[Skip] = []
    unsure: list[Skip] = []
    years = []
    for brackets in _BRACKETS.finditer(text):
        sources = list(map(_SOURCE.fullmatch, brackets[1].split(";")))
        if all(sources):
            marked = any(source and any(source.groupdict().values()) for source in sources)
            (sure if marked else unsure).append(Skip(*brackets.span(1), "references"))
        elif _ONLY_WHEN.fullmatch(brackets[1]):
            years.append(brackets.start())
    found = sure + unsure if lists or len(sure + unsure) >= _ENOUGH_ALIKE else sure
    cited = {word[:_STEM] for skip in (*found, *lists) for word in _WORD.findall(text, *skip[:2])}
    for end in years:
        named = _NAMED_BEFORE.search(text, max(end - 60, 0), end)
        if named and (named["others"] or named[0].split()[0][:_STEM] in cited):
            found.append(Skip(*named.span(), "references"))
    return found
