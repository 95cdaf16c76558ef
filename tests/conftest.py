import os

import pytest
from hypothesis import settings

import kljuc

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
