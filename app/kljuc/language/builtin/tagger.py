"""The built-in tagger."""

from collections.abc import Iterator
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np

from kljuc.arrays.hashing import find_all
from kljuc.arrays.kernel import Floats, Ints
from kljuc.language.builtin.advice import support
from kljuc.language.builtin.decoding import WIDTH, best_path, factors, score_readings
from kljuc.language.builtin.parameters import SCALE, SHIPPED, Parameters
from kljuc.language.builtin.passage import prepare
from kljuc.language.builtin.rules import tabulate
from kljuc.language.grammar import Tag
from kljuc.language.reading import Reading, read
from kljuc.language.tagged import TaggedText, Words
from kljuc.language.tokens import Spelling, Tokens

_MARGIN = 6.0 * SCALE  # a reading this far behind is not rescued by its neighbours
_ADVICE = 0.75 * SCALE
_LONGEST_PASSAGE = 20_000  # tokens; bounds the memory that a long text needs


class BuiltinTagger:
    name = "builtin"

    def __init__(self, parameters: Parameters | None = None) -> None:
        self._learnt = parameters or Parameters.load(SHIPPED)
        self._rules = tabulate(self._learnt.rules)
        self._weights = self._learnt.weights._replace(
            context=_aligned(self._learnt.weights.context)
        )
        self._edits = [rule.edit for rule in self._learnt.rules]
        self._factors = np.array([factors(Tag(*tag)) for tag in self._learnt.tags], np.uint8)
        self._columns = self._learnt.tags.T.copy()

    @cached_property
    def fingerprint(self) -> str:
        sources = sorted(Path(__file__).parents[1].rglob("*.py"))
        digest = sha256(b"".join(path.read_bytes() for path in sources))
        digest.update(self._learnt.weights.context.tobytes())
        return f"{self.name}-{digest.hexdigest()[:12]}"

    def tag(self, text: str, title: str = "", *, lines: bool = False) -> TaggedText:
        return self.choose(read(text, title, lines=lines))

    def choose(self, reading: Reading, advised: Ints | None = None) -> TaggedText:
        """`advised` comes from `advice.advice`."""
        clean, text_start, title_tokens, spelling, tokens = reading
        parts = [self._tag_passage(passage, spelling, advised) for passage in _passages(tokens)]
        words = Words(*map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]
        return TaggedText(
            clean, text_start, title_tokens, spelling, tokens, words, self._edits, self.name
        )

    def _tag_passage(self, tokens: Tokens, spelling: Spelling, advised: Ints | None) -> Words:
        learnt = self._learnt
        forms, analyses, analysis_keys, context_keys = prepare(
            tokens, spelling, self._rules, learnt.lexicon
        )
        lattice = score_readings(
            forms,
            analyses.rule,
            find_all(learnt.analysis_index, analysis_keys.ravel()).reshape(analysis_keys.shape),
            find_all(learnt.context_index, context_keys.ravel()).reshape(context_keys.shape),
            self._rules,
            self._factors,
            self._weights,
            _MARGIN,
        )
        tags = self._rules.tag.take(lattice.cell)
        if advised is not None:
            said = analyses.lemma.take(lattice.analysis), learnt.tags.take(tags, axis=0)
            lattice.score[:] += _ADVICE * support(
                advised, tokens, spelling.bare, lattice.bounds, *said
            )
        path = best_path(lattice, tags, tokens.before, learnt.weights.transition)
        chosen = lattice.analysis.take(path)
        grammar = self._columns.take(tags.take(path), axis=1)
        strip = self._rules.strip.take(analyses.rule.take(chosen))
        return Words._make((*grammar, strip, *(column.take(chosen) for column in analyses)))


@cache
def shipped_tagger() -> BuiltinTagger:
    return BuiltinTagger()


def _aligned(table: Floats) -> Floats:
    """A copy in which each row is one cache line, and not parts of two."""
    room = np.empty(table.size + WIDTH, table.dtype)
    copy = room[-room.ctypes.data % WIDTH :][: table.size].reshape(table.shape)
    copy[:] = table
    return copy


def _passages(tokens: Tokens) -> Iterator[Tokens]:
    """Views of the tokens, cut between sentences where there are any."""
    start = 0
    while len(tokens.start) - start > _LONGEST_PASSAGE:
        latest_first = tokens.before[start + _LONGEST_PASSAGE : start + _LONGEST_PASSAGE // 2 : -1]
        end = start + _LONGEST_PASSAGE - int(np.argmax(latest_first))
        yield Tokens(*(column[start:end] for column in tokens))
        start = end
    yield Tokens(*(column[start:] for column in tokens))
