"""Everything that is worked out about a run of tokens before any weight is applied."""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.lexicon import Lexicon
from kljuc.kernels.jit import Ints, kernel
from kljuc.taggers.crf.analysis import Analyses, Forms, analyse
from kljuc.taggers.crf.evidence import (
    gather_evidence,
    restore_case,
    settle_breaks,
    undecided_tokens,
)
from kljuc.taggers.crf.features import (
    analysis_features,
    context_features,
    describe,
    plausibility,
)
from kljuc.taggers.crf.rules import RuleTable
from kljuc.text.tokenizer import Spelling, Tokens


class Passage(NamedTuple):
    forms: Forms
    analyses: Analyses
    analysis_keys: Ints
    context_keys: Ints


@kernel
def prepare(tokens: Tokens, spelling: Spelling, rules: RuleTable, lexicon: Lexicon) -> Passage:
    """Find the analyses and their features. Also settles the tokens' shapes and unsure breaks, in
    place."""
    doubtful = undecided_tokens(tokens, spelling.bare)
    if doubtful.any():
        forms, analyses = analyse(tokens, spelling, rules, lexicon, doubtful)
        evidence = gather_evidence(tokens, forms, analyses, rules)
        settle_breaks(tokens, forms, evidence)
        restore_case(tokens, spelling, forms, evidence)
    forms, analyses = analyse(tokens, spelling, rules, lexicon, np.ones_like(doubtful))
    evidence = gather_evidence(tokens, forms, analyses, rules)
    table = describe(tokens, spelling, forms, evidence)
    plausible = plausibility(tokens, spelling.bare, forms, analyses, rules, lexicon)
    return Passage(
        forms,
        analyses,
        analysis_features(table, forms, analyses, evidence, plausible, rules),
        context_features(table, tokens, forms, evidence),
    )
