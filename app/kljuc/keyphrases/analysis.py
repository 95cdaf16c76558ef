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
from kljuc.keyphrases.terms import Terms
from kljuc.text.tokenizer import Spelling, Tokens


class Analysis(NamedTuple):
    text: TaggedText
    names: Names
    features: TokenFeatures
    candidates: Candidates
    acronym_pair: Ints  # see `pair_acronyms`
    keywords: Terms | None  # those that the text lists for itself


def analyse(
    text: TaggedText, archive: Gazetteer | None = None, vocabulary: Terms | None = None
) -> Analysis:
    """Find the candidates. The text's own keywords and a vocabulary's terms are among them whatever
    their grammar, under the keys that `Terms` gives them. `archive` has a model's names."""
    arrays = text.tokens, text.spelling, text.morphology
    names = find_names(text, archive or empty_gazetteer())
    features, candidates, acronym_pair = _analyse(*arrays, names)
    keywords = Terms(text.keywords) if text.keywords else None
    for terms in filter(None, (keywords, vocabulary)):
        candidates = _with_terms(candidates, terms, text, features.stem)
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


def _with_terms(candidates: Candidates, terms: Terms, text: TaggedText, stem: Ints) -> Candidates:
    matches = terms.find(text, stem)
    other = ~matches.among(candidates)
    return gather(
        np.append(
            terms.keys[matches.term], np.repeat(candidates.key, np.diff(candidates.bounds))[other]
        ),
        np.append(matches.start, candidates.start[other]),
        np.append(matches.end, candidates.end[other]),
    )
