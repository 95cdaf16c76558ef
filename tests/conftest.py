import os
import tempfile

import pytest
from hypothesis import settings
from tests.servers import Postgres

import kljuc
from kljuc.service import Service
from kljuc.settings import Settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("KLJUC_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("KLJUC_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def extractor():
    return kljuc.load()


@pytest.fixture(scope="session")
def tagger(extractor):
    return extractor.tagger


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
