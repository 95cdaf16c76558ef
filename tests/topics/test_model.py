import numpy as np
import pytest

from kljuc.topics.model import TopicModel


def test_theta_weighs_every_word_of_a_large_vocabulary():
    phi = np.full((2_048, 2), 1e-9, np.float32)
    phi[0, 0] = phi[1_024, 1] = 1
    theta = TopicModel(["w"] * len(phi), phi).infer(np.array([0, 1_024, -1, 1_024, 1_024]))
    assert theta == pytest.approx(np.array([1.1, 3.1]) / 4.2)


def test_a_topics_words_come_in_order_and_ties_as_listed():
    phi = np.float32([[0.1, 0.4], [0.4, 0.3], [0.1, 0.2], [0.4, 0.1]])
    model = TopicModel(list("abcd"), phi)
    assert [model.top_words(topic) for topic in (0, 1)] == [list("bdac"), list("abcd")]
