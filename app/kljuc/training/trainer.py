"""Learn a model bundle from an archive."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from kljuc.documents.archive import Archive
from kljuc.encoder.files import has_encoder
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.models.bundle import Bundle
from kljuc.models.manifest import Lineage
from kljuc.topics.coherence import coherence
from kljuc.topics.corpus import BowCorpus
from kljuc.topics.fitting import train_topics
from kljuc.topics.model import TopicModel
from kljuc.topics.options import TopicOptions
from kljuc.training.corpus_stats import CorpusStats, with_texts
from kljuc.training.refit import refit

Progress = Callable[[str, float], None]  # a stage, and the share of it that is done


def unreported(stage: str, share: float) -> None:
    """The default `Progress`, which reports nothing."""


@dataclass(frozen=True)
class Background:
    """What an archive teaches without the ranker."""

    stats: CorpusStats
    topics: TopicModel
    phrases: PhraseTable
    lineage: Lineage


def learn_background(
    archive: Archive,
    options: TopicOptions,
    progress: Progress = unreported,
    corpus: BowCorpus | None = None,
) -> Background:
    """The topics are those of `corpus`, by default the archive's own words."""
    stats = CorpusStats()
    for done, (document, text) in enumerate(archive):
        stats.add(document, text)
        progress("counting", 0.7 * done / len(archive))
    phrases = with_texts(
        stats.phrase_table(), archive, lambda share: progress("counting", 0.7 + 0.3 * share)
    )
    corpus, size = corpus or stats.words.corpus(), options.topics_for(len(archive))
    topics, diagnostics = train_topics(
        corpus, options.engine, size, options.seed, lambda share: progress("topics", share)
    )
    lineage = Lineage(
        parent=None,
        tagger=archive.tagger.name,
        engine=options.engine,
        topics=size,
        seed=options.seed,
        documents=len(archive),
        corpus_hash=stats.corpus_hash,
        scores={"coherence": coherence(topics, corpus), "diagnostics": diagnostics},
        labelled=sorted(set(stats.fingerprints.values())),
    )
    return Background(stats, topics, phrases, lineage)


def train_bundle(
    archive: Archive,
    base: Bundle,
    options: TopicOptions,
    progress: Progress = unreported,
    current: Bundle | None = None,
) -> Bundle:
    """Learn a model. Its ranker starts from that of `base`, and is compared with that of
    `current`, or else of `base`."""
    background = learn_background(archive, options, progress)
    progress("ranker", 0)
    phrases = background.phrases.with_names_of(base.model.phrases)
    names = background.stats.names.listings(base.model.names)
    model = Model(background.topics, phrases, base.model.ranker, names)
    fitted = refit(archive, background.stats, model, base, current or base, options.seed)
    model, verdict = replace(model, ranker=fitted.ranker), fitted.verdict
    if fitted.for_head and model.ranker.head and has_encoder():
        from kljuc.training.head import refit_head  # needs the `neural` extra

        head = refit_head(archive, model, model.ranker.head, fitted, partial(progress, "head"))
        model = replace(model, ranker=replace(model.ranker, head=head or model.ranker.head))
        verdict = verdict | {"head": "refitted" if head else "kept"}
    lineage = background.lineage.model_copy(
        update={
            "parent": base.version,
            "scores": background.lineage.scores | verdict,
            "labelled": sorted({*background.lineage.labelled, *base.manifest.labelled}),
        }
    )
    return Bundle.seal(model, lineage)
