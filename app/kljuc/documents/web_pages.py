"""The headline and the main text of a web page.

Trafilatura finds the body. It often leaves out the headline and the lead, which are looked for
above the body's first paragraph.
"""

import email
import io
import re
import unicodedata
import warnings
from typing import IO, Any, NamedTuple

from kljuc.documents.decoding import declared_encoding, decoded
from kljuc.documents.markup import read_markup
from kljuc.errors import TooLargeError

with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that are never made
    import trafilatura

_BLOCKS = "p div section article header main li td blockquote h1 h2 h3 h4 h5 h6".split()
_AROUND = "script style noscript template nav aside footer figure button select time".split()
_NOT_CONTENT = r"(?i)logo|site-?(?:title|name)|caption|share|social|cookie|breadcrumb|related"
_LONGEST_SITE_NAME, _SHORTEST_LEAD, _SHORTEST_BODY = 2, 4, 8  # words
_MOST_TAGS = 200_000  # each takes a kilobyte of memory
_MOST_LEADS = 3  # paragraphs
_COMPARED = 40  # characters
_BOUNDARY = "\ue000"  # of private use, so in no text


class _Block(NamedTuple):
    tag: str
    text: str


def read_html(file: IO[bytes], encoding: str | None) -> tuple[str, str]:
    """The headline, if the page has one, and the text without it."""
    page = io.BytesIO(read_markup(file))
    with decoded(page, encoding or declared_encoding(page)) as text:
        markup = unicodedata.normalize("NFC", text.read())  # as trafilatura's text will be
    if markup.count("<") > _MOST_TAGS:
        raise TooLargeError(f"it has more than the limit of {_MOST_TAGS:,} tags")
    tree = trafilatura.load_html(markup if "<html" in markup.lower() else f"<html>{markup}")
    if tree is None:
        return "", ""
    body = (trafilatura.extract(tree, include_comments=False) or "").splitlines()
    named = [_tidy(name) for name in tree.xpath("//meta[@property='og:title']/@content")]
    page_title, links = _tidy(tree.findtext(".//title") or ""), _link_texts(tree)
    blocks = _blocks(tree)
    start = _body_start(blocks, body)
    names = [*named, page_title]
    if (at := _headline(blocks[:start], names)) is None:
        at = _headline(blocks, names)
    if at is None:
        title, leads = next(iter(named), ""), []
    else:
        title, read = blocks[at].text, _squeezed("".join(body))
        between = [block.text for block in blocks[at + 1 : start or 0] if block.text not in links]
        prose = [text for text in between if len(text.split()) >= _SHORTEST_LEAD]
        leads = [text for text in prose[:_MOST_LEADS] if _squeezed(text) not in read]
    paragraphs = [line for line in leads + body if _squeezed(line) != _squeezed(title)]
    return (title, "\n\n".join(paragraphs).strip()) if paragraphs else ("", title)


def read_mhtml(file: IO[bytes], encoding: str | None) -> tuple[str, str]:
    """The first page of a web archive."""
    parts = email.message_from_bytes(read_markup(file)).walk()
    page = [part for part in parts if part.get_content_type() == "text/html"][0]  # noqa: RUF015
    markup = page.get_payload(decode=True)
    assert isinstance(markup, bytes)
    charset = page.get_content_charset("utf-8")
    unsure = charset in ("utf-8", "us-ascii", "unicode")  # the guess reads these, and stray bytes
    return read_html(io.BytesIO(markup), encoding or (None if unsure else charset))


def _link_texts(tree: Any) -> set[str]:
    return {_tidy(link.text_content()) for link in tree.xpath("//a[@href][not(ancestor::a)]")}


def _blocks(tree: Any) -> list[_Block]:
    """The page's paragraphs and headings in order, without what surrounds articles. The tree is
    spent."""
    _promote_headline(tree)
    for element in list(tree.iter()):
        names = f"{element.get('class', '')} {element.get('id', '')}"
        # A wrapper of the whole page may have any class.
        marked = len(element) < 3 and re.search(_NOT_CONTENT, names) and not _is_wrapper(element)
        home = element.tag == "a" and (element.get("href") == "/" or element.get("rel") == "home")
        if element.tag in _AROUND or element.tag == "head" or marked or home:
            element.clear(keep_tail=True)
    for element in tree.iter("br"):
        element.tail = f" {element.tail or ''}"
    for element in tree.iter(*_BLOCKS):
        element.text = f"{_BOUNDARY}{element.tag} {element.text or ''}"
        element.tail = f"{_BOUNDARY}p {element.tail or ''}"
    parts = (part.partition(" ") for part in tree.text_content().split(_BOUNDARY)[1:])
    return [_Block(tag, _tidy(text)) for tag, _, text in parts if text.strip()]


def _promote_headline(tree: Any) -> None:
    """Where `h1` is missing or is the site's name, an article's opening `h2` takes its place."""
    article = tree.find(".//article")
    if article is None or tree.xpath("//article//h1 | //main//h1"):
        return
    heading = article.find(".//h2")
    if (
        heading is not None
        and all(len(h1.text_content().split()) <= _LONGEST_SITE_NAME for h1 in tree.iter("h1"))
        and _tidy(article.text_content()).startswith(_tidy(heading.text_content()))
    ):
        heading.tag = "h1"


def _is_wrapper(element: Any) -> bool:
    return next(element.iterdescendants("article", "main", "h1"), None) is not None


def _body_start(blocks: list[_Block], body: list[str]) -> int | None:
    """The block where the body's first paragraph stands."""
    headings = {_squeezed(block.text) for block in blocks if block.tag in ("h1", "h2")}
    lines = [line for line in body if _squeezed(line) not in headings]
    long = [line for line in lines if len(line.split()) >= _SHORTEST_BODY] or lines
    openings = [_squeezed(block.text)[:_COMPARED] for block in blocks]
    wanted = {_squeezed(line)[:_COMPARED] for line in long}
    return next((at for at, opening in enumerate(openings) if opening in wanted), None)


def _headline(blocks: list[_Block], names: list[str]) -> int | None:
    """The heading that the page is named after; or else the last `h1`."""

    def is_named(text: str) -> bool:
        return " " in text and any(2 * len(text) > len(name) and text in name for name in names)

    ranked = [
        (named, block.tag == "h1", at)
        for at, block in enumerate(blocks)
        if block.tag in ("h1", "h2", "h3")
        if (named := is_named(block.text)) or block.tag == "h1"
    ]
    return max(ranked)[2] if ranked else None


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _squeezed(text: str) -> str:
    """Letters and digits, which are the same however the markup was turned into text."""
    return re.sub(r"\W+", "", text)
