"""The dictionary forms that a name could have, and the features that speak for each.

Forms come from the mentions as they stand, from the tagger, from the gazetteers and from the
patterns of declension. They are compared without capitals and diacritics.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from kljuc.croatian.grammar import Case
from kljuc.croatian.lexicon import COMMON_NOUN, LexemeFlags
from kljuc.croatian.names.declension import UNCHANGED, nominatives
from kljuc.croatian.names.gazetteer import TYPES, Hint, Listing
from kljuc.croatian.names.people import could_decline_to
from kljuc.croatian.nominative import find_head, to_nominative
from kljuc.croatian.spans import Context, Span
from kljuc.text.alphabet import folded

ENDING = 3  # letters
_MOST_MENTIONS = 2  # different ones that have a say
_MOST_GUESSES = 3  # at one word
_USUAL = 4  # see `Forms`
_KNOWN_PLACE, _KNOWN = 2, 4  # prominences
_LONGEST_PERSON = 3  # words, of which each may decline

_PROMINENT = ["prominent"] * 8  # once for each degree

Form = tuple[str, ...]  # its words, folded


class Evidence(NamedTuple):
    """All that is known of one name."""

    mentions: Sequence[Span]  # each different one, the commonest first
    type: int
    listed: Sequence[Sequence[Listing]]  # see `gazetteer.look_up`
    variants: Sequence[Sequence[str]]  # for each word, all in the text's names that have its root


class _Mention(NamedTuple):
    span: Span
    head: int
    written: Form
    tagged: Form  # what the tagger's readings make of it
    changes: list[dict[str, str]]  # each word's `nominatives`


class Forms:
    """`endings` has the number of binary digits in the count of listed words that end so."""

    def __init__(self, evidence: Evidence, endings: Mapping[str, int]) -> None:
        self._evidence, self._endings = evidence, endings
        self.spellings: list[dict[str, str]] = [{} for _ in evidence.variants]  # of folded words
        self._mentions = list(map(self._read, evidence.mentions[:_MOST_MENTIONS]))
        self.listed = {
            form: listings
            for name, listings in _by_spelling(evidence.listed[-1]).items()
            if self._fits(form := tuple(name.split(" "))) and self._suits_a_person(form)
        }
        proposed = (form for mention in self._mentions for form in self._proposals(mention))
        self.all = self._well_known()
        if not self.all:
            every = list(dict.fromkeys((*proposed, *self.listed)))
            self.all = list(filter(self._suits_a_person, every)) or every

    def form_features(self, form: Form) -> Iterator[str]:
        kind, size = self._evidence.type, min(len(form), 3)
        for span, head, written, tagged, changes in self._mentions:
            nominative = span.words[head].case == Case.NOM
            yield f"source {form == written} {form == tagged} {nominative} {kind} {size}"
            if size > 1:
                first, last = changes[0].get(form[0]), changes[-1].get(form[-1])
                yield f"changes {first} {last} {kind == Hint.PERSON}"
                yield f"changed {first != UNCHANGED} {last != UNCHANGED} {kind} {head == 0}"
        stands = any(form == mention.written for mention in self._mentions)
        if listings := self.listed.get(form):
            _, hint, prominence = listings[0]
            yield f"listed {stands} {size > 1}"
            yield f"listed as {hint} {kind}"
            yield f"listed as its type {any(listing.hint == kind for listing in listings)}"
            yield from _PROMINENT[:prominence]
        if kind == Hint.PERSON and size > 1:
            declines = self._mentions[0].written[-1] != form[-1]
            yield f"person {form[0][-1] == 'a'} {form[-1][-1] == 'a'} {declines}"

    def word_features(self, position: int, word: str) -> Iterator[str]:
        kind, last = self._evidence.type, len(self.spellings) - 1
        place = ("first" if position == 0 else "") + ("last" if position == last else "")
        for span, _, _, tagged, changes in self._mentions:
            token, change = span.words[position], changes[position].get(word)
            changed, known = change != UNCHANGED, token.has(COMMON_NOUN | LexemeFlags.NAME)
            yield f"change {change} {kind} {place}"
            yield f"case {change} {token.case:d} {token.gender:d}"
            yield f"context {changed} {span.context:d} {token.case == Case.NOM} {place}"
            agrees = word == tagged[position]
            yield f"tagger {agrees} {changed} {token.pos:d} {known} {token.shape:d}"
        variants = self._evidence.variants[position]
        explained = sum(word in options for options in self._variant_nominatives[position])
        stands, listings = word in variants, self._listed_words[position].get(word, ())
        yield f"variants {min(explained, 3)} {min(len(variants) - explained, 2)} {stands} {place}"
        for _, hint, prominence in listings[:2] if last else ():
            yield f"word listed {hint} {min(prominence, 6)} {kind == Hint.PERSON} {place}"
        yield from ["usual"] * self._usualness(position, word)
        yield f"usual {self._usualness(position, word)} {stands} {bool(listings)}"
        spelled = self.spellings[position][word].lower()
        yield f"ending {spelled[-2:]} {stands}"
        yield f"ending {spelled[-ENDING:]} {kind == Hint.PERSON and place}"

    @cached_property
    def _variant_nominatives(self) -> list[list[dict[str, str]]]:
        return [list(map(nominatives, variants)) for variants in self._evidence.variants]

    @cached_property
    def _listed_words(self) -> list[dict[str, list[Listing]]]:
        return list(map(_by_spelling, self._evidence.listed[:-1]))

    def _well_known(self) -> list[Form]:
        """The best-known names that fit, and are people only if this is one. They settle it,
        unless the text has a nominative that is none of them."""
        kind, prominence = self._evidence.type, {}
        for form, listings in self.listed.items():
            needed = (
                (one.prominence, _KNOWN_PLACE if one.hint == Hint.PLACE else _KNOWN)
                for one in listings
                if one.hint < TYPES and (one.hint == Hint.PERSON) == (kind == Hint.PERSON)
            )
            prominence[form] = max((has for has, least in needed if has >= least), default=0)
        best = [form for form in prominence if 0 < prominence[form] == max(prominence.values())]
        stated = {
            written
            for span, head, written, *_ in self._mentions
            if span.words[head].case == Case.NOM and span.context != Context.AFTER_PREPOSITION
        }
        lone_person = kind == Hint.PERSON and len(self.spellings) == 1
        return [] if lone_person or (stated and stated.isdisjoint(best)) else best

    def _usualness(self, position: int, word: str) -> int:
        return self._endings.get(self.spellings[position][word][-ENDING:].lower(), 0)

    def _read(self, span: Span) -> _Mention:
        head, changes = find_head(span), list[dict[str, str]]()
        written, tagged = [word.text for word in span.words], to_nominative(span, head)
        for spellings, word, guess in zip(self.spellings, written, tagged, strict=True):
            changes.append({})
            for nominative, label in nominatives(word).items():
                spellings.setdefault(key := folded(nominative), nominative)
                changes[-1].setdefault(key, label)
            spellings.setdefault(folded(guess), guess)
        return _Mention(
            span, head, tuple(map(folded, written)), tuple(map(folded, tagged)), changes
        )

    def _fits(self, form: Form) -> bool:
        """Whether some mention is a case of this form."""
        return len(form) == len(self.spellings) and any(
            all(map(dict.__contains__, mention.changes, form, strict=False))
            for mention in self._mentions
        )

    def _proposals(self, mention: _Mention) -> Iterator[Form]:
        """Any word of a short name may decline. In a long one, the tagger is doubted only on its
        head and its last word."""
        yield mention.written
        size = len(mention.written)
        if size <= (_LONGEST_PERSON if self._evidence.type == Hint.PERSON else 2):
            yield from product(*(self._guesses(mention, position) for position in range(size)))
            return
        for form in (mention.tagged, mention.written):
            for at in (mention.head, size - 1):
                yield from (
                    (*form[:at], word, *form[at + 1 :]) for word in self._guesses(mention, at)
                )

    def _guesses(self, mention: _Mention, position: int) -> list[str]:
        """The word as it stands, and its likeliest nominatives. One that no source has must at
        least end as several known names do, which `Pavl` (from `Pavla`) does not."""
        listed, variants = self._listed_words[position], self._evidence.variants[position]
        written, tagged = mention.written[position], mention.tagged[position]
        token = mention.span.words[position]
        confirmed = token.has(LexemeFlags.STANDARD) or "-" in written

        def support(word: str) -> int:
            attested = word in listed or word in variants or (word == tagged and confirmed)
            usual = self._usualness(position, word)
            return 100 * attested + (usual + 50 * (word == tagged)) * (usual >= _USUAL)

        others = {
            word: support(word) for word in (tagged, *mention.changes[position]) if word != written
        }
        ranked = sorted(filter(others.__getitem__, others), key=others.__getitem__, reverse=True)
        return [written, *ranked[:_MOST_GUESSES]]

    def _suits_a_person(self, form: Form) -> bool:
        if self._evidence.type != Hint.PERSON or not form[1:]:
            return True
        bearers = {
            name: max((one.prominence for one in listings if one.hint == Hint.GIVEN), default=0)
            for name, listings in self._listed_words[0].items()
        }
        return any(could_decline_to(form, mention.written, bearers) for mention in self._mentions)


def _by_spelling(listings: Sequence[Listing]) -> dict[str, list[Listing]]:
    grouped: dict[str, list[Listing]] = {}
    for listing in listings:
        grouped.setdefault(folded(listing.spelling), []).append(listing)
    return grouped
