import sys
from itertools import product

import numpy as np
import pytest
from tests.samples import SUBJECTS, archive, desk_archive

import kljuc
from kljuc.documents.document import identified
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.features.declaration import Why
from kljuc.keyphrases.features.table import NAMES, names_for
from kljuc.training import refit
from kljuc.training.boosting import GENERAL, TrainingExample, fit_forest
from kljuc.training.corpus_stats import CorpusStats, leave_one_out
from kljuc.training.labels import chosen_mask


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
    assert (
        "kvazar"
        in kljuc.train([{"text": "Taj kvazar je daleko. To je kvazar."}]).model.topics.words
    )


def test_an_archive_without_usable_words_is_refused():
    with pytest.raises(kljuc.InvalidInputError, match="no nouns"):
        kljuc.train([{"text": "i ili ali"}, {"text": ""}])


def test_few_tags_leave_the_shipped_ranker(extractor):
    bundle = kljuc.train(archive(9, tagged=True))
    assert bundle.manifest.scores["ranker"] == "kept"
    assert bundle.model.ranker.archive is None
    assert np.array_equal(bundle.model.ranker.network.first, extractor.model.ranker.network.first)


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


def test_the_trees_give_probabilities():
    random = np.random.default_rng(0)
    table = np.zeros((4_000, len(NAMES)), np.float32)
    table[:, 3] = random.integers(2, size=4_000)
    chosen = random.random(4_000) < np.where(table[:, 3], 0.8, 0.1)
    example = TrainingExample(table, chosen, np.ones(4_000), np.zeros(4_000))
    odds = np.exp(fit_forest([example], GENERAL).log_odds(table))
    for value in (0, 1):
        own = table[:, 3] == value
        assert (odds / (1 + odds))[own] == pytest.approx(chosen[own].mean(), abs=0.02)


def test_a_documents_own_tags_are_left_out_of_the_history_that_it_teaches(monkeypatch):
    """Each document's only tag is a word that no other has, so no history can point to it."""
    words = ["".join(letters) + "ator" for letters in product("bdgk", "aeiou", "lmnr")][:40]
    documents = [
        document | {"text": f"{document['text']} Tu je i {word}.", "keyphrases": [word]}
        for document, word in zip(archive(40), words, strict=True)
    ]
    taught = []

    def recording(examples, growth, **options):
        taught.extend(examples)
        return fit_forest(examples, growth, **options)

    monkeypatch.setattr(refit, "fit_forest", recording)
    bundle = kljuc.train(documents)
    chosen = np.concatenate([example.table[example.grades == 1] for example in taught])
    assert len(bundle.model.phrases.tags) == 40
    assert len(chosen) >= 30
    assert not chosen[:, [NAMES.index(name) for name in names_for(Why.HISTORY)]].any()
    assert chosen[:, NAMES.index("unseen")].all()


def test_leaving_a_document_out_gives_the_counts_of_the_archive_without_it(tagger):
    documents = list(identified(desk_archive(12)))
    texts = [tagger.tag(document.text) for document in documents]

    def counts(rows, keys):
        stats = CorpusStats()
        for row in rows:
            stats.add(documents[row], texts[row])
        return stats.phrase_table().look_up(keys)

    for row, text in enumerate(texts):
        analysis = analyse(text)
        keys, chosen = analysis.candidates.key, chosen_mask(analysis, documents[row].keyphrases)
        left_out = leave_one_out(counts(range(12), keys), chosen, labelled=True)
        assert chosen.sum() == 2
        assert left_out.tolist() == counts(set(range(12)) - {row}, keys).tolist()


def test_an_engine_whose_library_is_missing_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    assert kljuc.train(archive(9)).manifest.scores["coherence"] > 0
    with pytest.raises(kljuc.InvalidInputError, match="make gensim"):
        kljuc.train(archive(9), engine="variational")
