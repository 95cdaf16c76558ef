"""Count an archive's words, its phrases and its editors' choices."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from hashlib import sha256

import numpy as np

from kljuc.croatian.grammar import Case
from kljuc.croatian.tagged import TaggedText
from kljuc.documents.document import Document
from kljuc.evaluation.matching import gold_tags
from kljuc.evaluation.seen import marks_of
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Bools, Ints
from kljuc.keyphrases.analysis import Analysis, analyse
from kljuc.keyphrases.phrase_table import CHOSEN, FOUND, OFFERED, PhraseTable
from kljuc.text.lines import Break
from kljuc.topics.corpus import BowBuilder
from kljuc.training.archive_names import ArchiveNames
from kljuc.training.archive_tags import ArchiveTags
from kljuc.training.labels import labels_of

_RAREST_PHRASE = 2  # documents; a rarer phrase is counted only if it was chosen


class CorpusStats:
    """Documents are added one at a time, and are known by their row, which counts from 0."""

    def __init__(self) -> None:
        self.words, self.names, self.tags = BowBuilder(), ArchiveNames(), ArchiveTags()
        self.fingerprints: dict[int, str] = {}  # of the documents with tags
        self.marks: set[str] = set()  # of the same; see `marks_of`
        self.sizes: list[int] = []  # in characters
        self._hash = sha256()
        self._keys: list[Ints] = []  # each document's candidates
        self._capitals: list[Ints] = []  # beside `_keys`
        self._chosen: dict[int, dict[int, str]] = {}  # tags by document, then by key

    def add(self, document: Document, text: TaggedText) -> None:
        self._hash.update(document.digest)
        self.words.add(text)
        analysis = analyse(text)
        self.names.add(analysis)
        row, keys = len(self._keys), analysis.candidates.key
        self._capitals.append(_capital_votes(analysis))
        labels = labels_of(analysis, gold_tags(document))
        self.tags.add(row, document, analysis, labels)
        if labels.tags:
            self.fingerprints[row] = document.fingerprint
            self.marks.update(marks_of(document))
        if labels.chosen:
            self._chosen[row] = {keys.item(at): tag for at, tag in labels.chosen.items()}
        self.sizes.append(len(document.text))
        self._keys.append(keys)

    @property
    def corpus_hash(self) -> str:
        return self._hash.hexdigest()

    def phrase_table(self, without: Collection[int] = ()) -> PhraseTable:
        """The phrases without their text, which `with_texts` adds. The rows in `without` are not
        counted."""
        rows = [row for row in range(len(self._keys)) if row not in without]
        chosen = {row: tags for row, tags in self._chosen.items() if row not in without}
        spellings: dict[int, Counter[str]] = defaultdict(Counter)
        for tags in chosen.values():
            for key, tag in tags.items():
                spellings[key][tag] += 1
        ever_chosen = np.array(list(spellings), np.int64)
        every = np.concatenate([ever_chosen[:0], *(self._keys[row] for row in rows)])
        keys, found = np.unique(every, return_counts=True)
        capitals = np.concatenate([np.zeros(0, np.int8), *(self._capitals[row] for row in rows)])
        is_name = np.bincount(np.searchsorted(keys, every), capitals, len(keys)) > 0
        counted = (found >= _RAREST_PHRASE) | np.isin(keys, ever_chosen)

        counts = np.zeros((len(keys), 3), np.int32)
        counts[:, FOUND] = found
        counts[np.searchsorted(keys, ever_chosen), CHOSEN] = [n.total() for n in spellings.values()]
        for row in chosen:
            counts[np.searchsorted(keys, self._keys[row]), OFFERED] += 1
        counts[~counted] = 0
        kept = counted | is_name
        tags = {key: uses.most_common(1)[0][0] for key, uses in spellings.items()}
        return PhraseTable(
            len(rows), [""] * int(kept.sum()), keys[kept], counts[kept], is_name[kept], tags
        )


def with_texts(table: PhraseTable, analyses: Iterable[Analysis]) -> PhraseTable:
    """The table with one real mention of each phrase, from a second reading of its archive.

    A mention is kept rather than a dictionary form, whose errors no later analyser could undo. A
    nominative is best, and after that a mention whose capital is not just the sentence's.
    """
    phrases, merits = list(table.phrases), np.zeros(len(table.keys), np.int8)
    for analysis in analyses:
        text, candidates = analysis.text, analysis.candidates
        rows, firsts = table.rows(candidates.key), candidates.bounds[:-1]
        rows, firsts = rows[rows != MISSING], firsts[rows != MISSING]
        start, end = candidates.start[firsts], candidates.end[firsts]
        merit = (
            1
            + 2 * (text.morphology.case[start] == Case.NOM)
            + (text.tokens.before[start] == Break.NONE)
        )
        for at in np.flatnonzero(merit > merits[rows]).tolist():
            phrases[rows[at]] = " ".join(map(text.word, range(start[at], end[at])))
        merits[rows] = np.maximum(merits[rows], merit)
    return replace(table, phrases=phrases)


def _capital_votes(analysis: Analysis) -> Ints:
    """For each candidate, 1 if it has a capital in mid-sentence here, and -2 if it has none."""
    candidates = analysis.candidates
    inside = analysis.text.tokens.before[candidates.start] == Break.NONE
    votes = np.where(analysis.features.capital[candidates.start], 1, -2) * inside
    leads = np.add.reduceat(votes, candidates.bounds[:-1]) if len(votes) else votes
    return np.select([leads > 0, leads < 0], [1, -2]).astype(np.int8)


def leave_one_out(counts: Ints, chosen: Bools, *, labelled: bool) -> Ints:
    """A document's rows of the phrase table as they would be had it not been in the archive.
    Otherwise the ranker would learn that a tag's history gives the answer away. `labelled` says
    whether the table counted this document's tags."""
    others = counts.copy()
    others[:, FOUND] -= 1
    if labelled:
        others[:, OFFERED] -= 1
        others[chosen, CHOSEN] -= 1
        # Two candidates can share a key, and a merged table lacks the counts of rare phrases.
        others[:, CHOSEN] = others[:, CHOSEN].clip(0)
        others[:, OFFERED] = others[:, OFFERED].clip(others[:, CHOSEN])
    others[(others[:, FOUND] < _RAREST_PHRASE) & (others[:, CHOSEN] == 0)] = 0
    return others
