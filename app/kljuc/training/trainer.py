"""Learn a model bundle from an archive."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from kljuc.arrays.kernel import Ints
from kljuc.keyphrases.model import Model
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.storage.bundle import Bundle
from kljuc.storage.manifest import Lineage
from kljuc.topics.coherence import coherence
from kljuc.topics.engines import train_topics
from kljuc.topics.model import TopicModel
from kljuc.training.archive import Archive
from kljuc.training.census import Census
from kljuc.training.options import TrainingOptions
from kljuc.training.refit import refit

Progress = Callable[[str, float], None]  # a stage, and the share of it that is done


def unreported(stage: str, share: float) -> None:
    """Progress that nobody watches."""


@dataclass(frozen=True)
class Background:
    """What an archive teaches without the ranker."""

    census: Census
    topics: TopicModel
    phrases: PhraseTable
    lineage: Lineage


def learn_background(
    archive: Archive, known_names: Ints, options: TrainingOptions, progress: Progress = unreported
) -> Background:
    census = Census()
    for done, (document, text) in enumerate(archive):
        census.add(document, text)
        progress("counting", done / len(archive))
    bags, size = census.bags(), options.topics_for(len(archive))
    topics, diagnostics = train_topics(
        bags, options.engine, size, options.seed, lambda share: progress("topics", share)
    )
    lineage = Lineage(
        parent=None,
        tagger=archive.tagger.name,
        engine=options.engine,
        topics=size,
        seed=options.seed,
        documents=len(archive),
        corpus_hash=census.corpus_hash,
        scores={"coherence": coherence(topics, bags), "diagnostics": diagnostics},
        labelled=sorted(set(census.fingerprints.values())),
    )
    return Background(census, topics, census.phrase_table(known_names), lineage)


def train_bundle(
    archive: Archive,
    base: Bundle,
    options: TrainingOptions,
    progress: Progress = unreported,
    current: Bundle | None = None,
) -> Bundle:
    """The ranker starts from that of `base`, and is compared with `current`, or else `base`."""
    background = learn_background(archive, base.model.phrases.names, options, progress)
    progress("ranker", 0)
    model = Model(background.topics, background.phrases, base.model.ranker)
    fitted = refit(archive, background.census, model, base, current or base, options.seed)
    own = background.lineage
    lineage = own.model_copy(
        update={
            "parent": base.version,
            "scores": own.scores | fitted.verdict,
            "labelled": sorted({*own.labelled, *base.manifest.labelled}),
        }
    )
    return Bundle.seal(replace(model, ranker=fitted.ranker), lineage)
