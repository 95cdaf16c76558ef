"""Learn a model bundle from an archive."""

from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from kljuc.documents.archive import Archive
from kljuc.encoder.files import has_encoder
from kljuc.keyphrases.analysis import Analysis, analyse
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.models.bundle import Bundle
from kljuc.models.manifest import Lineage, Source
from kljuc.topics.coherence import coherence
from kljuc.topics.corpus import BowCorpus
from kljuc.topics.fitting import train_topics
from kljuc.topics.model import TopicModel
from kljuc.topics.options import TopicOptions
from kljuc.training.corpus_stats import CorpusStats, with_texts
from kljuc.training.learner import Learner
from kljuc.training.options import TrainingOptions
from kljuc.training.sample import Sample, Tagged, sampled_rows
from kljuc.training.verdict import Verdict, judge, unmeasured

Progress = Callable[[str, float], None]  # a stage, and the share of it that is done


def unreported(stage: str, share: float) -> None:
    """The default `Progress`, which reports nothing."""


def count_archive(archive: Archive, progress: Progress = unreported) -> CorpusStats:
    stats = CorpusStats()
    for done, (document, text) in enumerate(archive):
        stats.add(document, text)
        progress("counting", done / len(archive))
    return stats


def train_bundle(
    archive: Archive,
    sources: Sequence[Source],
    base: Bundle,
    serving: Bundle | Verdict,
    options: TrainingOptions,
    progress: Progress = unreported,
) -> Bundle:
    """Learn a model that builds on `base`, and compare it with `serving`. Where no model can be
    compared with, that is a verdict which says why."""
    stats, earlier = count_archive(archive, progress), base.manifest
    known = stats.tags.known_to(base.model.subjects)
    keeps_topics = _keeps_topics(base, options, len(archive) - len(known))
    if keeps_topics and len(known) == len(archive):
        reason = f"Nothing was new: {base.version} has learnt from all of these documents already."
        return replace(
            base, manifest=earlier.model_copy(update={"scores": _unchanged(base, reason)})
        )

    # Topics are the longest stage, and their engine lets another thread run.
    with ThreadPoolExecutor(1) as thread:
        reading = thread.submit(_read_again, archive, stats, known, options.seed)
        if keeps_topics:
            topics, scores = base.model.topics, _topic_scores(base)
        else:
            corpus, size = stats.words.corpus(), options.topics_for(len(archive))
            topics, scores = scored_topics(corpus, size, options, partial(progress, "topics"))
        phrases, sample = reading.result()

    progress("ranker", 0)
    learner = Learner(stats, sample, base, topics, known, options.seed)
    fitted = learner.learn(phrases)
    scores |= {"ranker": "refitted" if fitted.refitted else "kept"}
    scores |= {"note": fitted.note} if fitted.note else {}
    model = fitted.model
    if options.head and fitted.tests and model.ranker.head and has_encoder():
        from kljuc.training.head import refit_head  # needs the `neural` extra

        report = partial(progress, "head")
        head = refit_head(model, model.ranker.head, learner.sample, fitted.tests, report)
        model = replace(model, ranker=replace(model.ranker, head=head or model.ranker.head))
        scores |= {"head": "refitted" if head else "kept"}
    if isinstance(serving, Bundle):
        serving = judge(learner, serving, archive.tagger, partial(progress, "verdict"))

    origin = earlier if keeps_topics else options
    lineage = Lineage(
        parent=base.version,
        tagger=archive.tagger.name,
        engine=origin.engine,
        topics=topics.size,
        seed=options.seed,
        documents=model.phrases.documents,
        corpus_hash=stats.corpus_hash,
        scores=scores | serving,
        trained_on=[*_sources(base), *sources],
        labelled=sorted(stats.marks.union(earlier.labelled)),
    )
    return Bundle.seal(model, lineage)


def scored_topics(
    corpus: BowCorpus, size: int, options: TopicOptions, progress: Callable[[float], None]
) -> tuple[TopicModel, dict[str, Any]]:
    topics, diagnostics = train_topics(corpus, options.engine, size, options.seed, progress)
    return topics, {"coherence": coherence(topics, corpus), "diagnostics": diagnostics}


def _read_again(
    archive: Archive, stats: CorpusStats, known: Collection[int], seed: int
) -> tuple[PhraseTable, Sample]:
    wanted, sample = sampled_rows(stats, seed), dict[int, Tagged]()

    def analyses() -> Iterator[Analysis]:
        for row, (document, text) in enumerate(archive):
            analysis = analyse(text)
            if row in wanted:
                sample[row] = Tagged.of(document, analysis)
            yield analysis

    return with_texts(stats.phrase_table(known), analyses()), sample


def _keeps_topics(base: Bundle, options: TopicOptions, documents: int) -> bool:
    """Topics cannot be added to. A trained model's stay, unless others are asked for or the new
    documents outnumber its own."""
    asked = options.topics or options.engine not in (TopicOptions().engine, base.manifest.engine)
    return base.is_trained and not asked and documents <= base.manifest.documents


def _topic_scores(base: Bundle) -> dict[str, Any]:
    scores = base.manifest.scores
    return {name: scores.get(name) for name in ("coherence", "diagnostics")}


def _unchanged(base: Bundle, reason: str) -> dict[str, Any]:
    return _topic_scores(base) | {"ranker": "kept"} | unmeasured(reason)


def _sources(base: Bundle) -> list[Source]:
    """A model of format 1 does not name its archive."""
    unnamed = Source(
        corpus=None, name=f"the archive of {base.version}", documents=base.manifest.documents
    )
    return base.manifest.trained_on or [unnamed] * base.is_trained
