"""Find what surrounds the body of an article or a paper: its paratext.

Every rule errs on the side of reading, since a lost sentence costs more than a stray byline.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kljuc.croatian.paratext import bylines, front_matter, references
from kljuc.croatian.paratext.keywords import own_keywords
from kljuc.croatian.paratext.labels import Followed, Kind, Label, find_labels
from kljuc.croatian.paratext.related import pointed_to, related
from kljuc.text.skipping import Skip

_PAGE_BREAK = re.compile("\f")
_OTHER_LINE_ENDS = (("\r\n", " \n"), ("\r", "\n"), ("\f", "\n"), ("\u2028", "\n"), ("\u00a0", " "))


class Paratext(NamedTuple):
    skips: list[Skip]
    keywords: list[str]  # those that the text lists for itself


def find_paratext(text: str, text_start: int) -> Paratext:
    """`text_start` is where the title ends, or 0."""
    page_starts = [page.end() for page in _PAGE_BREAK.finditer(text)] if "\f" in text else []
    for old, new in _OTHER_LINE_ENDS:
        text = text.replace(old, new) if old[0] in text else text
    labels = [label for label in find_labels(text) if label.start >= text_start]
    cover = front_matter.cover(text, labels, text_start) if labels else []
    skips: list[Skip] = []
    keywords: list[str] = []
    for label in labels:
        skips += _announced(text, label, in_paper=bool(cover))
        if label.kind == Kind.KEYWORDS and label.followed != Followed.BY_WORDS:
            keywords += own_keywords(text, label)
    lists = [skip for skip in skips if skip.reason == "references"]
    skips += references.citations(text, lists) if "(" in text else []
    skips += pointed_to(text) if ">" in text else []
    skips += bylines.unlabelled(text, text_start)
    skips += front_matter.metadata(text, text_start)
    if page_starts or cover or lists:
        skips += front_matter.contents(text)
        skips += front_matter.running_headers(text, page_starts)
    return Paratext(skips + cover, keywords)


def _announced(text: str, label: Label, *, in_paper: bool) -> Iterator[Skip]:
    match label.kind, label.followed:
        case Kind.CREDIT, _:
            yield from bylines.credit(text, label, "byline")
        case Kind.ROLE, _:
            yield from bylines.credit(text, label, "front-matter")
        case Kind.RELATED, _:
            yield from related(text, label)
        case Kind.FURNITURE, Followed.BY_NOTHING:
            yield Skip(label.start, label.end, "related")
        case Kind.REFERENCES, Followed.BY_NOTHING | Followed.BY_COLON:
            yield from references.reference_list(text, label)
        case Kind.STATEMENT, Followed.BY_NOTHING if in_paper:
            yield from front_matter.statement(label)
        case Kind.SECTION | Kind.KEYWORDS, Followed.BY_NOTHING | Followed.BY_COLON:
            yield Skip(label.start, label.end, "front-matter")
