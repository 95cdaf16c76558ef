"""Which column of a table holds which field of a document."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kljuc.errors import InvalidInputError
from kljuc.text.cyrillic import to_latin
from kljuc.text.rewriting import Rewritten

# For each field, the headings that mean it. Where a file has two of these, the first is taken.
_STANDARD = {
    "id": "id identifikator oznaka",
    "title": "title naslov headline",
    "text": "text tekst body content sadrzaj clanak article",
    "keyphrases": "keyphrases kljucnerijeci kljucnefraze kljucniizrazi keywords tags tagovi oznake",
    "annotations": "annotations",
    "rejected": "rejected",
    "date": "",
}
# These, and a heading that adds a qualifier or a remark in brackets, are taken as a guess.
_LIKELY = {
    "keyphrases": "kljucnereci kljucnipojmovi teme topics predmetnice deskriptori "
    "keyphrase keyword kljucnarijec kljucnipojam tag",
    "date": "datumobjave datumobjavljivanja datumivrijemeobjave vrijemeobjave objavljeno "
    "datepublished publicationdate publisheddate publishdate pubdate publishedat published "
    "date datum datumivrijeme datetime createdat created",
}
_NUMBERED_ONLY = "oznaka tema topic predmetnica deskriptor"  # tags only as `Tema 1`, `Tema 2`
_BEFORE = "article|post|news|document|full|main|puni|cijeli|glavni"
_AFTER = "clanka|vijesti|objave|teksta|dokumenta|priloga|rada|html"
FIELDS = tuple(_STANDARD)


class Columns(NamedTuple):
    places: Mapping[str, tuple[int, ...]]  # each field's columns; only tags can have several
    guessed: frozenset[str]  # the fields whose heading was neither standard nor named


def find_columns(headings: Sequence[str], named: Mapping[str, str]) -> Columns:
    """`named` has the heading that the user gave for a field."""
    names = [simplified(heading) for heading in headings]
    places: dict[str, tuple[int, ...]] = {}
    for field, standard in _STANDARD.items():
        wanted = [simplified(named[field])] if field in named else standard.split()
        if present := [name for name in wanted if name in names]:
            places[field] = tuple(at for at, name in enumerate(names) if name == present[0])
            if places[field][1:] and field != "keyphrases":
                raise InvalidInputError(f"two columns are named {present[0]}")
    certain = set(places)
    for field in (field for field in FIELDS if field not in certain and field not in named):
        taken = {at for columns in places.values() for at in columns}
        free = {at: heading for at, heading in enumerate(headings) if at not in taken}
        if found := _likeliest(field, free):
            places[field] = found
    if tags := places.get("keyphrases"):
        taken = {at for columns in places.values() for at in columns}
        series = _unnumbered(names[tags[0]])
        numbered = (at for at, name in enumerate(names) if series == _unnumbered(name) != name)
        places["keyphrases"] = tuple(sorted({*tags, *set(numbered) - taken}))
    return Columns(places, frozenset(places.keys() - certain))


def _likeliest(field: str, headings: Mapping[int, str]) -> tuple[int, ...]:
    """The columns whose heading comes first in the field's lists. A tie is no plain meaning."""
    bases = f"{_STANDARD[field]} {_LIKELY.get(field, '')}".split()
    number = ""
    if field == "keyphrases":
        bases, number = bases + _NUMBERED_ONLY.split(), r"\d*"
    form = re.compile(f"(?:{_BEFORE})?({'|'.join(bases)})(?:{_AFTER})?({number})")
    ranks: dict[int, list[int]] = {}
    for at, heading in headings.items():
        parts = form.fullmatch(simplified(re.sub(r"(?<=.)\([^()]*\)\s*$", "", heading[:100])))
        if parts and (parts[2] or not number or parts[1] not in _NUMBERED_ONLY.split()):
            ranks.setdefault(bases.index(parts[1]), []).append(at)
    best = ranks[min(ranks)] if ranks else []
    if number:
        return tuple(at for at in best if headings[at] == headings[best[0]])
    return () if best[1:] else tuple(best)


def _unnumbered(name: str) -> str:
    return name.rstrip("0123456789")


def simplified(heading: str) -> str:
    """In Latin letters, without case, diacritics, spaces and punctuation."""
    latin = to_latin(Rewritten(heading[:100])).text
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", latin).casefold())
