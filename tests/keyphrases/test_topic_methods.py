from dataclasses import replace

import numpy as np
import pytest

from kljuc.topics.model import TopicModel

SENTENCE = "Ministar financija i guverner najavljuju novu mjeru te odgađaju povećanje poreza"
WORDS = ["ministar", "mjera", "porez", "godina", "nogomet", "stadion", "trener", "kriza"]
PHI = np.float32([[40, 25, 20, 10, 1, 1, 1, 2], [1, 1, 1, 20, 40, 25, 11, 1]]).T.copy() / 100


@pytest.fixture
def spans(extractor):
    own = replace(extractor, model=replace(extractor.model, topics=TopicModel(WORDS, PHI)))

    def spans(text, method="single-topic", n=4, **options):
        found = own.extract(text, method=method, n=n, **options).keyphrases
        return [text[slice(*phrase.occurrences[0][1:])] for phrase in found]

    return spans


def test_keywords_grow_into_phrases_in_the_order_of_their_rank(spans):
    assert spans(SENTENCE) == ["Ministar financija", "novu mjeru", "povećanje poreza"]


def test_the_genitive_rule_can_be_turned_off(spans):
    assert spans(SENTENCE, genitive=False) == ["Ministar", "novu mjeru", "poreza"]


def test_a_preposition_joins_two_marked_words(spans):
    assert spans("Usvojena je mjera o porezu.") == ["mjera o porezu"]


def test_a_word_in_two_topics_is_in_neither(spans):
    assert spans("Godina je duga.", "multi-topic") == []


def test_single_topic_takes_the_best_topic_and_multi_topic_all(spans):
    text = "Ministar voli nogomet. Porez raste, a ministar šuti."
    assert spans(text) == ["Ministar", "Porez"]
    assert spans(text, "multi-topic") == ["Ministar", "nogomet", "Porez"]


def test_thresholds_leave_fewer_keywords(spans):
    assert spans(SENTENCE, t1=0.22) == ["Ministar financija", "novu mjeru"]
    assert spans(SENTENCE, t2=0.3) == ["Ministar financija"]
