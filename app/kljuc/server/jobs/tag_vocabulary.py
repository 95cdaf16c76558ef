"""The stored vocabulary that a corpus takes its tags from."""

from collections.abc import Iterable

from kljuc.documents.archive import Archive
from kljuc.server.database.corpora import Corpus
from kljuc.server.service import Service
from kljuc.thesauri.tags import PreferredTerms, Relabelled, looks_like_id, separated

_MOST_TRIED = 20  # vocabularies, newest first


def tag_vocabulary(service: Service, corpora: Iterable[Corpus]) -> str | None:
    """The one that has most of a corpus's first tags as its ids, if any has."""
    for corpus in corpora:
        documents = service.corpora.shard(corpus.id, 0)
        tags = {tag for one in documents for chosen in one.panel for tag in separated(chosen)}
        if 2 * sum(map(looks_like_id, tags)) <= len(tags):
            continue
        for vocabulary in service.vocabularies.page(None, _MOST_TRIED).items:
            ids = PreferredTerms(service.vocabularies.terms(vocabulary.name)).by_id
            if 2 * len(tags & ids.keys()) > len(tags):
                return vocabulary.name
    return None


def with_terms(service: Service, archive: Archive, vocabulary: str | None) -> Archive:
    if vocabulary is None:
        return archive
    return Relabelled(archive, PreferredTerms(service.vocabularies.terms(vocabulary)))
