"""One pass over an archive, which counts its words, its phrases and its editors' choices."""

from collections import Counter, defaultdict
from collections.abc import Collection
from hashlib import sha256

import numpy as np

from kljuc.arrays.kernel import Bools, Ints
from kljuc.documents.document import Document
from kljuc.errors import InvalidInputError
from kljuc.keyphrases.analysis import Analysis, analyse
from kljuc.keyphrases.phrase_table import CHOSEN, FOUND, OFFERED, PhraseTable
from kljuc.language.lines import Break
from kljuc.language.tagged import TaggedText
from kljuc.topics.corpus import Bags
from kljuc.topics.model import topical_tokens
from kljuc.training.labels import chosen_candidates

_MOST_WORDS = 50_000
_RAREST_PHRASE = 2  # documents; a rarer phrase is kept only if it was chosen


class Census:
    def __init__(self) -> None:
        self._hash = sha256()
        self._rows: dict[int, int] = {}  # by lemma key
        self._spellings: list[Counter[str]] = []
        self._bags: list[Ints] = []
        self._keys: list[Ints] = []
        self._capitals: list[Ints] = []  # beside `_keys`
        self._chosen: dict[int, dict[int, str]] = {}  # by document, then by key
        self.fingerprints: dict[int, str] = {}  # of the documents with a tag in their text

    def add(self, document: Document, text: TaggedText) -> None:
        self._hash.update(document.digest)
        self.count_words(text)
        analysis = analyse(text)
        keys = analysis.candidates.key
        self._capitals.append(_capital_votes(analysis))
        tags = document.tags
        if tags and (chosen := chosen_candidates(analysis, tags)):
            self._chosen[len(self._keys)] = {keys.item(at): tag for at, tag in chosen.items()}
            self.fingerprints[len(self._keys)] = document.fingerprint
        self._keys.append(keys)

    @property
    def corpus_hash(self) -> str:
        return self._hash.hexdigest()

    def bags(self) -> Bags:
        if not self._rows:
            raise InvalidInputError("the corpus has no nouns or adjectives to learn from")
        spread = np.bincount(np.concatenate([np.unique(bag) for bag in self._bags]))
        kept = np.sort(np.argsort(-spread, kind="stable")[:_MOST_WORDS])
        row = np.full(len(spread), -1, np.int32)
        row[kept] = np.arange(len(kept))
        bags = (row[bag][row[bag] >= 0] for bag in self._bags)
        words = [self._spellings[word].most_common(1)[0][0] for word in kept]
        return Bags(words, [bag for bag in bags if len(bag)])

    def phrase_table(self, known_names: Ints, *, unread: Collection[int] = ()) -> PhraseTable:
        """The documents in `unread` count as if they had no tags."""
        chosen = {row: tags for row, tags in self._chosen.items() if row not in unread}
        spellings: dict[int, Counter[str]] = defaultdict(Counter)
        for tags in chosen.values():
            for key, tag in tags.items():
                spellings[key][tag] += 1
        tagged = np.array(list(spellings), np.int64)
        every = np.concatenate(self._keys)
        keys, found = np.unique(every, return_counts=True)
        capitals = np.concatenate(self._capitals)
        names = keys[np.bincount(np.searchsorted(keys, every), capitals, len(keys)) > 0]
        kept = (found >= _RAREST_PHRASE) | np.isin(keys, tagged)
        keys = keys[kept]

        counts = np.zeros((len(keys) + 1, 3), np.int32)
        counts[:-1, FOUND] = found[kept]
        counts[np.searchsorted(keys, tagged), CHOSEN] = [n.total() for n in spellings.values()]
        for row in chosen:
            at = np.searchsorted(keys, self._keys[row]) % max(len(keys), 1)
            counts[at[keys[at] == self._keys[row]], OFFERED] += 1
        tags = {key: uses.most_common(1)[0][0] for key, uses in spellings.items()}
        return PhraseTable(len(self._keys), keys, counts, np.union1d(names, known_names), tags)

    def count_words(self, text: TaggedText) -> None:
        tokens = topical_tokens(text.words.pos, text.tokens.shape)
        keys, firsts, places = np.unique(
            text.words.lemma[tokens], return_index=True, return_inverse=True
        )
        rows = [self._rows.setdefault(key, len(self._rows)) for key in keys.tolist()]
        self._spellings += [Counter() for _ in range(len(self._rows) - len(self._spellings))]
        for row, token in zip(rows, tokens[firsts].tolist(), strict=True):
            if self._spellings[row].total() < 9:
                self._spellings[row][text.lemma(token)] += 1
        self._bags.append(np.array(rows, np.int32)[places])


def _capital_votes(analysis: Analysis) -> Ints:
    """For each candidate, 1 if it has a capital in mid-sentence here, and -2 if it has none."""
    found = analysis.candidates
    inside = analysis.text.tokens.before[found.start] == Break.NONE
    votes = np.where(analysis.parts.capital[found.start], 1, -2) * inside
    leads = np.add.reduceat(votes, found.bounds[:-1]) if len(votes) else votes
    return np.select([leads > 0, leads < 0], [1, -2]).astype(np.int8)


def without_own(counts: Ints, chosen: Bools, *, read: bool) -> Ints:
    """A document's rows of the phrase table as they would be had it not been in the archive.
    Otherwise the ranker would learn that a tag's history gives the answer away."""
    own = counts.copy()
    own[:, FOUND] -= 1
    if read:
        own[:, OFFERED] -= 1
        own[chosen, CHOSEN] -= 1
    own[(own[:, FOUND] < _RAREST_PHRASE) & (own[:, CHOSEN] == 0)] = 0
    return own
