import pytest
from tests.samples import ARTICLE

NAMES = ["SAD", "Most", "Možemo", "Vis", "Bakar"]
WORDS = (
    "Sad radnici na mostu polažu bakar. Viši sud nije mogao odlučiti, a sad možemo čekati. "
    "Možemo i otići. Bakar je skup metal, viši su i troškovi."
)
NEWS = (
    "Zastupnici Mosta i stranke Možemo otputovali su u SAD. Trajekt plovi prema Visu, "
    "a vlak vozi do Bakra."
)


@pytest.mark.parametrize("others", [[], ["turizam"], ["Inflacija"]])
def test_a_name_matches_only_as_a_name(phrases, others):
    assert phrases(WORDS, vocabulary=NAMES + others) == []
    assert sorted(phrases(NEWS, vocabulary=NAMES + others)) == sorted(NAMES)


def test_a_word_beside_its_name_is_no_mention_of_it(extractor):
    text = "Čelnici Mosta govorili su jučer o novom mostu."
    for vocabulary in (["Most"], ["Most", "most"]):
        found = extractor.extract(text, vocabulary=vocabulary).keyphrases
        written = {one.phrase: [text[a:b] for _, a, b in one.occurrences] for one in found}
        assert written == {term: [{"Most": "Mosta", "most": "mostu"}[term]] for term in vocabulary}


@pytest.mark.parametrize("style", [str.capitalize, str.upper])
def test_a_list_that_capitalises_everything_still_finds_words(phrases, style):
    terms = list(map(style, ["politika", "sport", "kultura", "državni proračun"]))
    text = "Ova politika reže državni proračun za sport i kulturu."
    assert sorted(phrases(text, vocabulary=terms)) == sorted(terms)


@pytest.mark.parametrize(
    ("text", "vocabulary", "found"),
    [
        ("Razgovarali su o Krleži.", ["Miroslav Krleža"], ["Miroslav Krleža"]),
        ("Razgovarali su o Krleži.", ["Krleža, Miroslav"], ["Krleža, Miroslav"]),
        ("Razgovarali su o Krleži.", ["Miroslav Krleža", "Bela Krleža"], []),
        ("Stigla je Bela Krleža. Poslije je Krleža otišla.", ["Miroslav Krleža"], []),
        ("Brod je pristao.", ["Slavonski Brod"], []),
        ("Ljetovali su na Visu.", ["Vis (otok)"], ["Vis (otok)"]),
        ("Ljetovali su na Visu.", ["Vis (otok)", "Vis (grad)"], []),
    ],
)
def test_a_shorter_wording_counts_if_no_other_term_has_it(phrases, text, vocabulary, found):
    assert phrases(text, vocabulary=vocabulary) == found


def test_prefer_keeps_the_lists_spellings_beside_other_phrases(extractor):
    vocabulary = [{"term": "Cijena goriva", "id": 1}, {"term": "HNB", "id": 2}]
    found = extractor.extract(ARTICLE, vocabulary=vocabulary, vocabulary_mode="prefer").keyphrases
    ids = {one.phrase: one.id for one in found}
    assert ids.items() >= {("Cijena goriva", 1), ("HNB", 2), ("Europska unija", None)}
    assert not {"cijene goriva", "Hrvatska narodna banka"} & ids.keys()
    assert len(found) == 10
