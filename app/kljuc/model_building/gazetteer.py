"""Build the gazetteer from the lists, and from the names that are marked in texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import wordfreq

from kljuc.croatian.grammar import Case
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.names.gazetteer import (
    MENTIONS_PER_TEXT,
    Gazetteer,
    Hint,
    Listing,
    build_gazetteer,
    prominence_of,
)
from kljuc.croatian.nominative import find_head, to_nominative
from kljuc.croatian.spans import span_of
from kljuc.model_building.marked import Mark, Marked
from kljuc.model_building.name_lists import Listed
from kljuc.model_building.people import personal_names

_PEOPLE_PER_MENTION = 400
_RUN = re.compile(r"(?<=[\w,] )[A-ZČĆŠŽĐ][\w-]*(?: [\w-]+){0,3}")
_LATIN = re.compile(r"[ -ɏ‐-”]{2,120}")

Mentions = Counter[tuple[str, Hint]]


def listed_mentions(names: Iterable[Listed], passages: Sequence[str]) -> Mentions:
    """An estimate for each name, from its population and its uses in mid-sentence."""
    uses = Counter(run for passage in passages for run in set(_capitalised_runs(passage)))
    mentions: Mentions = Counter()
    for spelling, hint, population in names:
        estimate = 1 + uses[spelling] + population // _PEOPLE_PER_MENTION
        if _LATIN.fullmatch(spelling) and not (" " in spelling and spelling.isupper()):
            mentions[spelling, hint] = max(mentions[spelling, hint], estimate)
    return mentions


def learn_gazetteer(listed: Mentions, texts: Iterable[Marked]) -> Gazetteer:
    mentions = listed.copy()
    for text in texts:
        forms = ((mark.form or _if_nominative(text, mark), mark.type) for mark in text.marks)
        marked = {(form, kind) for form, kind in forms if _LATIN.fullmatch(form)}
        mentions.update(dict.fromkeys(marked, MENTIONS_PER_TEXT))
    mentions.update(_name_parts(mentions))
    typed = defaultdict(list)
    for spelling, hint in mentions:
        typed[spelling].append(hint)
    return build_gazetteer(
        Listing(spelling, hint, prominence_of(count))
        for (spelling, hint), count in mentions.items()
        if hint != Hint.TITLE or min(typed[spelling]) == Hint.TITLE
    )


def _if_nominative(text: Marked, mark: Mark) -> str:
    """The name as it stands, if the tagger finds no ending to take off it."""
    span = span_of(text.text, mark.start, mark.end)
    written, head = [word.text for word in span.words], find_head(span)
    bare = span.words[head].case == Case.NOM or not span.words[head].ends_with(tuple("aeiumgjh"))
    return span.spelled(written) if bare and to_nominative(span, head) == written else ""


def _name_parts(mentions: Mentions) -> Mentions:
    """Given names and surnames, by how many people have them."""
    parts: Mentions = Counter()
    for spelling, hint in mentions:
        if hint == Hint.PERSON and (words := spelling.split())[1:]:
            parts.update([(words[0], Hint.GIVEN), (words[-1], Hint.SURNAME)])
    for name, flags in personal_names():
        usual = wordfreq.zipf_frequency(name, "sh") > 3
        parts[name, Hint.GIVEN if flags & LexemeFlags.GIVEN else Hint.SURNAME] += 2 + 2 * usual
    return parts


def _capitalised_runs(passage: str) -> Iterator[str]:
    for start in re.finditer(r"(?<=[\w,] )[A-ZČĆŠŽĐ]", passage):
        if run := _RUN.match(passage, start.start()):
            words = run[0].split()
            yield from (" ".join(words[:size]) for size in range(1, len(words) + 1))
