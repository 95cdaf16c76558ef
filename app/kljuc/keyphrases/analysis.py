"""What every method starts from: a tagged text and its candidates."""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.acronyms import pair_acronyms
from kljuc.croatian.names.finder import Names, find_names
from kljuc.croatian.names.gazetteer import Gazetteer, empty_gazetteer
from kljuc.croatian.names.joining import join_names
from kljuc.croatian.noun_phrases import Candidates, find_candidates, gather
from kljuc.croatian.roles import TokenFeatures, token_features
from kljuc.croatian.tagged import Morphology, TaggedText
from kljuc.kernels.jit import Ints, kernel
from kljuc.keyphrases.terms import Matches, Terms
from kljuc.keyphrases.vocabulary import Vocabulary
from kljuc.text.tokenizer import Spelling, Tokens


class Analysis(NamedTuple):
    text: TaggedText
    names: Names
    features: TokenFeatures
    candidates: Candidates
    acronym_pair: Ints  # see `pair_acronyms`
    keywords: Terms | None  # those that the text lists for itself


def analyse(
    text: TaggedText, archive: Gazetteer | None = None, vocabulary: Vocabulary | None = None
) -> Analysis:
    """Find the candidates. The text's own keywords and a vocabulary's terms are among them whatever
    their grammar, under their lists' keys. `archive` has a model's names."""
    arrays = text.tokens, text.spelling, text.morphology
    names = find_names(text, archive or empty_gazetteer())
    features, candidates, acronym_pair = _analyse(*arrays, names)
    if keywords := Terms(text.keywords) if text.keywords else None:
        matches = keywords.find(text, features.stem)
        candidates = _with_terms(candidates, matches, keywords.keys[matches.term])
    if vocabulary:
        matches, keys, namesakes = vocabulary.find(text, features)
        candidates = _with_terms(candidates, matches, keys, namesakes)
    if keywords or vocabulary:
        acronym_pair = pair_acronyms(*arrays, features, candidates)
    return Analysis(text, names, features, candidates, acronym_pair, keywords)


@kernel
def _analyse(
    tokens: Tokens, spelling: Spelling, morphology: Morphology, names: Names
) -> tuple[TokenFeatures, Candidates, Ints]:
    features = token_features(tokens, spelling, morphology, names)
    candidates = join_names(
        tokens, spelling, morphology, features, find_candidates(tokens, morphology, features)
    )
    return features, candidates, pair_acronyms(tokens, spelling, morphology, features, candidates)


def _with_terms(
    candidates: Candidates, matches: Matches, keys: Ints, namesakes: Matches | None = None
) -> Candidates:
    """The candidates, with the matches among them under these keys. `namesakes` would have a
    term's key, and are not that term."""
    own_keys, other = (
        np.repeat(candidates.key, np.diff(candidates.bounds)),
        ~matches.among(candidates),
    )
    if namesakes and len(namesakes.term):
        own_keys = np.where(namesakes.among(candidates), ~own_keys, own_keys)
    return gather(
        np.append(keys, own_keys[other]),
        np.append(matches.start, candidates.start[other]),
        np.append(matches.end, candidates.end[other]),
    )
