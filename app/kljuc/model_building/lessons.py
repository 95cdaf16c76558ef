"""Turn the open and the labelled texts into what the shipped model is fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kljuc.croatian.tagged import TaggedText
from kljuc.documents.document import Document
from kljuc.evaluation.folds import assign_folds
from kljuc.kernels.jit import Floats
from kljuc.keyphrases.analysis import Analysis, analyse
from kljuc.keyphrases.features.table import feature_table
from kljuc.keyphrases.termbase import Termbase
from kljuc.model_building.background import Background, open_background
from kljuc.model_building.labelled import Labelled, labelled_texts
from kljuc.model_building.sources import OPEN_SETS, PEOPLES_SETS, open_documents
from kljuc.model_building.termbase import build_termbase, labelled_tally, listed_keys, open_tally
from kljuc.model_building.topics import topic_corpus
from kljuc.taggers.crf.tagger import shipped_tagger
from kljuc.training.labels import chosen_mask
from kljuc.training.unseen import unseen_table

_TOPICS = 60
_ACCEPTABLE = 0.4  # the grade of a phrase that was not chosen, but could be published
_FOLDS = 10
_IN_DOMAIN = 4  # one passage in this many is taught beside its own set


class Lesson(NamedTuple):
    labelled: Labelled
    analysis: Analysis
    grades: Floats  # per candidate
    tables: list[Floats]  # of features; one for each background that it is taught beside


@dataclass(frozen=True)
class Course:
    background: Background
    termbase: Termbase
    lessons: list[Lesson]

    @property
    def general_texts(self) -> list[TaggedText]:
        """Those from which more than weights may be learnt."""
        general = (one for one in self.lessons if one.labelled.source not in PEOPLES_SETS)
        return [lesson.analysis.text for lesson in general]


def prepare_course(folder: Path) -> Course:
    """A text's features are counted without it and its near copies, as a new text's will be."""
    sources = {name: open_documents(folder, [name]) for name in OPEN_SETS}
    analysed = {name: list(map(_analysed, documents)) for name, documents in sources.items()}
    articles = [document for documents in sources.values() for document in documents]
    lessons = [_lesson(labelled) for labelled in labelled_texts(folder)]
    general = [lesson for lesson in lessons if lesson.labelled.source not in PEOPLES_SETS]
    choices = [(lesson.analysis, lesson.grades == 1) for lesson in general]

    texts = {name: [analysis.text for analysis in own] for name, own in analysed.items()}
    background = open_background(articles, _TOPICS, corpus=topic_corpus(texts, choices))
    listed = listed_keys(folder)
    tallies = [open_tally(analysis) for own in analysed.values() for analysis in own]
    tallies += [labelled_tally(*choice) for choice in choices]
    folds = assign_folds([*articles, *(lesson.labelled.document for lesson in general)], _FOLDS)
    termbase = build_termbase(tallies, listed)
    others = [
        build_termbase([one for one, at in zip(tallies, folds, strict=True) if at != fold], listed)
        for fold in range(_FOLDS)
    ]

    passages = _own_background([one for one in general if one.labelled.source == "passage"])
    for place, (lesson, fold) in enumerate(zip(general, folds[len(articles) :], strict=True)):
        in_domain = lesson.labelled.source == "passage" and place % _IN_DOMAIN == 0
        beside = passages if in_domain else background
        lesson.tables.append(_table(lesson, beside, others[fold]))
    # Beside its own set too, so that the same weights serve a model of an untagged archive.
    topics, phrases = background.topics, background.phrases
    for name in PEOPLES_SETS:
        own = [lesson for lesson in lessons if lesson.labelled.source == name]
        beside = _own_background(own)
        for lesson in own:
            table = feature_table(lesson.analysis, topics, phrases, termbase=termbase)
            lesson.tables.extend([table, _table(lesson, beside, termbase)])
    # Those that teach nothing count as seen too, or they alone would be left to judge the model.
    idle = [one.labelled.document.fingerprint for one in lessons if not _teaches(one)]
    lineage = background.lineage.model_copy(update={"labelled": idle})
    return Course(replace(background, lineage=lineage), termbase, list(filter(_teaches, lessons)))


def _own_background(lessons: Sequence[Lesson]) -> Background:
    documents = (lesson.labelled.document for lesson in lessons)
    return open_background([one.model_copy(update={"keyphrases": ()}) for one in documents])


def _analysed(document: Document) -> Analysis:
    return analyse(shipped_tagger().tag(document.text, document.title))


def _lesson(labelled: Labelled) -> Lesson:
    analysis = _analysed(labelled.document)
    chosen = chosen_mask(analysis, labelled.document.keyphrases)
    acceptable = chosen_mask(analysis, labelled.acceptable)
    grades = np.maximum(chosen, _ACCEPTABLE * acceptable).astype(np.float32)
    return Lesson(labelled, analysis, grades, [])


def _teaches(lesson: Lesson) -> bool:
    """A sentence may rightly have no keyphrase. A longer text has some that were not found."""
    return bool(
        lesson.grades.any() or (lesson.labelled.source == "sentence" and len(lesson.grades))
    )


def _table(lesson: Lesson, beside: Background, termbase: Termbase) -> Floats:
    """Beside a background that has this text among its own."""
    analysis, chosen = lesson.analysis, lesson.grades == 1
    return unseen_table(
        analysis, beside.topics, beside.phrases, chosen, labelled=False, termbase=termbase
    )
