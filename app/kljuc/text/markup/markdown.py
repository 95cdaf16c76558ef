"""Markdown's marks. Those that are only punctuation to the tokenizer, such as bullets, stay."""

import re
from collections.abc import Iterator

from kljuc.text.rewriting import Replacement

_PARAGRAPH = "\n\n"
# Each pattern opens with one fixed character, since such a pattern is searched ten times as fast.
_LINK = re.compile(r"\[(?P<label>[^\[\]]*+)\]\((?:[^()\s]|\([^()\s]*+\))*+(?: \"[^\"\n]*+\")?\)")
_LINKED_IMAGE = re.compile(r"\[!\[[^\[\]]*+\]\([^()]*+\)\]\([^()]*+\)")
_HEADING = re.compile(r"#(?<![^\n]#)#{0,5}[ \t]+(?P<words>[^\r\n]*)")
_QUOTE = re.compile(r">(?<![^\n]>)(?: >)*+ ")
_AFTER_FENCE = r"(?<![^\n ]...)[\w+#-]*+[ \t]*+(?=\r?\n|\Z)"
_EMPHASIS = {mark: re.compile(rf"\{mark}(?<![*_`~].)[*_`~]*+") for mark in "*_`~"}
_ESCAPE = re.compile(r"\\(?=[-.!#()\[\]*_+>])")
_TEMPLATE = re.compile(r"\{(?:\{[^{}]*+\}|%[^{}]*+)\}")
_PLUG_IN = re.compile(r"\{(?:load\w++ [^{}\n]*+|(\w++)[^{}\n]*+\}[^{}\s]*+\{/\1)\}")  # Joomla's
_EMBEDDED_JSON = re.compile(r'\[\[\{"[^\[\]]*+\]\]')  # Drupal's media
_LINK_DEFINITION = re.compile(r"\[(?<![^\n]\[)[^\[\]\n]++\]: ++<?(?:https?:)?/[^\n]*+")
_LINK_REFERENCE = re.compile(r"\]\[[^\W\d][\w -]*+\](?=[\s.,;:!?]|\Z)")
# A sign that the text must have, a pattern, and what stands in place of its matches.
_MARKS = (
    (">", _QUOTE, ""),
    ("`", re.compile(f"```{_AFTER_FENCE}"), _PARAGRAPH),
    ("~", re.compile(f"~~~{_AFTER_FENCE}"), _PARAGRAPH),
    ("\\", _ESCAPE, ""),
    ("{", _TEMPLATE, " "),
    ("{", _PLUG_IN, " "),
    ("{", _EMBEDDED_JSON, " "),
    ("[", _LINK_DEFINITION, ""),
    ("[", _LINK_REFERENCE, "]"),
)


def markdown(text: str) -> Iterator[Replacement]:
    """In no particular order."""
    if "[" in text:
        yield from _links(text)
    if "#" in text:
        for heading in _HEADING.finditer(text):
            yield heading.start(), heading.start("words"), _PARAGRAPH
            yield heading.end(), heading.end(), _PARAGRAPH
    for sign, pattern, new in _MARKS:
        if sign in text:
            yield from ((*found.span(), new) for found in pattern.finditer(text))
    for sign, pattern in _EMPHASIS.items():
        if sign in text:
            yield from ((*run.span(), "") for run in pattern.finditer(text) if _emphasises(run))


def _links(text: str) -> Iterator[Replacement]:
    for image in _LINKED_IMAGE.finditer(text):
        yield *image.span(), " "
    for link in _LINK.finditer(text):
        if text.endswith("!", 0, link.start()):
            yield link.start() - 1, link.end(), " "
        else:
            yield link.start(), link.start("label"), ""
            yield link.end("label"), link.end(), ""


def _emphasises(run: re.Match[str]) -> bool:
    """Whether the marks open or close a stretch of words. Those of `2 * 3` and `a_b` do not."""
    before = run.string[max(run.start() - 1, 0) : run.start()] or " "
    after = run.string[run.end() : run.end() + 1] or " "
    inside_word = before.isalnum() and after.isalnum() and run[0] != "**"
    fence = run[0] in ("```", "~~~")
    return not (inside_word or fence or run[0] == "~" or (before + after).isspace())
