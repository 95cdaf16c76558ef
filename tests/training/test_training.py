import numpy as np
import pytest
from tests.samples import SUBJECTS, archive

import kljuc
from kljuc.keyphrases.ranker.features import NAMES
from kljuc.training.boosting import Lesson, fit_forest


@pytest.mark.parametrize("engine", ["gibbs", "variational"])
def test_topics_are_learnt_and_a_seed_repeats_them(engine):
    first, second = (kljuc.train(archive(60), engine=engine, topics=6, seed=1) for _ in range(2))
    assert first.version == second.version
    assert first.manifest.scores["coherence"] > 0
    for document, words in zip(archive(3, seed=5), SUBJECTS.values(), strict=True):
        topic = kljuc.load(first).extract(document["text"]).topics[0]
        assert len(set(topic.words) & set(words.split())) >= 6


def test_words_that_the_shipped_model_lacks_are_learnt(extractor):
    assert "kvazar" not in extractor.model.topics.words
    assert "kvazar" in kljuc.train([{"text": "Kvazar je daleko. To je kvazar."}]).model.topics.words


def test_an_archive_without_usable_words_is_refused():
    with pytest.raises(kljuc.InvalidInputError, match="no nouns"):
        kljuc.train([{"text": "i ili ali"}, {"text": ""}])


def test_few_tags_leave_the_shipped_ranker(extractor):
    bundle = kljuc.train(archive(9, tagged=True))
    assert bundle.manifest.scores["ranker"] == "kept"
    assert np.array_equal(bundle.model.ranker.splits.low, extractor.model.ranker.splits.low)


def test_a_desks_habits_and_spelling_are_learnt(extractor):
    bundle = kljuc.train(archive(120, tagged=True))
    scores = bundle.manifest.scores
    assert scores["ranker"] == "refitted"
    assert scores["new"]["nDCG"]["mean"] > scores["current"]["nDCG"]["mean"]
    text = archive(1, seed=9)[0]["text"]
    found = kljuc.load(bundle).extract(text, top_k=2).keyphrases
    assert {(phrase.phrase, phrase.tag) for phrase in found} == {
        ("momčad", "MOMČAD"),
        ("igrač", "igrač"),
    }
    assert extractor.extract(text).keyphrases[0].phrase not in ("momčad", "igrač")


def test_a_model_is_not_judged_on_tags_that_it_has_seen():
    documents = archive(90, tagged=True)
    again = kljuc.train(documents, base=kljuc.train(documents))
    assert "has seen these tags" in again.manifest.scores["note"]


def test_the_trees_give_probabilities():
    random = np.random.default_rng(0)
    table = np.zeros((4_000, len(NAMES)), np.float32)
    table[:, 3] = random.integers(2, size=4_000)
    chosen = random.random(4_000) < np.where(table[:, 3], 0.8, 0.1)
    odds = np.exp(fit_forest([Lesson(table, chosen, np.ones(4_000))]).log_odds(table))
    for value in (0, 1):
        own = table[:, 3] == value
        assert (odds / (1 + odds))[own] == pytest.approx(chosen[own].mean(), abs=0.02)
