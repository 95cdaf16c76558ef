"""The built-in tagger."""

import zlib
from functools import cache, cached_property

import numpy as np

from kljuc.croatian.tagged import Morphology, TaggedText
from kljuc.croatian.tokenized import Extent, TokenizedText, tokenize_text
from kljuc.kernels.jit import Ints, kernel
from kljuc.kernels.perfect_hash import slots_of
from kljuc.support.resources import package_digest
from kljuc.taggers.crf.decoding import best_path, score_readings
from kljuc.taggers.crf.parameters import SCALE, SHIPPED, Parameters, load
from kljuc.taggers.crf.passage import prepare
from kljuc.taggers.crf.reading_bonus import add_bonus
from kljuc.taggers.crf.rules import Rule, RuleTable, tabulate
from kljuc.text.passages import joined, passages, rows
from kljuc.text.tokenizer import Spelling, Tokens

# The passages of the package that decide a token's lemma, grammar and stem.
ANALYSER = ("text", "croatian", "taggers/crf")

_MARGIN = 6.0 * SCALE  # a reading this far behind is not rescued by its neighbours
_NONE_FAVOURED = np.zeros(0, np.int64)


class BuiltinTagger:
    name = "builtin"

    def __init__(self, rules: list[Rule], parameters: Parameters) -> None:
        self._rules, self._edits = tabulate(rules), [rule.edit for rule in rules]
        self._parameters = parameters

    @cached_property
    def fingerprint(self) -> str:
        weights = zlib.crc32(self._parameters.weights.cell.tobytes())
        return f"{self.name}-{package_digest(*ANALYSER)}-{weights:08x}"

    def tag(self, text: str, title: str = "", extent: Extent = "body") -> TaggedText:
        return self.choose(tokenize_text(text, title, extent))

    def choose(self, tokenized: TokenizedText, favoured: Ints = _NONE_FAVOURED) -> TaggedText:
        """Choose a reading for each token. `favoured` comes from `bonus_index`."""
        tokens, spelling = tokenized.tokens, tokenized.spelling
        morphology = joined(
            [
                _tag_passage(rows(tokens, part), spelling, self._rules, self._parameters, favoured)
                for part in passages(tokens)
            ]
        )
        return TaggedText(
            **vars(tokenized), morphology=morphology, edits=self._edits, tagger=self.name
        )


@cache
def shipped_tagger() -> BuiltinTagger:
    return BuiltinTagger(*load(SHIPPED))


@kernel
def _tag_passage(
    tokens: Tokens, spelling: Spelling, rules: RuleTable, parameters: Parameters, favoured: Ints
) -> Morphology:
    forms, analyses, analysis_keys, context_keys = prepare(
        tokens, spelling, rules, parameters.lexicon
    )
    lattice = score_readings(
        forms,
        analyses.rule,
        slots_of(parameters.analysis_index, analysis_keys),
        slots_of(parameters.context_index, context_keys),
        rules,
        parameters.factors,
        parameters.weights,
        _MARGIN,
    )
    msds = rules.msd[lattice.cell]
    if len(favoured):
        add_bonus(favoured, tokens, spelling.bare, lattice, analyses.lemma, msds, parameters.msds)
    path = best_path(lattice, msds, tokens.before, parameters.weights.transition)
    chosen = lattice.analysis[path]
    grammar, edit = np.empty((5, len(path)), np.int8), analyses.rule[chosen].astype(np.int32)
    for token, reading in enumerate(path):
        for field in range(4):
            grammar[field, token] = parameters.msds[msds[reading], field]
        grammar[4, token] = rules.strip[edit[token]]
    pos, case, gender, number, strip = grammar
    lemma, flags = analyses.lemma[chosen], analyses.flags[chosen]
    return Morphology(
        pos, case, gender, number, strip, edit, lemma, flags, analyses.frequency[chosen]
    )
