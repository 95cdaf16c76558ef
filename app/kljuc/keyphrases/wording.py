"""Put a candidate into words: the phrase that is shown, and a key that is the same in any text."""

import re
from functools import cached_property
from typing import NamedTuple

from kljuc.croatian.dictionary import is_common_noun, lacks_diacritics, with_diacritics
from kljuc.croatian.dictionary_form import DictionaryForm, as_listed, dictionary_form
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.names.chooser import beyond_doubt, shipped_chooser
from kljuc.croatian.names.gazetteer import Gazetteer, Hint, shipped_gazetteer
from kljuc.croatian.names.witnesses import Witnesses
from kljuc.croatian.phrase_types import CONCEPT
from kljuc.croatian.spans import Span
from kljuc.croatian.word_lists import read_table
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.entries import Entry
from kljuc.text.cyrillic import to_latin
from kljuc.text.rewriting import Rewritten
from kljuc.text.tokenizer import Shape

_ACRONYMS = {row[0]: row[1] for row in read_table("acronyms.txt", 2)}
_SEPARATORS = re.compile(r"\.?[\s\-–—/:,\"„“”»«]+")


class Wording(NamedTuple):
    phrase: str
    key: str


class Speller:
    """For the entries of one text. `archive` has the names that the model has learnt."""

    def __init__(self, analysis: Analysis, archive: Gazetteer) -> None:
        self._analysis, self._archive = analysis, archive
        self._unaccented = lacks_diacritics(analysis.text.clean.text)

    def wording(self, entry: Entry, full_form: Entry | None = None) -> Wording:
        """An acronym has the key of its `full_form` in the text, or else of its usual one."""
        phrase, singular = self.forms(entry)
        if full_form and (full_form.type != CONCEPT or singular.upper() not in _ACRONYMS):
            singular = self.forms(full_form).singular
        return Wording(phrase, _key(singular, entry.type))

    def forms(self, entry: Entry) -> DictionaryForm:
        if entry.type == CONCEPT:
            phrase, singular = dictionary_form(entry.mentions, entry.is_name)
        else:
            phrase = singular = self._name(entry)
        keywords = self._analysis.keywords
        if keywords and (listed := keywords.by_key.get(entry.key)):
            phrase = as_listed(listed, phrase)
        if self._unaccented and (entry.type == CONCEPT or not phrase.istitle()):
            phrase, singular = with_diacritics(phrase), with_diacritics(singular)
        return DictionaryForm(phrase, singular)

    def _name(self, entry: Entry) -> str:
        mentions = [span for span, _ in sorted(entry.mentions, key=_merit, reverse=True)]
        if not self._unaccented and (name := beyond_doubt(mentions, entry.type)):
            return name
        evidence = self._witnesses.evidence(mentions, entry.type)
        return shipped_chooser().choose(evidence, unaccented=self._unaccented)

    @cached_property
    def _witnesses(self) -> Witnesses:
        names, gazetteers = self._analysis.names, [shipped_gazetteer()]
        gazetteers += [self._archive] if len(self._archive.text) else []
        spans = zip(names.start.tolist(), names.end.tolist(), strict=True)
        return Witnesses(self._analysis.text, gazetteers, spans)


def reads_better(full_form: Entry) -> bool:
    """Than its acronym. A country's or an institution's Croatian name does, but authors tag with
    `OCR` and `BDP`."""
    first = full_form.mentions[0][0].words[0]
    croatian = first.has(LexemeFlags.STANDARD) and not first.has(LexemeFlags.ENGLISH)
    return croatian and full_form.type in (Hint.PLACE, Hint.ORGANISATION)


def term_key(term: str, kind: int) -> str:
    """The key of a vocabulary's term, which its synonyms share."""
    return _key(to_latin(Rewritten(term)).text, kind)


def _key(form: str, kind: int) -> str:
    """`Europska unija` and `EU` are `europska-unija`. The party `Most` is `most.name`, since `most`
    is a bridge."""
    if form[-1:].isupper():
        form = _ACRONYMS.get(form.upper(), form)
    key = _SEPARATORS.sub("-", form.lower()).strip("-")
    return f"{key}.name" if kind != CONCEPT and " " not in form and is_common_noun(key) else key


def _merit(mention: tuple[Span, int]) -> tuple[bool, bool, int, int]:
    """The best witness of a name's spelling has a capital, ordinary case and diacritics."""
    span, times = mention
    accents = sum(not word.text.isascii() for word in span.words)
    ordinary = not any(word.in_capitals for word in span.words)
    return span.words[0].shape != Shape.LOWER, ordinary, accents, times
