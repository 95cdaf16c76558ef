"""HTML's tags, comments and entities, and the shortcodes that are written like tags."""

import html
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from kljuc.text.markup.names import (
    HIDDEN,
    INLINE,
    KNOWN_SHORTCODES,
    KNOWN_TAGS,
    SPACED,
    reason_to_skip,
)
from kljuc.text.rewriting import Replacement
from kljuc.text.skipping import Skip

# The count of attributes is bounded and nothing is matched twice, which keeps the search linear.
_TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>[A-Za-z][A-Za-z0-9:_-]*+)"
    r"(?P<attributes>[\s/](?:=\s*+\"[^\"]*+\"|=\s*+'[^']*+'|=|[^<>=]++){0,200}+)?(?:>|\Z)"
)
_SHORTCODE = re.compile(
    r"\[(?P<closes>/?)(?P<name>[A-Za-z][A-Za-z0-9_-]*+)(?P<attributes>[ =/][^\[\]]*+)?\](?!\()"
)
_OPENINGS = [re.compile(start) for start in (r"<", r"\[(?=[/A-Za-z])", r"\]\]>")]
_DECLARATION = re.compile(r"<!--|<!\[CDATA\[|\]\]>|<[!?][A-Za-z\[][^<>]*+>")
_CLOSER = re.compile(r"[<\[]/([A-Za-z][A-Za-z0-9:_-]*+)\s*+[>\]]")
_ATTRIBUTES = re.compile(r"\s*+[\w:.-]*+=\S|(?:\s++[\w:.-]++){1,4} ?= ?[\"']")
_ENTITY = re.compile(r"&(?:amp;)*+(#[0-9]{1,7};?|#[xX][0-9A-Fa-f]{1,6};?|nbsp;?|\w{2,31};|)")
_GOES_ON = re.compile(r"(?:[ \t]|</\w+>){0,9}[a-zčćđšž,]")
_LINE_BREAK = re.compile(r"[\r\n]\s*+")
_PARAGRAPHS = frozenset("p li td th h1 h2 h3 h4 h5 h6".split())
_LONGEST_CUT_OFF = 200  # characters of a tag in which an excerpt ends
_LONGEST_BOX = 800  # characters; a larger element holds the article, whatever its class


class _Tag(NamedTuple):
    """A comment, or a hidden element with its content, is one tag with no name."""

    start: int
    end: int
    stand_in: str
    name: str = ""
    closes: bool = False
    attributes: str = ""


def element_markup(text: str) -> tuple[list[Replacement], list[Skip]]:
    """What to put in place of each tag, and the elements that are no part of the article."""
    if "<" not in text and "[" not in text:
        return [], []
    tags = list(_tags(text))
    return [*(tag[:3] for tag in tags), *_source_breaks(text, tags)], _boxes(
        text, tags
    ) if tags else []


def entities(text: str) -> Iterator[Replacement]:
    """Also those that were escaped twice, as `&amp;scaron;` is."""
    for entity in _ENTITY.finditer(text):
        meaning = html.unescape(f"&{entity[1]}")
        if meaning != entity[0]:
            yield *entity.span(), meaning


def _tags(text: str) -> Iterator[_Tag]:
    closers: defaultdict[str, deque[re.Match[str]]] = defaultdict(deque)
    starts = sorted(found.start() for opening in _OPENINGS for found in opening.finditer(text))
    for closer in filter(None, (_CLOSER.match(text, start) for start in starts)):
        closers[closer[1].lower()].append(closer)
    last_comment_end, end = text.rfind("-->") if starts else -1, 0
    for start in starts:
        if start < end:
            continue
        if declaration := _DECLARATION.match(text, start):
            end = declaration.end()
            if declaration[0] == "<!--" and last_comment_end >= end:
                end = text.index("-->", end) + len("-->")
            yield _Tag(start, end, "")
        elif tag := _TAG.match(text, start) or _SHORTCODE.match(text, start):
            name, closes, attributes = tag["name"].lower(), tag["closes"], tag["attributes"] or ""
            ahead = closers[name]
            while ahead and ahead[0].start() < start:
                ahead.popleft()
            if ahead and name in HIDDEN and not closes and not attributes.endswith("/"):
                end = ahead[0].end()
                yield _Tag(start, end, " ")
            elif ahead or _is_lone_tag(tag[0], name, attributes):
                end = tag.end()
                yield _Tag(start, end, _stand_in(name), name, bool(closes), attributes)


def _is_lone_tag(whole: str, name: str, attributes: str) -> bool:
    """Whether an unclosed tag is markup. `List<String>`, `x <a ili y> b` and `[sic]` are not."""
    if not whole.endswith((">", "]")) and (name not in KNOWN_TAGS or len(whole) > _LONGEST_CUT_OFF):
        return False
    if attributes.strip().strip("/"):
        return bool(_ATTRIBUTES.match(attributes))
    if whole.startswith("["):
        return name in KNOWN_SHORTCODES or "_" in name
    return name in KNOWN_TAGS or whole.endswith("/>")


def _stand_in(name: str) -> str:
    if name in INLINE or ":" in name:  # Word leaves tags such as `<st1:place>`
        return ""
    return " " if name in SPACED else "\n\n"


def _source_breaks(text: str, tags: list[_Tag]) -> Iterator[Replacement]:
    """Inside `<p>` and its like, a line break of the source is a space. A blank line is one only
    in mid-sentence, since some editors keep all their paragraphs in one element."""
    blocks = [tag for tag in tags if tag.stand_in == "\n\n" and tag.name != "br"]
    for opening, following in pairwise(blocks):
        if opening.name in _PARAGRAPHS and following.closes and not opening.closes:
            for space in _LINE_BREAK.finditer(text, opening.end, following.start):
                if space[0].count("\n") < 2 or text[space.end()].islower():
                    yield *space.span(), " "


def _boxes(text: str, tags: list[_Tag]) -> list[Skip]:
    """The elements that `reason_to_skip` knows, unless they hold the article or part of a
    sentence."""
    bounds = zip([0, *(tag.end for tag in tags)], [*(tag.start for tag in tags), None], strict=True)
    shown_before = list(accumulate(len(text[start:end].strip()) for start, end in bounds))
    largest = min(_LONGEST_BOX, shown_before[-1] * 2 / 3)
    opened: defaultdict[str, list[int]] = defaultdict(list)
    boxes, last_link = [], -1
    for number, tag in enumerate(tags):
        if not tag.closes:
            opened[tag.name].append(number)
            last_link = number if tag.name == "a" else last_link
        elif opened[tag.name]:
            first = opened[tag.name].pop()
            reason = reason_to_skip(tag.name, tags[first].attributes, last_link > first)
            in_sentence = tag.name in INLINE and _GOES_ON.match(text, tag.end)
            if reason and shown_before[number] - shown_before[first] < largest and not in_sentence:
                boxes.append(Skip(tags[first].start, tag.end, reason))
    return boxes
