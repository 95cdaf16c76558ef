"""The public surface of `import kljuc`, and the examples in the docs."""

import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import kljuc
from tests.samples import ARTICLE, archive


def test_every_type_that_the_library_returns_is_exported_and_described():
    extractor = kljuc.load(bundle := kljuc.train(archive(9)))
    extraction = extractor.extract(ARTICLE, explain=True)
    found = extraction.keyphrases[0]
    parts = (found, found.occurrences[0], found.reasons[0], extraction.topics[0])
    for kind in map(type, (bundle, extractor, extraction, *parts)):
        assert kind.__name__ in kljuc.__all__
        assert getattr(kljuc, kind.__name__) is kind


def test_every_public_name_is_in_the_docs():
    page = (Path(__file__).parents[1] / "docs" / "library.md").read_text("utf-8")
    assert [name for name in kljuc.__all__ if not getattr(kljuc, name) or name not in page] == []
    assert not hasattr(kljuc, "Model")


@pytest.mark.parametrize("page", ["library.md", "design.md"])
def test_the_examples_in_the_docs_are_true(page):
    path = Path(__file__).parents[1] / "docs" / page
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    outcome = doctest.testfile(str(path), False, optionflags=flags, encoding="utf-8")
    assert outcome.attempted > 0 == outcome.failed


def test_the_library_loads_nothing_of_the_service():
    script = "import kljuc, sys; kljuc.load().extract('more'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "kljuc.keyphrases.extractor" in modules
    assert not {"fastapi", "sqlalchemy", "gensim", "lightgbm"} & set(modules)


def test_a_missing_model_or_archive_is_named(tmp_path):
    with pytest.raises(kljuc.BadModelError, match="does not exist"):
        kljuc.load(tmp_path / "model.zip")
    with pytest.raises(kljuc.BadModelError):
        kljuc.load("")
    with pytest.raises(kljuc.InvalidInputError, match="there are none"):
        kljuc.train([])


def test_results_print_briefly_and_share_nothing_with_their_dictionaries(extractor):
    assert len(repr(extractor)) < 300
    extraction = extractor.extract(ARTICLE, explain=True)
    reply = extraction.as_dict()
    reply["topics"][0]["words"].clear()
    reply["keyphrases"][0]["reasons"][0].clear()
    assert extraction == extractor.extract(ARTICLE, explain=True)
