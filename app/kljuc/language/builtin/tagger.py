"""The built-in tagger."""

from collections.abc import Iterator
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np

from kljuc.arrays.aligned import aligned_zeros
from kljuc.arrays.fixed_index import slots_of
from kljuc.arrays.kernel import Ints, kernel
from kljuc.language.builtin.advice import favour
from kljuc.language.builtin.decoding import WIDTH, best_path, score_readings
from kljuc.language.builtin.parameters import SCALE, SHIPPED, Parameters, load
from kljuc.language.builtin.passage import prepare
from kljuc.language.builtin.rules import Rule, RuleTable, tabulate
from kljuc.language.reading import Reading, read
from kljuc.language.tagged import TaggedText, Words
from kljuc.language.tokens import Spelling, Tokens

_MARGIN = 6.0 * SCALE  # a reading this far behind is not rescued by its neighbours
_NO_ADVICE = np.zeros(0, np.int64)
_LONGEST_PASSAGE = 20_000  # tokens; bounds the memory that a long text needs


class BuiltinTagger:
    name = "builtin"

    def __init__(self, rules: list[Rule], learnt: Parameters) -> None:
        self._rules, self._edits = tabulate(rules), [rule.edit for rule in rules]
        context = aligned_zeros(len(learnt.weights.context), WIDTH, learnt.weights.context.dtype)
        context[:] = learnt.weights.context
        self._learnt = learnt._replace(weights=learnt.weights._replace(context=context))

    @cached_property
    def fingerprint(self) -> str:
        sources = sorted(Path(__file__).parents[1].rglob("*.py"))
        digest = sha256(b"".join(path.read_bytes() for path in sources))
        digest.update(self._learnt.weights.context.tobytes())
        return f"{self.name}-{digest.hexdigest()[:12]}"

    def tag(self, text: str, title: str = "", *, lines: bool = False) -> TaggedText:
        return self.choose(read(text, title, lines=lines))

    def choose(self, reading: Reading, advised: Ints = _NO_ADVICE) -> TaggedText:
        """`advised` comes from `advice.advice`."""
        clean, text_start, title_tokens, spelling, tokens = reading
        parts = [
            _tag_passage(passage, spelling, self._rules, self._learnt, advised)
            for passage in _passages(tokens)
        ]
        words = Words(*map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]
        return TaggedText(
            clean, text_start, title_tokens, spelling, tokens, words, self._edits, self.name
        )


@cache
def shipped_tagger() -> BuiltinTagger:
    return BuiltinTagger(*load(SHIPPED))


@kernel
def _tag_passage(
    tokens: Tokens, spelling: Spelling, rules: RuleTable, learnt: Parameters, advised: Ints
) -> Words:
    forms, analyses, analysis_keys, context_keys = prepare(tokens, spelling, rules, learnt.lexicon)
    lattice = score_readings(
        forms,
        analyses.rule,
        slots_of(learnt.analysis_index, analysis_keys),
        slots_of(learnt.context_index, context_keys),
        rules,
        learnt.factors,
        learnt.weights,
        _MARGIN,
    )
    tags = rules.tag[lattice.cell]
    if len(advised):
        favour(advised, tokens, spelling.bare, lattice, analyses.lemma, tags, learnt.tags)
    path = best_path(lattice, tags, tokens.before, learnt.weights.transition)
    chosen = lattice.analysis[path]
    grammar, edit = np.empty((5, len(path)), np.int8), analyses.rule[chosen].astype(np.int32)
    for token, reading in enumerate(path):
        for field in range(4):
            grammar[field, token] = learnt.tags[tags[reading], field]
        grammar[4, token] = rules.strip[edit[token]]
    pos, case, gender, number, strip = grammar
    lemma, kinds = analyses.lemma[chosen], analyses.kinds[chosen]
    return Words(pos, case, gender, number, strip, edit, lemma, kinds, analyses.frequency[chosen])


def _passages(tokens: Tokens) -> Iterator[Tokens]:
    """Views of the tokens, cut between sentences where there are any."""
    start = 0
    while len(tokens.start) - start > _LONGEST_PASSAGE:
        latest_first = tokens.before[start + _LONGEST_PASSAGE : start + _LONGEST_PASSAGE // 2 : -1]
        end = start + _LONGEST_PASSAGE - int(np.argmax(latest_first))
        yield Tokens(*(column[start:end] for column in tokens))
        start = end
    yield Tokens(*(column[start:] for column in tokens)) if start else tokens
