"""Remove HTML, entities, shortcodes and Markdown from a text.

Parsers of these languages give no offsets, and take a plain text's `a <b` for a tag. So each kind
of markup is found by a pattern, and whatever is not plainly markup stays.
"""

from kljuc.text.markup.elements import element_markup, entities
from kljuc.text.markup.markdown import markdown
from kljuc.text.rewriting import Replacement, Rewritten
from kljuc.text.skipping import Skip, as_sent

_SIGNS = "<&[{*_#>`~\\"  # all markup has one


def strip_markup(sent: Rewritten, text_start: int) -> tuple[Rewritten, list[Skip]]:
    """The text that a reader would see, and the passages that its markup sets apart, with offsets
    as sent. No element reaches from the title across `text_start`."""
    if not _has_signs(sent.text):
        return sent, []
    plain, skips = _strip(sent, text_start)
    if "&lt;" in sent.text:  # feeds and some editors store their markup escaped
        plain, more = _strip(plain, plain.position(text_start))
        skips += more
    return plain, skips


def _has_signs(text: str) -> bool:
    return any(map(text.__contains__, _SIGNS))


def _strip(marked: Rewritten, text_start: int) -> tuple[Rewritten, list[Skip]]:
    replacements: list[Replacement] = []
    skips: list[Skip] = []
    title = marked.text[:text_start].rstrip("\n")  # or a tag that is cut off would take the gap too
    for offset, field in (0, title), (text_start, marked.text[text_start:]):
        if not _has_signs(field):
            continue
        tags, apart = element_markup(field)
        found = sorted([*tags, *entities(field), *markdown(field)])
        replacements += [(offset + start, offset + end, new) for start, end, new in found]
        skips += [Skip(offset + start, offset + end, reason) for start, end, reason in apart]
    return marked.rewrite(replacements), as_sent(skips, marked)
