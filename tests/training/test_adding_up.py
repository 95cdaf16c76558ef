"""A model that is built on a trained one keeps what that one learnt."""

import pytest
from tests.samples import ARTICLE, WEATHER, beats, reports

import kljuc
from kljuc.documents.archive import TaggedOnDemand
from kljuc.documents.document import Document
from kljuc.documents.joined import JoinedArchive

FORECAST = "Prognoza najavljuje kišu, oluju i jak vjetar, a u gorju snijeg i maglu."


@pytest.fixture(scope="module")
def desk():
    return kljuc.train(beats(60))


def offered(bundle, text):
    found = kljuc.load(bundle).extract(text)
    return {one.phrase: one.score for one in (*found.keyphrases, *found.subjects)}


def test_corrections_add_to_the_archive(desk):
    both = kljuc.train(reports(4, WEATHER, ["vrijeme"]), base=desk)
    assert offered(both, FORECAST)["vrijeme"] > 0.3
    assert "vrijeme" not in offered(desk, FORECAST)
    for document in beats(3, seed=1):
        found = kljuc.load(both).extract(document["text"])
        assert [found.subjects[0].phrase, found.keyphrases[0].tag] == document["keyphrases"]
    assert both.model.topics is desk.model.topics
    assert both.manifest.documents == 64
    assert [source.documents for source in both.manifest.trained_on] == [60, 4]


def test_corrections_that_were_learnt_do_not_count_again(desk):
    corrections = reports(8, WEATHER, ["vrijeme", "bura"])
    first = kljuc.train(corrections[:4], base=desk)
    second = kljuc.train(corrections, base=first)
    assert second.manifest.documents == len(second.model.subjects.hashes) == 68
    again = kljuc.train(corrections, base=second)
    assert again.version == second.version
    assert again.manifest.scores["reason"].startswith("Nothing was new")


def test_a_text_that_is_corrected_again_loses_its_earlier_tags(desk):
    first = kljuc.train(reports(4, WEATHER, ["vrijeme"]), base=desk)
    second = kljuc.train(reports(4, WEATHER, ["klima"]), base=first)
    assert {"klima", "vrijeme"} & offered(second, FORECAST).keys() == {"klima"}


def test_a_few_corrections_raise_a_phrase_of_the_text(extractor):
    before = {one.phrase: one.score for one in extractor.extract(FORECAST, top_k=None).keyphrases}
    assert (
        offered(kljuc.train(reports(5, WEATHER, ["magla"])), FORECAST)["magla"]
        > 2 * before["magla"]
    )


def test_what_editors_reject_falls(desk):
    corrections = reports(6, WEATHER, ["vrijeme"])
    rejecting = [
        one | {"rejected": ["cijena goriva", "vrijeme"], "keyphrases": ["bura"]}
        for one in reports(6, WEATHER, [], seed=1)
    ]
    plain, strict = (
        kljuc.train(corrections + [one | change for one in rejecting], base=desk)
        for change in ({"rejected": []}, {})
    )
    for text, tag in ((ARTICLE, "cijene goriva"), (FORECAST, "vrijeme")):
        assert offered(strict, text).get(tag, 0) < 0.85 * offered(plain, text)[tag]


def test_topics_are_fitted_anew_where_they_are_asked_for(desk):
    assert kljuc.train(reports(4, WEATHER, []), base=desk, topics=2).model.topics.size == 2


def test_an_article_counts_once_in_several_archives(tagger):
    def part(*documents):
        return TaggedOnDemand([Document(id=name, text=text) for name, text in documents], tagger)

    first = part((1, "Kiša pada od jutra."), (2, "Bura je stala."), (3, "Snijeg je zatrpao Liku."))
    second = part((1, "Kiša pada u Rijeci."), (7, "Bura  je stala."))
    corrections = part(("3", "Snijeg je noćas zatrpao Liku."), (7, "Nova tema."), (1, "Drugo."))
    joined = JoinedArchive([first, second], [corrections])
    assert [document.id for document in joined.documents] == [1, 1, 7, "3", 7, 1]
    assert [document for document, _ in joined] == list(joined.documents)
    assert len(joined) == 6


def test_an_article_that_is_edited_and_corrected_again_loses_them_too(desk):
    def corrected(tag, more):
        numbered = enumerate(reports(4, WEATHER, [tag]))
        return [one | {"id": f"a-{row}", "text": one["text"] + more} for row, one in numbered]

    first = kljuc.train(corrected("vrijeme", ""), base=desk)
    second = kljuc.train(corrected("klima", " Dopunjeno u 22 sata."), base=first)
    assert {"klima", "vrijeme"} & offered(second, FORECAST).keys() == {"klima"}
