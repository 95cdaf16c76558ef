"""A paper's cover, statements, table of contents and running headers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from kljuc.croatian.paratext.labels import Kind, Label
from kljuc.croatian.paratext.lines import (
    CAPITAL,
    YEAR,
    Line,
    ends_sentence,
    has_auxiliary,
    is_names,
    lines_between,
)
from kljuc.croatian.word_lists import read_words
from kljuc.text.skipping import Skip

_COVER_WITHIN = 3_000  # characters from the start, by which a cover has named its kind
_LONGEST_COVER_LINE = 200
_SCHOOL = re.compile(rf"\b(?:{'|'.join(read_words('paratext/schools.txt'))})\b", re.IGNORECASE)
_PLACE_AND_YEAR = re.compile(
    rf"(?:U )?{CAPITAL}[\w ]{{2,25}},? [\w. ]{{0,16}}?{YEAR}\.?(?: god\S*)?"
)
_FULL_STOP = re.compile(r"(?<!\S)[^\W\d]{5,}[.!?]$|[^\W\d]{5}\. \w+ \w+")
_LONG_WORD = re.compile(r"[^\W\d]{4,}")
_SAMPLE = 30_000  # characters of the body in which a title's words are looked for

_LONGEST_STATEMENT = 1_200
_LEADER = re.compile(r"\.(?: ?\.){4,}+[^\S\n]*+\w{1,4}+[^\S\n]*+$", re.MULTILINE)
_METADATA = re.compile(r"\s*+(---|\+\+\+)[ \t]*\n(?:(?:[\w-]++(?::| ?=)|[ \t-])[^\n]*+\n){1,40}?\1")

_DIGITS = re.compile(r"[\d\s]+")
_HEADER = re.compile(rf"{CAPITAL}.{{10,}}[^:,;]")
_FEWEST_PAGES, _SHORTEST_PAGE, _LONGEST_HEADER = 3, 500, 120
_AT_EDGE = 2  # lines at the top and at the foot of a page


def cover(text: str, labels: Sequence[Label], start: int) -> list[Skip]:
    """The short lines around one such as "Diplomski rad" (master's thesis), but for the title."""
    kinds = [label for label in labels if label.kind == Kind.PAPER]
    if not kinds or kinds[0].start > start + _COVER_WITHIN:
        return []
    body = next((label.start for label in labels if label.kind == Kind.SECTION), len(text))
    lines = list(
        takewhile(_fits_a_cover, lines_between(text, start, min(body, start + _COVER_WITHIN)))
    )
    roles = {label.start for label in labels if label.kind in (Kind.ROLE, Kind.PAPER)}
    formal = [
        line
        for line in lines
        if line.start in roles
        or _PLACE_AND_YEAR.fullmatch(line.text)
        or (_SCHOOL.search(line.text) and len(line.text.split()) < 9)
    ]
    if len(formal) < 2 or formal[-1].end < kinds[0].start:
        return []
    sample = text[formal[-1].end : formal[-1].end + _SAMPLE]
    return [
        Skip(line.start, line.end, "front-matter")
        for line in lines
        if line in formal or (not _names_subject(line, sample) and _is_near(line, formal[-1]))
    ]


def _fits_a_cover(line: Line) -> bool:
    sentence = _FULL_STOP.search(line.text) or (has_auxiliary(line.text) and len(line.text) > 60)
    return len(line.text) <= _LONGEST_COVER_LINE and not sentence


def _is_near(line: Line, last_formal: Line) -> bool:
    """After the last formal line, only the author's name is still the cover."""
    return line.start < last_formal.start or is_names(line.text)


def _names_subject(line: Line, body: str) -> bool:
    """Whether its words recur in lower case, as a title's do and a person's do not."""
    words = _LONG_WORD.findall(line.text.lower())
    recurring = sum(f" {word[: max(len(word) - 2, 4)]}" in body for word in words)
    return 2 * recurring > len(words) or (recurring > 0 and not is_names(line.text))


def statement(heading: Label) -> Iterator[Skip]:
    """Such as thanks, if the next heading comes soon."""
    if heading.stop - heading.end <= _LONGEST_STATEMENT:
        yield Skip(heading.start, heading.stop, "front-matter")


def contents(text: str) -> Iterator[Skip]:
    """Lines that lead by dots to a page number."""
    for leader in _LEADER.finditer(text):
        start = text.rfind("\n", 0, leader.start()) + 1
        if leader.start() - start <= _LONGEST_COVER_LINE:
            yield Skip(start, leader.end(), "front-matter")


def metadata(text: str, start: int) -> Iterator[Skip]:
    """The YAML or TOML block that opens a Markdown file."""
    if block := _METADATA.match(text, start):
        yield Skip(*block.span(), "front-matter")


def running_headers(text: str, page_starts: Sequence[int]) -> Iterator[Skip]:
    """Short lines that recur, but for their numbers: at the edges of pages, or a page's length
    apart if the text has no page breaks. A title keeps its first place."""
    alike: defaultdict[str, list[Line]] = defaultdict(list)
    for start, stop in pairwise([0, *page_starts, len(text)]):
        lines = list(lines_between(text, start, stop))
        for line in sorted({*lines[:_AT_EDGE], *lines[-_AT_EDGE:]}) if page_starts else lines:
            if len(line.text) <= _LONGEST_HEADER and not ends_sentence(line.text):
                alike[_DIGITS.sub("", line.text)].append(line)
    for words, lines in alike.items():
        gaps = (later.start - earlier.end for earlier, later in pairwise(lines))
        spaced = page_starts or (
            _HEADER.fullmatch(words) and min(gaps, default=0) >= _SHORTEST_PAGE
        )
        if len(lines) >= _FEWEST_PAGES and spaced:
            title = lines[0].start < _SHORTEST_PAGE and _names_subject(lines[0], text[:_SAMPLE])
            yield from (Skip(line.start, line.end, "front-matter") for line in lines[title:])
