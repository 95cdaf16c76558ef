"""What unlabelled texts teach: topics, and how common each phrase is."""

from collections.abc import Sequence
from dataclasses import dataclass

from kljuc.documents.archive import TaggedOnDemand
from kljuc.documents.document import Document
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.models.manifest import Lineage
from kljuc.taggers.crf.tagger import shipped_tagger
from kljuc.topics.corpus import BowCorpus
from kljuc.topics.engines import EngineName
from kljuc.topics.model import TopicModel
from kljuc.topics.options import TopicOptions
from kljuc.training.corpus_stats import with_texts
from kljuc.training.trainer import count_archive, scored_topics


@dataclass(frozen=True)
class Background:
    topics: TopicModel
    phrases: PhraseTable
    lineage: Lineage


def open_background(
    articles: Sequence[Document],
    size: int = 40,
    engine: EngineName = "gibbs",
    corpus: BowCorpus | None = None,
) -> Background:
    """The `size` topics are those of `corpus`, by default the articles' own words."""
    archive, options = TaggedOnDemand(articles, shipped_tagger()), TopicOptions(engine=engine)
    stats = count_archive(archive)
    topics, scores = scored_topics(corpus or stats.words.corpus(), size, options, lambda _: None)
    lineage = Lineage(
        parent=None,
        tagger=archive.tagger.name,
        engine=engine,
        topics=size,
        seed=options.seed,
        documents=len(archive),
        corpus_hash=stats.corpus_hash,
        scores=scores,
        labelled=[],
    )
    phrases = with_texts(stats.phrase_table(), (analyse(text) for _, text in archive))
    return Background(topics, phrases, lineage)
