"""Everything that is learnt from documents."""

from dataclasses import dataclass

from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.keyphrases.ranker.forest import Forest
from kljuc.topics.model import TopicModel


@dataclass(frozen=True)
class Model:
    topics: TopicModel
    phrases: PhraseTable
    ranker: Forest
