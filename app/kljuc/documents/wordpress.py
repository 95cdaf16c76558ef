"""WordPress posts, from its export file or from replies of its REST API."""

import re
from collections.abc import Iterator, Mapping
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from kljuc.documents.decoding import declared_encoding, decoded
from kljuc.documents.records import record_row
from kljuc.documents.rows import ReadContext, Row
from kljuc.errors import InvalidInputError

_CONTENT = "{http://purl.org/rss/1.0/modules/content/}encoded"
_CHUNK = 1_000_000  # characters; the parser scans an unfinished tag again with each chunk


def export_rows(file: IO[bytes], context: ReadContext) -> Iterator[Row]:
    encoding = context.options.encoding or declared_encoding(file)
    with decoded(file, encoding) as text:
        for number, item in enumerate(_items(text), 1):
            place, content = f"item {number}", item.findtext(_CONTENT, "")
            kind, status = item.findtext("{*}post_type"), item.findtext("{*}status", "")
            if kind is None:
                raise InvalidInputError(f"{place}: it is XML, but not a WordPress export")
            if (kind, status) == ("post", "publish"):
                yield record_row(place, _record(item, content), context)
            elif content.strip():
                context.leave_out(place, _not_published(kind, status))
            else:
                context.warn(place, "attachments, menus and other items with no text were not read")


def is_rest_post(item: Mapping[str, Any]) -> bool:
    return isinstance(item.get("content"), dict) and "rendered" in item["content"]


def rest_rows(place: str, post: Mapping[str, Any], context: ReadContext) -> Iterator[Row]:
    """The post's row, if it is published. Its tags have names only if `_embed` was asked for."""
    if (status := post.get("status", "publish")) != "publish":
        context.leave_out(place, _not_published(post.get("type", "post"), status))
        return
    record = {
        key: value.get("rendered", value) if isinstance(value, dict) else value
        for key, value in post.items()
    }
    try:
        terms = [term for group in post["_embedded"]["wp:term"] for term in group]
        record["tags"] = [term["name"] for term in terms if term["taxonomy"] == "post_tag"]
    except KeyError, TypeError:
        pass
    yield record_row(place, record, context)


def _not_published(kind: object, status: object) -> str:
    return f"it is not a published post, but a {kind!s:.30} with the status {status!s:.30}"


def _record(item: Element, content: str) -> dict[str, object]:
    def terms(taxonomy: str) -> list[str]:
        found = item.iterfind(f"category[@domain='{taxonomy}']")
        return list(dict.fromkeys(term.text or "" for term in found))

    return {
        "post_id": item.findtext("{*}post_id"),
        "title": item.findtext("title"),
        "content": content,
        "post_date": item.findtext("{*}post_date"),
        "post_tag": terms("post_tag"),
        "category": terms("category"),
    }


class _WellFormed:
    """WordPress writes control codes as posts have them, and its plug-ins add blank first lines."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._begun = text, False

    def read(self, _size: int = 0) -> str:
        chunk = re.sub("[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]", " ", self._text.read(_CHUNK))
        chunk, self._begun = chunk if self._begun else chunk.lstrip(), True
        return chunk


def _items(text: IO[str]) -> Iterator[Element]:
    """Each `rss/channel/item`, which is then forgotten."""
    parents: list[Element] = []
    try:
        for event, element in iterparse(_WellFormed(text), ("start", "end")):
            if event == "start":
                if not parents and element.tag != "rss":
                    raise InvalidInputError("it is XML, but not a WordPress export")
                parents.append(element)
                continue
            parents.pop()
            if len(parents) == 2:
                if element.tag == "item":
                    yield element
                parents[-1].clear()
    except ParseError as error:
        raise InvalidInputError(f"it is not valid XML ({error})") from error
    except DefusedXmlException as error:
        raise InvalidInputError("it defines XML entities, which are not read") from error
