"""List the archive's tags that suit a text, and that are not among its candidates."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kljuc.croatian.phrase_types import PHRASE_TYPES
from kljuc.kernels.jit import Floats, Ints
from kljuc.keyphrases.ranking import Task
from kljuc.keyphrases.results import Keyphrase, Occurrence, Reason, Subject
from kljuc.keyphrases.subjects.index import SubjectIndex, Suggestions
from kljuc.keyphrases.wording import term_key

SIMILAR_TEXTS = "your editors chose it for similar texts"
_FAINTEST = 0.03  # score


@dataclass(frozen=True)
class TagSelection:
    """The options apply to tags as they do to phrases."""

    task: Task
    index: SubjectIndex
    suggestions: Suggestions

    def keyphrases(self, listed: Sequence[Keyphrase]) -> list[Keyphrase]:
        """`listed`, with the tags that the text has but that are no noun phrase of it."""
        text, matches = self.task.analysis.text, self.suggestions.overlooked
        tags = np.unique(matches.term)
        scores = self.suggestions.linear[tags] * self.suggestions.approval[tags]
        more = []
        for tag, found in self._best(tags, scores, listed):
            own = matches.only(matches.term == tag)
            spans = text.tokens.start[own.start], text.tokens.end[own.end - 1]
            sent = np.transpose(text.clean.original_span(*spans)).tolist()
            reasons = (Reason(SIMILAR_TEXTS, round(found.score, 2)),)
            more.append(
                Keyphrase(
                    **vars(found),
                    occurrences=Occurrence.each(sent, text.text_start),
                    tag=self.index.tags[tag].phrase,
                    reasons=reasons if self.task.options.explain else None,
                )
            )
        return sorted([*listed, *more], key=lambda found: -found.score)[: self.task.options.top_k]

    def subjects(self, listed: Sequence[Keyphrase]) -> list[Subject]:
        """The tags that the text lacks, and that no phrase of `listed` stands for."""
        best = self._best(self.suggestions.absent, self.index.scores(self.suggestions), listed)
        return [subject for _, subject in best][: self.task.options.top_k]

    def _best(
        self, tags: Ints, scores: Floats, listed: Iterable[Keyphrase]
    ) -> Iterator[tuple[int, Subject]]:
        options, keys = self.task.options, {found.key for found in listed}
        for at in np.argsort(-scores, kind="stable").tolist():
            tag, score = tags.item(at), round(scores.item(at), 4)
            if score < max(options.min_score, _FAINTEST):
                return
            subject = self._subject(tag, score)
            wanted = subject and (not options.types or subject.type in options.types)
            if subject and wanted and subject.key not in keys:
                keys.add(subject.key)
                yield tag, subject

    def _subject(self, tag: int, score: float) -> Subject | None:
        """As the vocabulary spells it. None if that, or the excluded phrases, rule it out."""
        (phrase, kind, key), phrase_key = self.index.tags[tag], self.index.terms.keys[tag : tag + 1]
        vocabulary, exclude = self.task.vocabulary, self.task.exclude
        concept = vocabulary.concept_of(phrase, phrase_key.item()) if vocabulary else None
        if concept:
            phrase, key = concept.term, term_key(concept.term, PHRASE_TYPES.index(kind))
        elif self.task.only_terms:
            return None
        if exclude and (exclude.has(phrase_key).item() or phrase.lower() in exclude.lower_case):
            return None
        return Subject(phrase, kind, key, score, concept.id if concept else None)
