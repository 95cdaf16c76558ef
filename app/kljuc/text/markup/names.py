"""What the names of elements and of their classes mean, in HTML and in shortcodes alike."""

import re

from kljuc.text.skipping import SkipReason

# Inside a word or a sentence. Any other element ends a paragraph.
INLINE = frozenset(
    "a abbr acronym b bdi bdo big cite code color data del dfn dropcap em font highlight i ins kbd "
    "label link mark nobr q s samp size small span strike strong sub time tooltip tt u url var "
    "wbr".split()
)
# Between two words of a sentence.
SPACED = frozenset("img input picture source sup".split())
# With content that is not shown, or is no part of the text.
HIDDEN = frozenset(
    "audio button canvas embed head iframe img nav noscript object script select style svg "
    "template textarea video vimeo xml youtube".split()
)
# Markup even with no attribute and no closing tag.
KNOWN_TAGS = frozenset(
    "article aside blockquote body br center dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 "
    "h6 header hr html li main meta ol p pre section table tbody td th thead tr ul".split()
).union(INLINE, SPACED, HIDDEN)
KNOWN_SHORTCODES = frozenset("ad ads audio banner br gallery hr more playlist toc video".split())

_CLASS_WORDS: dict[SkipReason, str] = {
    "byline": "author autor byline copyright credit dateline potpis",
    "related": "ad advert advertisement embed instagram newsletter oglas povezan promo readalso "
    "readmore recommended related share sharing social tweet vezan",
}
_REASONS = {word: reason for reason, words in _CLASS_WORDS.items() for word in words.split()}
_CLASSES = re.compile(r"\b(?:class|id|itemprop|rel) ?= ?(\"[^\"]*|'[^']*|\S+)", re.IGNORECASE)
_WORD = re.compile(r"[Rr]ead[-_]?(?:[Mm]ore|[Aa]lso)|[A-Z]?[a-z]+")


def reason_to_skip(name: str, attributes: str, has_link: bool) -> SkipReason | None:
    """Why an element is no part of the article, if its name or its class says so."""
    for found in _WORD.findall(" ".join([name, *_CLASSES.findall(attributes)])):
        word = re.sub("[-_]", "", found.lower())
        if reason := _REASONS.get(word) or _REASONS.get(word[:-1] if word[-1] in "sio" else ""):
            return reason
    return "related" if name == "aside" and has_link else None
