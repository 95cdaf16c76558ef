import json

import pytest
from tests.samples import ARTICLE, archive

import kljuc


@pytest.fixture
def saved(tmp_path):
    bundle = kljuc.train(archive(9, tagged=True))
    bundle.save(tmp_path / "model")
    return bundle, tmp_path / "model"


def test_a_saved_bundle_gives_the_same_answers(saved):
    bundle, folder = saved
    assert kljuc.load(folder).extract(ARTICLE) == kljuc.load(bundle).extract(ARTICLE)


def test_saving_overwrites_nothing(saved):
    with pytest.raises(kljuc.InvalidInputError, match="not empty"):
        saved[0].save(saved[1])


@pytest.mark.parametrize("name", ["arrays.npz", "lists.json", "manifest.json"])
def test_a_damaged_file_is_named(saved, name):
    path = saved[1] / name
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(kljuc.BadModelError, match=name):
        kljuc.load(saved[1])


def test_a_newer_format_is_refused(saved):
    path = saved[1] / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    with pytest.raises(kljuc.BadModelError, match="format 99"):
        kljuc.load(saved[1])
