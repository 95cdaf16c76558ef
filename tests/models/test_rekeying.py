import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from tests.released.test_released import RELEASE, answers_on
from tests.samples import desk_archive

import kljuc
from kljuc.keyphrases.phrase_keys import phrase_keys
from kljuc.keyphrases.phrase_table import PhraseTable
from kljuc.models import rekeying
from kljuc.models.rekeying import NO_KEY, rekey

# Prints, for each model, the tags of some texts, and how many of its stored keys are still theirs.
REPORT = """
import json, sys, kljuc, numpy
texts, *folders = json.load(sys.stdin)
for folder in folders:
    extractor = kljuc.load(folder)
    found = [extractor.extract(text, top_k=None).keyphrases for text in texts]
    tags = [sorted((k.phrase, k.tag) for k in listed if k.tag) for listed in found]
    stored = numpy.load(f"{folder}/arrays.npz")["phrase_keys"]
    from kljuc.keyphrases.analysis import analyse
    keys = numpy.concatenate([analyse(extractor.tagger.tag(t)).candidates.key for t in texts])
    print(json.dumps({"tags": tags, "still_keyed": int(numpy.isin(keys, stored).sum())}))
"""


@pytest.fixture(autouse=True)
def empty_key_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(rekeying, "user_cache_path", lambda _: tmp_path / "cache")


def test_models_still_find_their_tags_after_the_stemmer_changes(tmp_path):
    kljuc.train(desk_archive(60)).save(tmp_path / "format-2")
    format_1 = RELEASE / "models" / answers_on("sqlite")["version"]
    documents = desk_archive(20, seed=3)
    texts = [document["text"] for document in documents]

    def report(**settings):
        asked = json.dumps([texts, str(tmp_path / "format-2"), str(format_1)])
        command, environment = [sys.executable, "-c", REPORT], os.environ | settings
        printed = subprocess.check_output(command, input=asked, text=True, env=environment)
        return list(map(json.loads, printed.splitlines()))

    shutil.copytree(Path(kljuc.__file__).parent, tmp_path / "later" / "kljuc")
    with (tmp_path / "later" / "kljuc" / "croatian" / "stems.py").open("a") as stemmer:
        stemmer.write(
            "\n_earlier = stems\n@kernel\ndef stems(a, b, c): return ~_earlier(a, b, c)\n"
        )
    later = report(PYTHONPATH=str(tmp_path / "later"), XDG_CACHE_HOME=str(tmp_path / "cache"))
    for before, after in zip(report(), later, strict=True):
        assert before["still_keyed"] > 100
        assert after["still_keyed"] == 0
        for document, found in zip(documents, after["tags"], strict=True):
            assert set(document["keyphrases"]) <= {tag for _, tag in found}
        assert after["tags"] == before["tags"]


def test_a_change_that_leaves_keys_alone_leaves_the_answers_alone(tmp_path):
    folder = tmp_path / "model"
    (bundle := kljuc.train(desk_archive(30))).save(folder)
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"analyser": "another"}))
    reopened = kljuc.Bundle.open(folder)
    assert reopened.version == bundle.version
    assert np.array_equal(reopened.model.phrases.keys, bundle.model.phrases.keys)
    assert list((tmp_path / "cache").glob("keys-*/*"))


def table_of(*rows):
    """Each row is a phrase, its key, its counts and its tag."""
    phrases, keys, counts, tags = zip(*rows, strict=True)
    tagged = {key: tag for key, tag in zip(keys, tags, strict=True) if tag}
    is_name = np.zeros(len(rows), np.bool_)
    return PhraseTable(10, phrases, np.array(keys), np.int32(counts), is_name, tagged)


OLD, OTHER, BARE = (number << 40 for number in (1, 2, 3))


def test_phrases_that_a_new_stemmer_joins_add_up_and_keep_the_commoner_tag():
    table = table_of(("burza", OLD, (4, 3, 1), "burza"), ("burze", OTHER, (8, 5, 2), "Burze"))
    today, (key,) = rekey(table, table.keys), phrase_keys(["burza"])
    assert today.look_up(np.array([key, OLD])).tolist() == [[10, 8, 3], [0, 0, 0]]
    assert today.tags == {key: "Burze"}


def test_a_key_that_its_text_never_gave_goes_on_serving():
    table = table_of(("burza", OLD, (4, 3, 1), "burza"), ("", BARE, (2, 0, 0), None))
    today, (key,) = rekey(table, np.array([NO_KEY, NO_KEY])), phrase_keys(["burza"])
    assert today.look_up(np.array([key, OLD, BARE])).tolist() == [[4, 3, 1], [4, 3, 1], [2, 0, 0]]
    assert today.tags == {key: "burza", OLD: "burza"}


@pytest.mark.parametrize("fault", ["cut short", "unwritable"])
def test_a_cache_that_fails_changes_nothing(tmp_path, fault):
    table = table_of(("burza", OLD, (4, 3, 1), "burza"))
    if fault == "unwritable":
        (tmp_path / "cache").touch()
    else:
        rekey(table, table.keys)
        next((tmp_path / "cache").glob("*/*")).write_bytes(b"123")
    assert rekey(table, table.keys).keys.tolist() == phrase_keys(["burza"]).tolist()


def test_nearly_every_shipped_phrase_can_be_keyed_from_its_text(extractor):
    table = extractor.model.phrases
    assert (phrase_keys(table.phrases) == table.keys).mean() > 0.95
