import subprocess

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text
from tests.samples import ARTICLE, TITLE, archive
from tests.servers import KLJUC, environment

from kljuc.documents.document import Document, identified
from kljuc.errors import InvalidInputError, StorageError
from kljuc.server.database import tables
from kljuc.server.database.tagged_corpus import TaggedCorpus


def rows(service, table):
    with service.database.transaction() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_the_migrations_make_the_tables_that_the_code_expects(service):
    with service.database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_processes_can_start_together_on_a_new_database(database_url):
    settings = environment(database_url=database_url)
    processes = [subprocess.Popen([*KLJUC, "models"], env=settings) for _ in range(4)]
    assert [process.wait() for process in processes] == [0] * 4


def test_a_newer_database_is_left_alone(service):
    with service.database.transaction() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer release"):
        service.database.migrate()


def test_a_corpus_comes_back_as_it_went_in(service):
    documents = [*identified(archive(300)), Document(id=7, text="\0 \ud800 \u2028\r\nč")]
    corpus = service.corpora.create("a\0", documents)
    assert list(service.corpora.documents(corpus)) == documents


def test_a_refused_corpus_leaves_nothing(service):
    with pytest.raises(InvalidInputError, match="document 301"):
        service.corpora.create("a", identified([*archive(300), {"id": "d0", "text": ""}]))
    assert rows(service, tables.corpora) == rows(service, tables.document_shards) == 0


def test_a_corpus_is_tagged_once_and_deleted_whole(service, extractor, monkeypatch):
    documents = [Document(text=ARTICLE, title=TITLE), Document(text=""), Document(text="more")]
    tagged = TaggedCorpus(service.corpora, service.corpora.create("a", documents), extractor.tagger)
    first = [[text.lemma(token) for token in range(len(text))] for _, text in tagged]
    monkeypatch.setattr(extractor.tagger, "tag", None)
    assert [[text.lemma(token) for token in range(len(text))] for _, text in tagged] == first
    service.delete_corpus(tagged.corpus.id)
    assert rows(service, tables.tagged_shards) == rows(service, tables.document_shards) == 0


def test_lists_are_paged_newest_first(service):
    for name in "abc":
        service.corpora.create(name, [Document(text="x")])
    first = service.corpora.page(None, 2)
    second = service.corpora.page(int(first.next), 2)
    assert [corpus.name for corpus in first.items + second.items] == ["c", "b", "a"]
    assert second.next is None


def test_what_nothing_will_read_is_pruned(service, extractor):
    corpus = service.corpora.create("a", [Document(text=ARTICLE)])
    list(TaggedCorpus(service.corpora, corpus, extractor.tagger))
    service.corpora.tagged(corpus.id, "builtin-of-an-earlier-release").put(0, b"")
    jobs = [service.jobs.create("extract", corpus.id, {}, None).id for _ in range(2)]
    for job in jobs:
        service.tasks.plan(job, [])
        service.corpora.results(corpus.id, job).put(0, b"")
    service.jobs.cancel(jobs[0])
    service.prune()
    assert service.corpora.tagged(corpus.id, extractor.tagger.fingerprint).numbers() == {0}
    assert service.corpora.results(corpus.id, jobs[1]).numbers() == {0}
    kinds = tables.tagged_shards, tables.result_shards, tables.tasks
    assert [rows(service, table) for table in kinds] == [1, 1, 1]
