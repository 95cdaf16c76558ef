"""Turn a method's ranking into the list that a user sees."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kljuc.croatian.phrase_types import PHRASE_TYPES
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Bools, Ints
from kljuc.kernels.sorting import best_first
from kljuc.keyphrases.deduplication import Deduplicator, Ranked
from kljuc.keyphrases.entries import Entry, candidate_types, entries
from kljuc.keyphrases.methods import METHODS
from kljuc.keyphrases.options import Concept
from kljuc.keyphrases.ranking import Ranking, Task
from kljuc.keyphrases.results import Keyphrase, Occurrence
from kljuc.keyphrases.terms import Matches
from kljuc.keyphrases.vocabulary import Vocabulary
from kljuc.keyphrases.wording import Speller, reads_better, term_key
from kljuc.text.cyrillic import in_alphabet_of

_USUAL_LIST = 10
_LARGEST_BATCH = 1_000  # entries, which bounds the memory that a list of every phrase needs


def select_keyphrases(task: Task, ranking: Ranking) -> list[Keyphrase]:
    """The ranking's best phrases, in dictionary form."""
    text, options = task.analysis.text, task.options
    vocabulary, exclude = task.vocabulary, task.exclude
    order = best_first(ranking.scores)
    if vocabulary and task.only_terms:
        order = order[vocabulary.has(ranking.candidates.key[order])]
    if exclude:
        order = order[~_banned(ranking, exclude.find(text, task.analysis.features.stem))[order]]
    shown: dict[str, Keyphrase] = {}
    keys: set[str] = set()
    source, speller = _Source.of(task, ranking), Speller(task.analysis, task.model.gazetteer)
    deduplicate = METHODS[options.method].deduplicate and not task.only_terms
    for entry in source.best(order, deduplicate=deduplicate):
        score = round(ranking.scores.item(entry.candidate), 4)
        if score < options.min_score:
            break
        concept = source.concept(entry, vocabulary) if vocabulary else None
        if concept:
            phrase, key = concept.term, term_key(concept.term, entry.type)
        else:
            full_form = source.full_form(entry)
            if full_form and reads_better(full_form) and entry.key not in task.model.phrases.tags:
                entry, full_form = full_form._replace(candidate=entry.candidate), None
            phrase, key = speller.wording(entry, full_form)
        spelling = (
            phrase if task.only_terms else phrase.lower()
        )  # a list may have `Most` and `most`
        repeats = spelling in shown or (deduplicate and key in keys)
        if not repeats and not (exclude and phrase.lower() in exclude.lower_case):
            keys.add(key)
            if text.cyrillic and not concept:
                phrase = in_alphabet_of(phrase, text.clean, *entry.first)
            shown[spelling] = Keyphrase(
                phrase,
                PHRASE_TYPES[entry.type],
                key,
                score,
                Occurrence.each(sorted(entry.places), text.text_start),
                task.model.phrases.tags.get(entry.key),
                ranking.reasons(entry.candidate) if options.explain else None,
                concept.id if concept else None,
            )
            if len(shown) == options.top_k:
                break
    return list(shown.values())


class _Source(NamedTuple):
    """Makes entries of a ranking's candidates."""

    task: Task
    ranked: Ranked

    @classmethod
    def of(cls, task: Task, ranking: Ranking) -> _Source:
        candidates, pairs = ranking.candidates, ranking.acronym_pair
        pairs = np.full(len(candidates.key), MISSING) if pairs is None else pairs
        types = candidate_types(task.analysis, candidates, pairs)
        return cls(task, Ranked(candidates, pairs, types, ranking.scores.astype(np.float32)))

    def best(self, order: Ints, *, deduplicate: bool) -> Iterator[Entry]:
        """Worked out for the head of the order first, and for more only if more are taken. Other
        types are dropped last, so that what is left is a part of the whole list."""
        analysis, options = self.task.analysis, self.task.options
        deduplicator = Deduplicator(analysis, self.ranked, order) if deduplicate else None
        done, wanted = 0, min(options.top_k or _USUAL_LIST, _LARGEST_BATCH)
        while True:
            listed = deduplicator.first(wanted) if deduplicator else order[:wanted]
            batch = listed[done:]
            if options.types:
                batch = batch[np.isin(PHRASE_TYPES, options.types)[self.ranked.types[batch]]]
            yield from self._entries(batch)
            if len(listed) < wanted:
                return
            done, wanted = wanted, wanted + min(wanted, _LARGEST_BATCH)

    def concept(self, entry: Entry, vocabulary: Vocabulary) -> Concept | None:
        """The vocabulary's concept for an entry, or for its acronym pair."""
        concept, pair = vocabulary.by_key.get(entry.key), self.ranked.pairs.item(entry.candidate)
        if concept or pair == MISSING:
            return concept
        return vocabulary.by_key.get(self.ranked.candidates.key.item(pair))

    def full_form(self, entry: Entry) -> Entry | None:
        """What the text says that an acronym stands for."""
        pair = self.ranked.pairs.item(entry.candidate)
        is_acronym = pair != MISSING and len(entry.mentions[0][0].words) == 1
        return next(self._entries(np.array([pair]))) if is_acronym else None

    def _entries(self, batch: Ints) -> Iterator[Entry]:
        analysis, names = self.task.analysis, self.task.model.phrases.name_index
        candidates, pairs, types, _ = self.ranked
        return entries(analysis, candidates, pairs, types, names, batch)


def _banned(ranking: Ranking, matches: Matches) -> Bools:
    """The candidates that have one of these mentions, or whose acronym pair does."""
    candidates, pairs = ranking.candidates, ranking.acronym_pair
    banned = np.zeros(len(candidates.key) + 1, np.bool_)
    banned[
        candidates.bounds.searchsorted(np.flatnonzero(matches.among(candidates)), "right") - 1
    ] = True
    return banned if pairs is None else banned[:-1] | banned[pairs]
