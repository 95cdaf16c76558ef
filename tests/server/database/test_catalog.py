import resource
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from tests.samples import archive
from tests.servers import free_port, require, running, wait_for

import kljuc
from kljuc.documents.document import identified
from kljuc.errors import BadModelError, ConflictError, StorageError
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


def test_a_store_in_s3(bundles, tmp_path, monkeypatch):
    weed = require(shutil.which("weed"), "micromamba install -c conda-forge seaweedfs")
    ports = {name: free_port() for name in ("master", "volume", "filer", "s3")}
    command = [weed, "server", "-s3", f"-dir={tmp_path}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"]
    command += ["-master.volumeSizeLimitMB=16", "-s3.port.iceberg=0"]
    for name, port in ports.items():
        command += [f"-{name}.port={port}", f"-{name}.port.grpc={free_port()}"]
    endpoint = f"http://127.0.0.1:{ports['s3']}"
    access = {"ENDPOINT": endpoint, "ACCESS_KEY_ID": "test", "SECRET_ACCESS_KEY": "test-secret"}
    for name, value in (access | {"REGION": "us-east-1", "ALLOW_HTTP": "true"}).items():
        monkeypatch.setenv(f"AWS_{name}", value)

    def stored():
        with suppress(httpx.TransportError, StorageError):
            httpx.post(f"http://127.0.0.1:{ports['filer']}/buckets/models/", trust_env=False)
            store.put(bundles[0])
            return True

    store = ModelStore("s3://models/kljuc")
    with running(command, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as server:
        wait_for(stored)
        assert store.get(bundles[0].version).files == bundles[0].files
        store.delete(bundles[0].version)
        with pytest.raises(BadModelError, match="not a whole bundle"):
            store.get(bundles[0].version)
        server.kill()
