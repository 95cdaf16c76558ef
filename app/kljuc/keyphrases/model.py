"""Everything that is learnt from documents."""

from dataclasses import dataclass

from kljuc.keyphrases.forest import Forest
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.topics.model import TopicModel


@dataclass(frozen=True)
class Model:
    topics: TopicModel
    phrases: PhraseTable
    ranker: Forest

    def prepare(self) -> None:
        """Build now the indexes that the first extraction would wait for."""
        self.topics.prepare()
        self.phrases.look_up(self.phrases.keys[:0])
        _ = self.phrases.name_index
