from itertools import product

import pytest
from tests.samples import WEATHER, beats, reports

import kljuc
from kljuc.documents.archive import TaggedOnDemand
from kljuc.documents.document import identified
from kljuc.evaluation.plan import Plan
from kljuc.evaluation.run import evaluate
from kljuc.models.bundle import shipped_folder
from kljuc.training.options import TrainingOptions
from kljuc.training.trainer import train_bundle


@pytest.fixture(scope="module")
def desk():
    return kljuc.train(beats(48))


def archive_of(documents, tagger):
    return TaggedOnDemand(list(identified(documents)), tagger)


def test_a_better_model_is_called_so_beside_the_serving_ones_own_score(desk, extractor, tagger):
    scores = desk.manifest.scores
    assert (scores["better"], scores["held_out_documents"]) == (True, 48)
    assert scores["current_model"] == extractor.version
    assert scores["reason"].startswith(f"It is better than the serving model, {extractor.version}")
    evaluated = evaluate(archive_of(beats(48), tagger), extractor, Plan()).summary["strict"]
    for name, gain in scores["difference"].items():
        assert scores["current"][name]["mean"] == evaluated[name]["mean"]
        gap = scores["new"][name]["mean"] - scores["current"][name]["mean"]
        assert gain["low"] <= gain["mean"] == pytest.approx(gap, abs=0.001)


def unrelated(size, seed=0):
    """Each has words and a tag of its own, which only a model that has seen it could offer."""
    words = ["".join(letters) + "ator" for letters in product("bdgkpt", "aeiou", "lmnrsv")]
    return [
        reports(1, " ".join(words[row::size]), [f"oznaka {row}"], seed=seed)[0]
        for row in range(size)
    ]


def test_tags_that_cannot_be_learnt_show_no_gain():
    documents = unrelated(20)
    bundle = kljuc.train(documents)
    scores = bundle.manifest.scores
    assert kljuc.load(bundle).extract(documents[0]["text"]).subjects[0].phrase == "oznaka 0"
    assert (scores["better"], scores["new"]["R@10"]["mean"]) == (None, 0)
    assert scores["reason"].startswith("It cannot be told from")


def trained_beside(serving, documents, tagger):
    shipped = kljuc.Bundle.open(shipped_folder())
    return train_bundle(archive_of(documents, tagger), [], shipped, serving, TrainingOptions())


def test_a_worse_model_is_called_so(tagger):
    """The serving model knows other texts with each one's words and tag."""
    documents, serving = unrelated(20), kljuc.train(unrelated(20, seed=1))
    assert trained_beside(serving, documents, tagger).manifest.scores["better"] is False


def test_no_figure_stands_for_a_model_that_has_seen_the_tags(desk, tagger):
    again = trained_beside(desk, beats(48), tagger)
    assert again.version == desk.version
    assert again.manifest.scores["better"] is None
    assert f"{desk.version}, was itself trained on" in again.manifest.scores["reason"]
    assert not {"new", "current"} & again.manifest.scores.keys()


@pytest.mark.parametrize(
    ("documents", "reason"),
    [
        (reports(12, WEATHER, []), "no document has tags"),
        (reports(9, WEATHER, ["bura"]), "fewer than 10"),
        (reports(1, WEATHER, ["bura"]) * 12, "fewer than 10"),
        (reports(12, WEATHER, ["?"]), "a phrase for a tag"),
    ],
)
def test_too_little_is_not_measured(documents, reason):
    scores = kljuc.train(documents).manifest.scores
    assert (scores["better"], reason in scores["reason"]) == (None, True)


def test_slightly_edited_copies_of_its_archive_do_not_judge_a_model(tagger):
    documents = [
        one | {"text": " ".join(own["text"] for own in beats(9, seed=row))}
        for row, one in enumerate(beats(12))
    ]
    serving, edited = (
        kljuc.train(documents),
        [one | {"text": f"{one['text']} Foto: arhiva."} for one in documents],
    )
    assert (
        "was itself trained on" in trained_beside(serving, edited, tagger).manifest.scores["reason"]
    )
    run = evaluate(
        archive_of([*edited, *beats(3, seed=99)], tagger),
        kljuc.load(serving),
        Plan(),
        serving.manifest,
    )
    assert (run.summary["seen_documents"], run.summary["documents"]) == (12, 3)
