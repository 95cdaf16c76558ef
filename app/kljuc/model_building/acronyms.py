"""Learn what acronyms usually stand for, from the texts that have both forms."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kljuc.croatian.names.gazetteer import empty_gazetteer
from kljuc.croatian.names.types import phrase_types
from kljuc.croatian.word_lists import FOLDER
from kljuc.kernels.hashing import MISSING, build_index
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.entries import entries
from kljuc.keyphrases.wording import Speller
from kljuc.model_building.sources import OPEN_SETS, list_rows, open_documents
from kljuc.taggers.protocol import Tagger

_HEADING = """\
# What an acronym stands for in a text that does not say, so that both get one key.
# `make names` writes this file from the open texts and EuroVoc.
#
#   acronym, in capitals | its full form
"""
_USUAL = 0.6  # of the texts that explain an acronym


def write_acronyms(data: Path, tagger: Tagger) -> None:
    """A meaning needs two sources, so that no one portal decides it. EuroVoc counts as both."""
    meanings: dict[str, Counter[str]] = defaultdict(Counter)
    sources: dict[tuple[str, str], set[str]] = defaultdict(set)
    for source in OPEN_SETS:
        for document in open_documents(data, [source]):
            for acronym, full_form in _explained(document.text, tagger):
                meanings[acronym][full_form] += 1
                sources[acronym, full_form].add(source)
    usual = dict(_in_thesaurus(data))
    for acronym, counts in meanings.items():
        full_form, count = counts.most_common(1)[0]
        if count >= _USUAL * counts.total() and len(sources[acronym, full_form]) > 1:
            usual[acronym] = full_form
    lines = (f"{acronym} | {full_form}\n" for acronym, full_form in sorted(usual.items()))
    (FOLDER / "acronyms.txt").write_text(_HEADING + "".join(lines), encoding="utf-8")


def _explained(text: str, tagger: Tagger) -> Iterator[tuple[str, str]]:
    analysis = analyse(tagger.tag(text))
    candidates, pairs = analysis.candidates, analysis.acronym_pair
    types = phrase_types(analysis.names, analysis.features.capital, candidates, pairs)
    speller, no_names = Speller(analysis, empty_gazetteer()), build_index(candidates.key[:0])
    found = entries(analysis, candidates, pairs, types, no_names, np.flatnonzero(pairs != MISSING))
    forms = {entry.candidate: speller.forms(entry).singular for entry in found}
    for candidate, form in forms.items():
        if form.isalpha():
            yield form.upper(), forms[pairs.item(candidate)]


def _in_thesaurus(data: Path) -> Iterator[tuple[str, str]]:
    """The synonyms of which one is the other's initials. Two letters would fit too much."""
    synonyms = defaultdict(list)
    for row in list_rows(data, "eurovoc"):
        synonyms[row["id"]].append(row["term"])
    for terms in synonyms.values():
        for term in terms:
            initials = "".join(word[0] for word in term.split() if len(word) > 2).upper()
            if len(initials) > 2 and initials in terms:
                yield initials, term
