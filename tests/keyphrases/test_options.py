import pytest
from tests.samples import ARTICLE, TITLE

import kljuc


def test_exclude_drops_every_inflection_and_still_fills_the_list(phrases):
    assert "vlada" in map(str.lower, phrases(ARTICLE, title=TITLE))
    found = phrases(ARTICLE, title=TITLE, exclude=["vlada", "cijena goriva"], top_k=None)
    assert not {"vlada", "cijene goriva"} & set(map(str.lower, found))
    assert "Vlada Republike Hrvatske" in found
    assert phrases(ARTICLE, title=TITLE, exclude=["vlada", "cijena goriva"]) == found[:10]


@pytest.mark.parametrize("method", ["ranker", "tfidf", "first-phrases"])
def test_a_vocabulary_is_matched_in_any_inflection_and_spelled_as_given(phrases, method):
    terms = ["CIJENA GORIVA", "europska unija", "trošarina", "nogomet", "banka", ""]
    assert set(phrases(ARTICLE, vocabulary=terms, method=method)) == {*terms[:3], "banka"}


def test_an_empty_vocabulary_allows_nothing(phrases):
    assert phrases(ARTICLE, vocabulary=[]) == []


def test_min_score_cuts_the_same_list_short(extractor):
    whole = extractor.extract(ARTICLE, title=TITLE).keyphrases
    assert [found.score for found in whole] == sorted((f.score for f in whole), reverse=True)
    assert extractor.extract(ARTICLE, title=TITLE, min_score=whole[2].score).keyphrases == whole[:3]


def test_explain_names_what_raised_a_phrase(extractor):
    found = extractor.extract(ARTICLE, title=TITLE, explain=True, vocabulary=["cijene goriva"])
    reasons = {reason.reason for reason in found.keyphrases[0].reasons}
    assert reasons & {"in the title or a heading", "early in the text", "mentioned often"}
    assert extractor.extract(ARTICLE).keyphrases[0].reasons is None


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"top_k": 0}, "top_k"),
        ({"topk": 3}, "topk"),
        ({"t1": 0.1}, "t1"),
        ({"exclude": "a"}, "exclude"),
    ],
)
def test_a_bad_option_is_named(extractor, options, named):
    with pytest.raises(kljuc.InvalidInputError, match=named):
        extractor.extract(ARTICLE, **options)


def test_a_text_past_the_limit_is_refused(extractor):
    with pytest.raises(kljuc.TooLargeError, match="2,000,000"):
        extractor.extract("a" * 2_000_001)
