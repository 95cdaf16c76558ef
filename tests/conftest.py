import os
import tempfile
from dataclasses import replace

import pytest
from hypothesis import settings

import kljuc
from kljuc.encoder.files import encoder_folder, has_encoder
from kljuc.keyphrases.methods import METHODS
from kljuc.server.service import Service
from kljuc.server.settings import Settings
from kljuc.taggers.factory import Taggers
from tests.object_store import object_store
from tests.servers import Postgres, apertium, free_port

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")

# Training would run the encoder wherever it is installed. A test that wants it asks for `encoder`.
os.environ["KLJUC_ENCODER"] = os.devnull


@pytest.fixture(autouse=True)
def own_data_folder(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("KLJUC_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("KLJUC_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("KLJUC_ENCODER", os.devnull)


@pytest.fixture
def encoder(own_data_folder, monkeypatch):
    monkeypatch.delenv("KLJUC_ENCODER")
    if not (has_encoder() or os.environ.get("CI")):
        pytest.skip("the encoder is missing: make neural")
    return encoder_folder()


@pytest.fixture(params=METHODS)
def method(request):
    if METHODS[request.param].uses_encoder:
        request.getfixturevalue("encoder")
    return request.param


@pytest.fixture(scope="session")
def extractor():
    return kljuc.load()


@pytest.fixture(scope="session")
def tagger():
    return kljuc.load().tagger


@pytest.fixture
def phrases(extractor):
    def phrases(text, **options):
        return [found.phrase for found in extractor.extract(text, **options).keyphrases]

    return phrases


@pytest.fixture(scope="session")
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Postgres(folder)
        cluster.control("start")
        yield cluster
        cluster.control("stop", "-m", "immediate")


@pytest.fixture(scope="session")
def s3():
    with object_store() as store:
        yield store


@pytest.fixture
def bucket(s3, monkeypatch):
    for name, value in s3.variables.items():
        monkeypatch.setenv(name, value)
    return s3


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/kljuc.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def service(database_url):
    service = Service(Settings(database_url=database_url))
    yield service
    service.database.engine.dispose()


@pytest.fixture(scope="session")
def taggers():
    port = free_port()
    with apertium(port):
        own = Taggers(f"http://127.0.0.1:{port}", 20)
        yield own
        own.apy.close()


@pytest.fixture(scope="session", params=["builtin", "apertium"])
def either_extractor(request):
    shipped = kljuc.load()
    if request.param == "builtin":
        return shipped
    return replace(shipped, tagger=request.getfixturevalue("taggers").named("apertium"))
