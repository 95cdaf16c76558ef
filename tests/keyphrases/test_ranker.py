from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.samples import ARTICLE

import kljuc
from kljuc.keyphrases.analysis import analyse
from kljuc.keyphrases.features.table import NAMES, feature_table
from kljuc.keyphrases.ranker.shortlist import AROUND, INSIDE, OVERLAPS


def scored(extractor, text):
    """Its candidates as they are first written, their features, and their scoring."""
    model, analysis = extractor.model, analyse(extractor.tagger.tag(text))
    candidates, table = analysis.candidates, feature_table(analysis, model.topics, model.phrases)
    spans = (range(candidates.start[at], candidates.end[at]) for at in candidates.bounds[:-1])
    written = [" ".join(map(analysis.text.word, span)) for span in spans]
    return written, table, model.ranker.score(analysis, table)


def test_one_sentence_gives_scores_that_can_be_used(extractor):
    found = extractor.extract("Raspravljali su o Zakonu o radu i minimalnoj plaći.", min_score=0.4)
    assert {one.phrase for one in found.keyphrases} == {"Zakon o radu", "minimalna plaća"}


def test_a_sentence_about_nothing_gives_no_good_score(phrases):
    assert phrases("U tom slučaju to na neki način ipak ima smisla.", min_score=0.4) == []


def test_a_word_is_not_listed_beside_its_phrase(phrases):
    text = (
        "Kugla je ispunjena inertnim plinom. Inertni plin svijetli pod naponom, a plin se ne troši."
    )
    assert len({"plin", "inertni plin"} & set(phrases(text, top_k=None))) == 1


def test_no_key_is_listed_twice(extractor):
    text = "EU je uvela carine. Carina pogađa uvoznike, a Europska unija ne odustaje. " + ARTICLE
    keys = [found.key for found in extractor.extract(text, top_k=None).keyphrases]
    assert "europska-unija" in keys
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("mark", ["(1)", "b)", "*", "•"])
def test_the_capital_after_an_items_mark_is_the_sentences(phrases, mark):
    assert "novčana kazna" in phrases(f"{mark} Novčana kazna izriče se za prekršaj.")


def test_a_heading_that_runs_into_the_text_leaves_no_capital(phrases):
    assert "kreditna sposobnost" in phrases("Pojam Kreditna sposobnost objašnjen je niže.")


def test_terms_are_found_in_the_lists_in_any_inflection(extractor):
    written, table, _ = scored(extractor, "Govorili su o porezu na dohodak i o plavom porezu.")
    listed = dict(zip(written, table[:, NAMES.index("in_eurovoc")], strict=True))
    assert (listed["porezu na dohodak"], listed["plavom porezu"]) == (1, 0)


def test_a_shortlist_relates_the_phrases_that_share_words(extractor):
    written, _, scoring = scored(extractor, "Raste cijena nafte, a pada cijena plina.")
    place = {written[one]: at for at, one in enumerate(scoring.shortlist.candidates)}

    def relations(one, other):
        return np.flatnonzero(scoring.shortlist.relations[:, place[one], place[other]]).tolist()

    assert relations("nafte", "cijena nafte") == [INSIDE]
    assert relations("cijena nafte", "nafte") == [AROUND, OVERLAPS]
    assert relations("cijena nafte", "cijena plina") == [OVERLAPS]
    assert relations("nafte", "plina") == relations("nafte", "nafte") == []


@pytest.fixture(scope="module")
def shortlist(extractor):
    return scored(extractor, ARTICLE)[2].shortlist


@given(st.randoms())
def test_the_network_minds_neither_order_nor_padding(extractor, shortlist, random):
    network, (_, inputs, relations) = extractor.model.ranker.network, shortlist
    order, extra = random.sample(range(len(inputs)), len(inputs)), random.randrange(5)
    batched = network.log_odds(
        np.pad(inputs[order], ((0, extra), (0, 0)))[None],
        np.pad(relations[:, order][:, :, order], ((0, 0), (0, extra), (0, extra)))[None],
        (np.arange(len(inputs) + extra) < len(inputs))[None, :, None],
    )
    expected = network.log_odds(inputs, relations)[order]
    assert batched[0, : len(inputs)] == pytest.approx(expected, abs=1e-3)


def test_a_network_ignores_a_feature_that_was_added_later(extractor, shortlist):
    network, (_, inputs, relations) = extractor.model.ranker.network, shortlist
    wider = network.over(np.arange(1, len(NAMES) + 1), len(NAMES) + 1)
    with_new = np.insert(inputs, 0, np.arange(len(inputs)), axis=1)
    expected = network.log_odds(inputs, relations)
    assert wider.log_odds(with_new, relations) == pytest.approx(expected, abs=1e-3)


def test_topics_and_vectors_find_their_words_after_the_stemmer_has_changed(extractor):
    topics = extractor.model.topics
    text = extractor.tagger.tag("Proračun i porezi.")
    rows = replace(topics, stems=~topics.stems).mixture(text).rows
    assert [topics.words[row] for row in rows[[0, 2]]] == ["proračun", "porez"]


def test_topics_key_their_words_as_phrases_do():
    text = "Iz HDZ-a stiže vođa. HDZ kaže da je voda čista. U HDZ-u piju vodu s vođom."
    words = kljuc.train([{"text": text}] * 3, topics=1).model.topics.labels[0]
    assert sorted(words) == ["HDZ", "voda", "vođa", "čist"]


def test_the_shipped_topics_have_no_repeated_or_empty_words(extractor):
    for words in extractor.model.topics.labels:
        assert len({word.casefold() for word in words} - {"velik", "sav", "godina"}) == 10
