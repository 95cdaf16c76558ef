"""The type and the key of an archive's tag, which are those that it has as a keyphrase."""

from functools import lru_cache

import numpy as np

from kljuc.croatian.names.gazetteer import empty_gazetteer
from kljuc.croatian.phrase_types import CONCEPT, PHRASE_TYPES
from kljuc.kernels.hashing import MISSING, build_index
from kljuc.keyphrases.analysis import Analysis, analyse
from kljuc.keyphrases.entries import candidate_types, entries
from kljuc.keyphrases.phrase_keys import tag_phrases
from kljuc.keyphrases.subjects.index import ArchiveTag
from kljuc.keyphrases.terms import Matches
from kljuc.keyphrases.wording import Speller, term_key


def described_in(tag: str, analysis: Analysis, candidate: int) -> ArchiveTag:
    """From a text that has it as this candidate."""
    candidates, pairs = analysis.candidates, analysis.acronym_pair
    types, no_names = candidate_types(analysis, candidates, pairs), build_index(pairs[:0])
    (entry,) = entries(analysis, candidates, pairs, types, no_names, np.array([candidate]))
    key = Speller(analysis, empty_gazetteer()).wording(entry).key
    return ArchiveTag(tag, PHRASE_TYPES[entry.type], key)


@lru_cache(maxsize=50_000)
def described_alone(tag: str) -> ArchiveTag:
    """For a tag that no text of the archive has."""
    analysis = analyse(tag_phrases([tag])[0])
    whole = Matches(*np.array([[0], [0], [len(analysis.text)]]))
    if (candidate := whole.candidates_in(analysis.candidates).item()) == MISSING:
        return ArchiveTag(tag, PHRASE_TYPES[CONCEPT], term_key(tag, CONCEPT))
    return described_in(tag, analysis, candidate)
