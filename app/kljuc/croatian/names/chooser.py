"""Choose a name's dictionary form with a log-linear model, and settle its spelling."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple

from kljuc.croatian.grammar import Case
from kljuc.croatian.inflection import irregular
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.names.declension import could_be_declined
from kljuc.croatian.names.forms import Evidence, Form, Forms
from kljuc.croatian.names.gazetteer import Hint, Listing
from kljuc.croatian.nominative import find_head, to_nominative
from kljuc.croatian.spans import Context, Span, Word
from kljuc.text.alphabet import folded, with_initial
from kljuc.text.tokenizer import Shape

SHIPPED = Path(__file__).with_name("learnt") / "chooser.json"
_LONGEST_NUMERAL = 5  # such as `VIII.`
_FINALISTS = 5  # the forms whose words score best, which are then weighed whole
_WELL_KNOWN = 3  # a prominence, from which a listed spelling overrules the text's


class Chooser(NamedTuple):
    weights: dict[str, float]
    endings: dict[str, int]  # see `Forms`

    def choose(self, evidence: Evidence, *, unaccented: bool = False) -> str:
        """`unaccented` says that the text was typed without diacritics."""
        forms = Forms(evidence, self.endings)
        form = self._best(forms) if forms.all[1:] else forms.all[0]
        words = [spellings[word] for spellings, word in zip(forms.spellings, form, strict=True)]
        mention = evidence.mentions[0]
        if unaccented:
            words = [
                _listed_spelling(word, listings, trusted=True) if word.istitle() else word
                for word, listings in zip(words, evidence.listed, strict=False)
            ]
        if evidence.type == Hint.PERSON:  # some write surnames in capitals
            words = [
                word.title() if len(word) > _LONGEST_NUMERAL and word.isupper() else word
                for word in words
            ]
        name = mention.spelled(words)
        if mention.words[0].shape == Shape.LOWER:
            name = with_initial(name, capital=True)
        trusted = unaccented or _is_in_capitals(mention)
        return _listed_spelling(name, forms.listed.get(form, ()), trusted=trusted)

    def _best(self, forms: Forms) -> Form:
        by_word = [
            {word: self._sum(forms.word_features(position, word)) for word in options}
            if len(options := set(words)) > 1
            else dict.fromkeys(options, 0.0)
            for position, words in enumerate(zip(*forms.all, strict=True))
        ]
        scores = {
            form: sum(map(dict.__getitem__, by_word, form, strict=False)) for form in forms.all
        }
        finalists = {*nlargest(_FINALISTS, scores, scores.__getitem__), *forms.listed}
        return max(
            (form for form in scores if form in finalists),
            key=lambda form: scores[form] + self._sum(forms.form_features(form)),
        )

    def _sum(self, features: Iterable[str]) -> float:
        return sum(filter(None, map(self.weights.get, features)))


@cache
def shipped_chooser() -> Chooser:
    return Chooser(**json.loads(SHIPPED.read_bytes()))


def beyond_doubt(mentions: Sequence[Span], kind: int) -> str | None:
    """A quick answer for half of all names: a person, a known word or an acronym that the text has
    in the nominative, and that needs nothing done to its spelling. Or a listed exception."""
    for mention in mentions:
        *others, last = words = mention.words
        if any(map(irregular, words)):
            return mention.spelled(to_nominative(mention, find_head(mention)))
        if others and kind != Hint.PERSON:
            return None
        if others and words[0].ends_with(("e", "i", "u", "om")):
            continue  # a woman's given name may be in any case before her undeclined surname
        if not all(word.is_lemma and _is_well_spelled(word) for word in words):
            continue
        declined = words[0].case != Case.NOM or mention.context == Context.AFTER_PREPOSITION
        known = not others and (last.shape == Shape.UPPER or last.has(LexemeFlags.STANDARD))
        if (known and not declined) or (
            not (others and declined) and not could_be_declined(last.text)
        ):
            return mention.spelled([word.text for word in words])
    return None


def _is_well_spelled(word: Word) -> bool:
    unaccented = word.has(LexemeFlags.ACCENTED) and word.text.isascii()
    usual = word.shape == Shape.CAPITAL or (word.shape == Shape.UPPER and len(word.text) <= 3)
    return usual and not (word.in_capitals or unaccented)


def _is_in_capitals(mention: Span) -> bool:
    return any(word.in_capitals for word in mention.words)


def _listed_spelling(name: str, listings: Sequence[Listing], *, trusted: bool) -> str:
    """A listing may add diacritics and change capitals: if it is well known, or `trusted` since
    the text does not show them. It never does beside a rival with the text's spelling."""
    alike = [
        listing
        for listing in listings
        if folded(listing.spelling) == folded(name)
        and (name.isascii() or name.lower() == listing.spelling.lower())
    ]
    if not alike or not (trusted or alike[0].prominence >= _WELL_KNOWN):
        return name
    rivalled = any(
        one.spelling == name and one.prominence + 2 > alike[0].prominence for one in alike
    )
    return name if rivalled else alike[0].spelling
