import resource
import signal
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from tests.samples import archive

import kljuc
from kljuc.documents.document import identified
from kljuc.errors import BadModelError, ConflictError, StorageError, UnavailableError
from kljuc.models.store import ModelStore
from kljuc.server.database.catalog import Catalog


@pytest.fixture(scope="module")
def bundles():
    return [kljuc.train(archive(9), seed=seed) for seed in range(2)]


@contextmanager
def files_limited_to(size):
    """To a program, this is a disk that fills up."""
    handler, limits = (
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN),
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_a_version_with_an_alias_cannot_be_deleted(service, bundles):
    catalog, version = service.catalog, bundles[0].version
    catalog.publish(bundles[0])
    catalog.point("desk", version)
    with pytest.raises(ConflictError):
        catalog.delete(version)
    catalog.drop_alias("desk")
    catalog.delete(version)
    assert catalog.versions() == {catalog.shipped.version}
    assert not Path(service.settings.store, version).exists()


def test_an_upgrade_moves_default_only_if_nobody_set_it(service, bundles):
    upgraded = Catalog(service.database, ModelStore(service.settings.store), bundles[0])
    upgraded.publish(upgraded.shipped)
    assert upgraded.load("default").version == bundles[0].version
    service.catalog.point("default", service.catalog.shipped.version)
    assert upgraded.load("default").version == service.catalog.shipped.version


def test_a_corrupt_model_is_refused_and_the_old_one_keeps_serving(service, bundles):
    serving, version = service.models.get("default"), bundles[0].version
    service.catalog.publish(bundles[0])
    Path(service.settings.store, version, "arrays.npz").write_bytes(b"junk")
    with pytest.raises(BadModelError, match=version):
        service.catalog.point("default", version)
    with service.database.transaction() as connection:  # as if it had rotted after promotion
        service.catalog.write_alias(connection, "default", version)
    service.models.refresh()
    assert service.models.get("default") is serving


def test_a_full_disk_harms_nothing(service, bundles):
    with files_limited_to(1_000), pytest.raises(StorageError, match="cannot be written"):
        service.catalog.publish(bundles[0])
    if service.database.is_sqlite:
        with files_limited_to(1_000), pytest.raises(StorageError, match="cannot be written"):
            service.corpora.create("a", identified(archive(9)))
    assert service.catalog.versions() == {service.catalog.shipped.version}
    assert [path.name for path in Path(service.settings.store).glob("*/manifest.json")] == [
        "manifest.json"
    ]
    service.catalog.publish(bundles[0])
    assert service.catalog.load(bundles[0].version).files == bundles[0].files


def test_a_store_in_s3(bundles, bucket):
    store = ModelStore(bucket.new_location())
    store.put(bundles[0])
    assert store.get(bundles[0].version).files == bundles[0].files
    with bucket.failing(), pytest.raises(UnavailableError):
        store.put(bundles[1])
    store.delete(bundles[0].version)
    with pytest.raises(BadModelError, match="not a whole bundle"):
        store.get(bundles[0].version)


@pytest.mark.parametrize("name", ["arrays.npz", "manifest.json"])
def test_a_damaged_version_is_restored_by_its_copy(service, bundles, name):
    service.catalog.publish(bundles[0])
    Path(service.settings.store, bundles[0].version, name).write_bytes(b"junk")
    service.catalog.publish(bundles[0])
    assert service.catalog.load(bundles[0].version).files == bundles[0].files


def test_a_cancelled_training_leaves_its_twins_files(service, bundles, monkeypatch):
    """The twin publishes just as the cancelled one is about to tidy up, if it is let."""
    twin, delete = (
        threading.Thread(target=service.catalog.publish, args=[bundles[0]]),
        ModelStore.delete,
    )

    def delete_after_the_twin(store, version):
        twin.start()
        twin.join(2)
        delete(store, version)

    def cancelled(connection):
        raise ConflictError("the job has ended")

    monkeypatch.setattr(ModelStore, "delete", delete_after_the_twin)
    with pytest.raises(ConflictError):
        service.catalog.publish(bundles[0], cancelled)
    twin.join()
    assert service.catalog.load(bundles[0].version).files == bundles[0].files
