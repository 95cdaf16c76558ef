"""Names are whole, rightly spelled and typed, and have keys. Texts and people are model-written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kljuc
from kljuc.croatian.names.declension import nominatives
from kljuc.croatian.names.gazetteer import Hint, Listing, build_gazetteer, look_up
from kljuc.croatian.names.lattice import TOKEN_PARTS, Lattice, likelihoods
from kljuc.croatian.names.roots import roots
from kljuc.croatian.tokenized import tokenize_lines

CASES = {
    "Požega": "Požege Požegi Požezi Požegom",
    "Ozalj": "Ozlja Ozlju Ozljem",
    "Čakovec": "Čakovca Čakovcu Čakovcem",
    "Vinkovci": "Vinkovaca Vinkovcima Vinkovce",
    "Rim": "Rima Rimu Rimom",
    "Hrvatska": "Hrvatske Hrvatskoj Hrvatskom",
    "Kennedy": "Kennedyja Kennedyjem",
    "HDZ": "HDZ-a HDZ-om",
}
STORY = (
    "Premijer Davor Lončarek u Osijeku je predstavio Zakon o najmu stanova. "
    "Hrvatska narodna banka upozorava na cijene stanova."
)


def roots_of(text):
    tokenized, _ = tokenize_lines([text])
    return roots(tokenized.tokens, tokenized.spelling)


@pytest.fixture
def found(extractor):
    def found(text, **options):
        return {
            one.phrase: one for one in extractor.extract(text, top_k=None, **options).keyphrases
        }

    return found


@pytest.mark.parametrize(("name", "forms"), CASES.items())
def test_all_cases_of_a_name_have_its_root_and_lead_back_to_it(name, forms):
    assert len(set(roots_of(f"{name} {forms}").tolist())) == 1
    assert all(name in nominatives(form) for form in forms.split())


def test_a_gazetteer_finds_a_name_in_any_case_and_no_other():
    listings = [Listing("Dugo Selo", Hint.PLACE, 5), Listing("Duga Sela", Hint.NAME, 1)]
    gazetteer = build_gazetteer(listings[::-1])
    assert look_up(gazetteer, roots_of("Dugom Selu")) == [[], [], listings]
    assert look_up(gazetteer, roots_of("Dugom Ratu")) == [[], [], []]


@given(st.integers(0, 1_000))
def test_the_probabilities_of_spans_are_those_of_counting_every_marking(seed):
    spans, size = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)], 3
    parts = np.zeros((TOKEN_PARTS * size + len(spans), 4), np.float32)
    parts[-len(spans) :] = np.random.default_rng(seed).normal(0, 2, (len(spans), 4))
    odds, shares = np.exp(parts[-len(spans) :]).sum(axis=1), np.zeros(len(spans) + 1)
    for marking in np.ndindex(*[2] * len(spans)):
        chosen = np.flatnonzero(marking)
        tokens = [token for span in chosen for token in range(*spans[span])]
        if len(tokens) == len(set(tokens)):
            shares[[*chosen, -1]] += odds[chosen].prod()
    starts, ends = np.array(spans).T.copy()
    found = likelihoods(Lattice(starts, ends, starts), size, parts).sum(axis=1)
    assert found == pytest.approx(shares[:-1] / shares[-1], abs=1e-4)


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("Stigli su iz Đurđevca.", "Đurđevac", "place"),
        ("Žive u Donjoj Stubici.", "Donja Stubica", "place"),
        ("Ljetuju u Vodicama.", "Vodice", "place"),
        (
            "Vratio se iz Kenije u Ujedinjene Arapske Emirate.",
            "Ujedinjeni Arapski Emirati",
            "place",
        ),
        (
            "Odlučuje Agencija za zaštitu tržišnog natjecanja.",
            "Agencija za zaštitu tržišnog natjecanja",
            "organisation",
        ),
        (
            "Pišu Zavodu za uzgoj i zaštitu dagnji.",
            "Zavod za uzgoj i zaštitu dagnji",
            "organisation",
        ),
        (
            "To stoji u Zakonu o pravu na pristup informacijama.",
            "Zakon o pravu na pristup informacijama",
            "name",
        ),
        ("Objavio je roman „Kuća na kraju ljeta” u svibnju.", "Kuća na kraju ljeta", "name"),
        ("Tvrtka Smith & Nephew otvara pogon.", "Smith & Nephew", "organisation"),
        ("Čitali smo Johna F. Kennedyja.", "John F. Kennedy", "person"),
        ("Ivana Horvat stigla je u Zadar.", "Ivana Horvat", "person"),
        ("Gledali smo film Nebojše Lončarića.", "Nebojša Lončarić", "person"),
        ("Požar kod Biograda na Moru je ugašen.", "Biograd na Moru", "place"),
        (
            "Pišu Ministarstvu mora, prometa i infrastrukture.",
            "Ministarstvo mora, prometa i infrastrukture",
            "organisation",
        ),
        ("To je kuća Ane Perić.", "Ana Perić", "person"),
        ("Došao je predsjednik Francuske Emmanuel Macron.", "Emmanuel Macron", "person"),
        ("Došao je predsjednik Francuske Emmanuel Macron.", "Francuska", "place"),
        ("Razgovarali smo s redateljicomVidom Lončarek.", "Vida Lončarek", "person"),
    ],
)
def test_a_name_is_whole_in_dictionary_form_and_typed(found, text, name, kind):
    assert found(text)[name].type == kind


def test_an_ordinal_can_open_a_name(found):
    assert (
        found("Služio je u 7. gardijskoj brigadi.")["7. gardijska brigada"].key
        == "7-gardijska-brigada"
    )


def test_a_form_that_no_name_could_have_is_not_invented(found):
    assert not {"Pavl", "Korz"} & found("Šetali smo po Korzu i ondje sreli Pavla.").keys()


def test_the_texts_nominative_wins_over_an_obscure_entry(found):
    names = found("Čakovci su malo selo. Ljudi iz Čakovaca rade u gradu.")
    assert len(names["Čakovci"].occurrences) == 2


def test_diacritics_are_restored_only_where_they_are_sure(found):
    assert {"Varaždin", "državni proračun", "koza"} <= found(
        "U Varazdinu su govorili o drzavnom proracunu i o jednoj kozi."
    ).keys()


@pytest.mark.parametrize(
    ("key", "texts"),
    [
        ("burza", ["Trguju na burzi.", "Trguju na burzama."]),
        ("kamatna-stopa", ["Govore o kamatnoj stopi.", "Govore o kamatnim stopama."]),
        ("šibenik", ["Žive u Šibeniku.", "Zive u Sibeniku.", "Живе у Шибенику."]),
        ("europska-unija", ["Živimo u Europskoj uniji.", "Živimo u EU-u.", "To čini EU."]),
        ("most", ["Hodaju po mostu."]),
        ("most.name", ["Zastupnici Mosta glasali su protiv."]),
        ("koža", ["Brinu o koži."]),
    ],
)
def test_one_thing_has_one_key_in_every_text(found, key, texts):
    for text in texts:
        assert key in {one.key for one in found(text).values()}, text


def test_a_name_with_an_acronym_is_shown_in_full_with_the_mentions_of_both(found):
    names = found("Hrvatski zavod za dagnje (HZD) ima plan. HZD ga provodi, a u HZD-u šute.")
    assert "HZD" not in names
    assert len(names["Hrvatski zavod za dagnje"].occurrences) == 4


@pytest.mark.parametrize(
    "types", [["person"], ["concept"], ["place", "name"], "place,organisation"]
)
def test_types_give_a_part_of_the_whole_list(found, types):
    wanted = [one for one in found(STORY).values() if one.type in types]
    assert list(found(STORY, types=types).values()) == wanted != []


def test_types_fill_the_list_and_are_checked(phrases):
    assert phrases(STORY, types=["place"], top_k=1) == ["Osijek"]
    with pytest.raises(kljuc.InvalidInputError, match=r"types.*organisation"):
        phrases(STORY, types=["town"])


def test_a_model_learns_the_names_that_its_archive_has_in_the_nominative(found, tmp_path):
    text = "Cesta vodi do Brezovišta."
    archive = [
        {"text": f"Selo Brezovište ima {n} kuća. Ondje je Brezovište poznato."} for n in range(9)
    ]
    kljuc.train(archive).save(tmp_path / "model")
    learnt = kljuc.load(tmp_path / "model").extract(text).keyphrases
    assert "Brezovište" not in found(text)
    assert "Brezovište" in [one.phrase for one in learnt]
