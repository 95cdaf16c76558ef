"""Turn a method's ranking into the list that a user sees."""

from collections.abc import Iterator

import numpy as np

from kljuc.croatian.dictionary_form import as_listed, dictionary_form
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Bools, Ints
from kljuc.kernels.sorting import best_first
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.deduplication import Deduplicator
from kljuc.keyphrases.entries import Entry, entries
from kljuc.keyphrases.methods import METHODS
from kljuc.keyphrases.ranking import Ranking, Task
from kljuc.keyphrases.results import Keyphrase, Occurrence
from kljuc.keyphrases.terms import Matches, Terms
from kljuc.support.resources import resolve
from kljuc.text.cyrillic import in_alphabet_of

_USUAL_LIST = 10
_LARGEST_BATCH = 1_000  # entries, which bounds the memory that a list of every phrase needs


def select_keyphrases(
    task: Task, vocabulary: Terms | None, exclude: Terms | None
) -> list[Keyphrase]:
    """Run the task's method, and list its best phrases in dictionary form."""
    text, options, method = task.analysis.text, task.options, METHODS[task.options.method]
    ranking: Ranking = resolve(f"kljuc.keyphrases.methods.{method.function}")(task)
    order = best_first(ranking.scores)
    if vocabulary:
        order = order[vocabulary.has(ranking.candidates.key[order])]
    if exclude:
        order = order[~_banned(ranking, exclude.find(text, task.analysis.features.stem))[order]]
    shown: dict[str, Keyphrase] = {}
    for entry in _entries(task, ranking, order, deduplicate=method.deduplicate and not vocabulary):
        score = round(ranking.scores.item(entry.candidate), 4)
        if score < options.min_score:
            break
        concept = vocabulary.by_key[entry.key] if vocabulary else None
        phrase = concept.term if concept else _form(entry, task.analysis)
        lower = phrase.lower()
        if lower not in shown and not (exclude and lower in exclude.lower_case):
            if text.cyrillic and not concept:
                phrase = in_alphabet_of(phrase, text.clean, *entry.first)
            shown[lower] = Keyphrase(
                phrase,
                score,
                Occurrence.each(sorted(entry.places), text.text_start),
                task.model.phrases.tags.get(entry.key),
                ranking.reasons(entry.candidate) if options.explain else None,
                concept.id if concept else None,
            )
            if len(shown) == options.top_k:
                break
    return list(shown.values())


def _entries(task: Task, ranking: Ranking, order: Ints, *, deduplicate: bool) -> Iterator[Entry]:
    """Worked out for the head of the order first, and for more only if more are taken."""
    analysis, candidates, pairs = task.analysis, ranking.candidates, ranking.acronym_pair
    pairs = np.full(len(candidates.key), MISSING) if pairs is None else pairs
    deduplicator = Deduplicator(analysis, candidates, pairs, order) if deduplicate else None
    done, wanted = 0, min(task.options.top_k or _USUAL_LIST, _LARGEST_BATCH)
    while True:
        listed = deduplicator.first(wanted) if deduplicator else order[:wanted]
        yield from entries(
            analysis, candidates, pairs, task.model.phrases.name_index, listed[done:]
        )
        if len(listed) < wanted:
            return
        done, wanted = wanted, wanted + min(wanted, _LARGEST_BATCH)


def _form(entry: Entry, analysis: Analysis) -> str:
    form = dictionary_form(entry.mentions, analysis.text.clean.text, entry.is_name)
    listed = analysis.keywords and analysis.keywords.by_key.get(entry.key)
    return as_listed(listed.term, form) if listed else form


def _banned(ranking: Ranking, matches: Matches) -> Bools:
    """The candidates that have one of these mentions, or whose acronym pair does."""
    candidates, pairs = ranking.candidates, ranking.acronym_pair
    banned = np.zeros(len(candidates.key) + 1, np.bool_)
    banned[
        candidates.bounds.searchsorted(np.flatnonzero(matches.among(candidates)), "right") - 1
    ] = True
    return banned if pairs is None else banned[:-1] | banned[pairs]
