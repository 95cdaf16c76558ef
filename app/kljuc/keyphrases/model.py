"""Everything that is learnt from documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kljuc.croatian.names.gazetteer import Gazetteer, Listing, build_gazetteer
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.keyphrases.ranker.ensemble import Ranker
from kljuc.keyphrases.subjects.index import SubjectIndex
from kljuc.topics.model import TopicModel


@dataclass(frozen=True)
class Model:
    topics: TopicModel
    phrases: PhraseTable
    ranker: Ranker
    names: Sequence[Listing] = ()  # those that its archive has in the nominative
    subjects: SubjectIndex | None = None  # if its archive was tagged

    @cached_property
    def gazetteer(self) -> Gazetteer:
        return build_gazetteer(self.names)

    def prepare(self) -> None:
        """Build now the indexes that the first extraction would wait for."""
        self.topics.prepare()
        if self.subjects:
            self.subjects.prepare()
        self.phrases.look_up(self.phrases.keys[:0])
        _ = (
            self.phrases.name_index,
            self.gazetteer,
            self.ranker.vectors and self.ranker.vectors.index,
        )
