"""Tags that the text does not contain, and what similar documents say of those that it does."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.samples import ARTICLE, SUBJECTS, WEATHER, beats, reports

import kljuc
from kljuc.models.files import decode, parse

MATCH = "Trener je nakon utakmice pohvalio vratara, a navijači su napustili stadion."


@pytest.fixture(scope="module")
def bundle():
    return kljuc.train(beats(60))


@pytest.fixture(scope="module")
def desk(bundle):
    return kljuc.load(bundle)


def subjects(extractor, text, **options):
    return [found.phrase for found in extractor.extract(text, **options).subjects]


def test_the_shipped_model_has_none(extractor):
    assert extractor.extract(MATCH).as_dict()["subjects"] == []


def test_a_text_gets_the_tag_of_similar_documents(desk):
    for document in beats(3, seed=1):
        best = desk.extract(document["text"]).subjects[0]
        assert (best.phrase, best.key, best.type) == (*document["keyphrases"][:1] * 2, "concept")
        assert 0.7 < best.score < 1
    assert subjects(desk, MATCH)[0] == "sport"
    assert subjects(desk, "Jučer je padala kiša, a puhala je i bura.") == []


def test_a_tag_that_the_text_has_is_a_phrase_and_no_subject(desk):
    found = desk.extract(f"{MATCH} Takav je bio dan u sportu.")
    assert "sport" in [phrase.phrase for phrase in found.keyphrases[:3]]
    assert "sport" not in [subject.phrase for subject in found.subjects]


def test_the_options_apply_to_them(desk):
    assert subjects(desk, MATCH, top_k=1) == ["sport"]
    assert "sport" not in subjects(desk, MATCH, exclude=["sportovi"])
    for options in ({"min_score": 1}, {"types": ["person"]}, {"method": "tfidf"}):
        assert subjects(desk, MATCH, **options) == []
    vocabulary = [{"term": "šport", "id": 7, "synonyms": ["sport"]}]
    (found,) = desk.extract(MATCH, vocabulary=vocabulary).subjects
    assert (found.phrase, found.id) == ("šport", 7)
    assert subjects(desk, MATCH, vocabulary=vocabulary, vocabulary_mode="prefer")[1] == "igrač"


def test_inflections_of_a_tag_are_one_with_the_key_of_its_phrase(extractor):
    spellings = ["Porezi", "porezi", "porezi", "porez"]
    documents = [reports(1, WEATHER, [tag], seed=seed)[0] for seed, tag in enumerate(spellings)]
    (found,) = kljuc.load(kljuc.train(documents)).extract(WEATHER.replace(" ", ", ")).subjects
    assert found.phrase == "porezi"
    assert found.key == extractor.extract("Govorili su o porezima.").keyphrases[0].key


def test_the_tags_may_be_a_vocabularys_ids():
    vocabulary = [{"term": "meteorologija", "id": 383}]
    documents, text = reports(5, WEATHER, [383]), WEATHER.replace(" ", ", ")
    assert subjects(kljuc.load(kljuc.train(documents, vocabulary=vocabulary)), text) == [
        "meteorologija"
    ]
    (found,) = kljuc.load(kljuc.train(documents)).extract(text, vocabulary=vocabulary).subjects
    assert (found.phrase, found.id) == ("meteorologija", 383)


def test_a_tag_that_is_no_noun_phrase_is_still_offered_where_the_text_has_it():
    documents = [
        one | {"text": f"{one['text']} Ostani doma."}
        for one in reports(5, WEATHER, ["ostani doma"])
    ]
    text = "Stižu oluja, snijeg, bura i mraz. Ostani doma!"
    found = kljuc.load(kljuc.train(documents)).extract(text, top_k=None).keyphrases
    ((_, start, end),) = next(one for one in found if one.tag == "ostani doma").occurrences
    assert text[start:end] == "Ostani doma"


def test_a_saved_model_answers_the_same(bundle, desk, tmp_path):
    bundle.save(tmp_path / "desk.zip")
    assert kljuc.load(tmp_path / "desk.zip").extract(MATCH) == desk.extract(MATCH)


def test_a_profile_does_not_keep_the_order_of_a_texts_words():
    bundle = kljuc.train([{"text": ARTICLE, "keyphrases": ["gospodarstvo"]}])
    profiles = bundle.model.subjects.profiles
    words = [profiles.words[row] for row in profiles.rows[profiles.frequencies > 0]]
    assert len(words) > 20
    assert words == sorted(words) == list(profiles.words)
    assert "tri mjeseca" not in json.dumps(json.loads(bundle.files["lists.json"]))


@pytest.mark.parametrize("name", ["rows", "choices"])
def test_an_index_that_points_outside_itself_is_refused(bundle, name):
    contents = parse(bundle.files)
    contents.arrays[f"subjects.{name}"][-1, 1] = 10**6
    with pytest.raises(ValueError, match="that it lacks"):
        decode(contents, bundle.manifest.analyser)


@given(st.lists(st.sampled_from([*" ".join(SUBJECTS.values()).split(), *SUBJECTS, ".", "\n", "č"])))
def test_any_text_gets_distinct_tags_in_order(desk, words):
    found = desk.extract(" ".join(words))
    keys = [one.key for one in (*found.keyphrases, *found.subjects)]
    assert len(set(keys)) == len(keys)
    assert not {subject.phrase for subject in found.subjects} & set(words)
    for listed in (found.keyphrases, found.subjects):
        scores = np.array([one.score for one in listed])
        assert (np.diff([1, *scores, 0]) <= 0).all()
