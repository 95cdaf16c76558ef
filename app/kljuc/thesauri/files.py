"""Read a vocabulary from a file of any kind."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import IO

from kljuc.documents.decoding import decoded
from kljuc.documents.kinds import head_of
from kljuc.documents.single import read_content
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.keyphrases.options import MOST_TERMS, CheckedTerms, Concept, not_too_long
from kljuc.support.validation import checked, checked_json
from kljuc.thesauri.tables import WORKBOOK_SUFFIXES, delimited_entries, workbook_entries

_XML_SUFFIXES, _TURTLE_SUFFIXES = (".rdf", ".xml", ".owl"), (".ttl", ".turtle", ".n3", ".nt")
_XML = rb"<\?xml|<!DOCTYPE\s+rdf|<\w+:\w+\s+xmlns"
_BULLET = re.compile("^[-–*•·] ")
_TURTLE = rb"(?im)^\s*(?:@?prefix\s+\w*:\s*<|<\S+>\s+<\S+>)"

# Where a file has it, and a term or the fields of a `Concept`.
Entry = tuple[str, str | dict[str, object]]


def read_vocabulary(
    file: IO[bytes], name: str, most_bytes: int, encoding: str | None = None
) -> CheckedTerms:
    """`name` gives the format where the content does not, and is what errors call the file."""
    try:
        if (size := file.seek(0, os.SEEK_END)) > most_bytes:
            raise TooLargeError(f"it has {size:,} bytes; the limit is {most_bytes:,}")
        terms: list[str | Concept] = []
        for place, entry in _entries(file, name, most_bytes, encoding):
            if len(terms) == MOST_TERMS:
                raise TooLargeError(f"it has more than the limit of {MOST_TERMS:,} terms")
            terms.append(_checked(place, entry))
        if not terms:
            raise InvalidInputError("it has no terms")
        not_too_long(terms)
    except InvalidInputError as error:
        raise type(error)(f"{name}: {error}") from error
    return CheckedTerms(terms)


def _entries(file: IO[bytes], name: str, most_bytes: int, encoding: str | None) -> Iterable[Entry]:
    suffix, head = PurePath(name).suffix.lower(), head_of(file)
    is_xml = suffix in _XML_SUFFIXES or bool(re.match(_XML, head))
    is_turtle = suffix in _TURTLE_SUFFIXES or bool(re.search(_TURTLE, head))
    if suffix in WORKBOOK_SUFFIXES:
        return workbook_entries(file, most_bytes)
    if suffix in (".csv", ".tsv"):
        return delimited_entries(file, encoding)
    if suffix == ".jsonld":
        raise InvalidInputError("JSON-LD is not read; save the thesaurus as Turtle or RDF/XML")
    if suffix == ".json":
        return _json_entries(file, encoding)
    if is_xml or is_turtle:
        from kljuc.thesauri.skos import skos_entries  # brings in an RDF parser

        return skos_entries(file, encoding, is_xml=head.startswith(b"<") and is_xml)
    if b"\t" in head.strip():  # as Excel saves a table as text
        return delimited_entries(file, encoding)
    return _lines("\n".join(filter(None, read_content(file, name, most_bytes, encoding))))


def _lines(text: str) -> Iterator[Entry]:
    """Without their bullets, and without their numbers if the list begins at 1 and goes on."""
    if re.match(r"\s*1[.)] .*\n\s*2[.)] ", text):
        text = re.sub(r"(?m)^[ \t]*\d+[.)] ", "", text)
    for number, line in enumerate(text.splitlines(), 1):
        if term := _BULLET.sub("", " ".join(line.split())):
            yield f"line {number}", term


def _json_entries(file: IO[bytes], encoding: str | None) -> Iterator[Entry]:
    """A list of terms, alone or as `GET /vocabularies/{name}` gives it."""
    with decoded(file, encoding) as text:
        value = checked_json(text.read(), "terms")
    listed = value.get("terms") if isinstance(value, dict) else value
    if not isinstance(listed, list):
        raise InvalidInputError("it is neither a list nor an object with `terms`")
    return ((f"term {number}", entry) for number, entry in enumerate(listed, 1))


def _checked(place: str, entry: str | dict[str, object]) -> str | Concept:
    try:
        concept = checked(Concept, {"term": entry} if isinstance(entry, str) else entry)
    except InvalidInputError as error:
        raise InvalidInputError(f"{place}: {error}") from None
    return concept if concept.id is not None or concept.synonyms else concept.term
