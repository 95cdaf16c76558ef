"""Bylines, photo credits, datelines, handles, and flags such as VIDEO before a headline."""

import re
from collections.abc import Iterator

from kljuc.croatian.paratext.labels import Followed, Label
from kljuc.croatian.paratext.lines import CAPITAL, has_auxiliary, is_names, is_prose, lines_between
from kljuc.croatian.word_lists import read_words
from kljuc.text.skipping import Skip, SkipReason

_FLAGS = read_words("paratext/flags.txt")
_FLAG = rf"(?i:{'|'.join(_FLAGS)})"
_FLAG_RUN = rf"{_FLAG}(?:(?: ?[/+&,] ?| [iI] | ){_FLAG}){{0,3}}\b"
_FLAGS_BEFORE = re.compile(rf"\s*+[\[(]?(?P<flags>{_FLAG_RUN})(?P<mark> ?[\]):|/]| [-–—])?")
_FLAGS_AFTER = re.compile(rf"[\[(]{_FLAG_RUN}[\])]")

_AGENCY = rf"(?i:{'|'.join(read_words('paratext/agencies.txt'))})"
_NAME = rf"{CAPITAL}[\w.'-]*+(?: {CAPITAL}[\w.'-]*+)?+"
_NAME_RUN = re.compile(
    rf"(?:{_AGENCY}\b|{_NAME})(?:(?:, | i | ?[/|] ?)(?:{_AGENCY}\b|{_NAME})){{0,5}}+"
)
_AFTER_SLASH = re.compile(rf"/ ?{_AGENCY}(?![\w/.-]\w)\b")
_BEFORE_SLASH = re.compile(rf"(?<!\w){_NAME} ?$")
_SIGNATURE = re.compile(rf"\({_AGENCY}(?:/(?:{_AGENCY}|{_NAME})){{0,3}}\)")
_COPYRIGHT = re.compile(r"©(?<![^\n]©)[^\n]{0,100}+(?![^\n])")
_HANDLE = re.compile(r"@(?<![\w@]@)\w+")

_DATE = r"\d\d?\. ?(?:\d\d?\.|[a-zčž]{4,10})(?: ?\d{4}\.?(?: godine)?)?"
_PLACE = rf"{CAPITAL}[\w-]++(?:(?:[ /]| na ){CAPITAL}[\w-]++){{0,2}}+"
_DATELINE = re.compile(
    rf"\n[^\S\n]*+(?P<place>{_PLACE})(?P<date>, {_DATE})?(?P<agency> \({_AGENCY}\))?"
    r" ?(?:--|[-–—]) ++(?=(?P<lead>\S[^\n]*+))"
)
_OPENING = 800  # characters, in which a dateline can stand

_VALUE = re.compile(r"(?:[^\n)\]](?<![^\W\d]{5}[.!?])){0,120}+[.!?]?(?=(?P<rest>[^\n)\]])?)")
_MOST_WORDS = 12  # of a credit


def credit(text: str, label: Label, reason: SkipReason) -> Iterator[Skip]:
    """A label with the name or source that it announces. Where that runs on into a sentence, only
    the names go. A flag that opens the text is followed by a headline, unless by names alone."""
    if label.followed == Followed.BY_NOTHING:
        line = next(lines_between(text, label.end, label.stop), None)
        if line and is_names(line.text):
            yield Skip(label.start, line.end, reason)
        elif ":" in text[label.start : label.end]:
            yield Skip(label.start, label.end, reason)
        return
    value = _VALUE.match(text, label.end)
    assert value
    words, whole = value[0].strip(), value["rest"] is None or value[0].endswith(".")
    if label.followed == Followed.BY_WORDS or (not label.start and label.words.lower() in _FLAGS):
        if value["rest"] is None and is_names(words):
            yield Skip(label.start, value.end(), reason)
    elif whole and len(words.split()) <= _MOST_WORDS and not is_prose(words):
        yield Skip(label.start, value.end(), reason)
    else:
        names = _NAME_RUN.match(text, label.end)
        opens_sentence = not names or text[names.end() : names.end() + 2].strip()[:1].islower()
        yield Skip(label.start, names.end() if names and not opens_sentence else label.end, reason)


def unlabelled(text: str, text_start: int) -> Iterator[Skip]:
    """The bylines that their form or their place gives away."""
    yield from _flags(text)
    yield from _datelines(text, text_start)
    yield from _signatures(text)


def _flags(text: str) -> Iterator[Skip]:
    """Around the first line. *Video nadzor* (video surveillance) has none."""
    if (found := _FLAGS_BEFORE.match(text)) and (found["mark"] or found["flags"].isupper()):
        yield Skip(*found.span(), "byline")
    headline = text[:_OPENING].lstrip().partition("\n")[0].rstrip()
    if headline.endswith((")", "]")) and (found := _FLAGS_AFTER.search(text, 0, _OPENING)):
        yield Skip(*found.span(), "byline")


def _datelines(text: str, text_start: int) -> Iterator[Skip]:
    """Such as "ZAGREB, 5. svibnja (Hina) -" before the lead."""
    shift = text_start - len("\n")
    for found in _DATELINE.finditer("\n" + text[text_start : text_start + _OPENING]):
        place, lead = found["place"], found["lead"]
        dated = found["date"] or (place.isupper() and len(place) > 3 and is_prose(lead))
        if found["agency"] or (dated and not lead[0].islower()):
            yield Skip(shift + found.start("place"), shift + found.end(), "byline")


def _signatures(text: str) -> Iterator[Skip]:
    """Credits with no label: "Name/AGENCY", a closing "(Agency)", "© Owner" and "RT @handle"."""
    for agency in _AFTER_SLASH.finditer(text) if "/" in text else ():
        if name := _BEFORE_SLASH.search(text, max(agency.start() - 50, 0), agency.start()):
            yield Skip(name.start(), agency.end(), "byline")
    for agency in _SIGNATURE.finditer(text) if "(" in text else ():
        before = text[max(agency.start() - 2, 0) : agency.start()]
        if not before.rstrip(" ")[-1:].isalpha():
            yield Skip(*agency.span(), "byline")
    for notice in _COPYRIGHT.finditer(text) if "©" in text else ():
        if not has_auxiliary(notice[0]):
            yield Skip(*notice.span(), "byline")
    for handle in _HANDLE.finditer(text) if "@" in text else ():
        retweet = text.endswith("RT ", 0, handle.start())
        yield Skip(handle.start() - len("RT ") * retweet, handle.end(), "byline")
