"""Texts as people really write and paste them."""

import tracemalloc
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.samples import ARTICLE, TITLE
from tests.wrappings import in_cyrillic

from kljuc.keyphrases.methods import METHODS
from kljuc.text.alphabet import without_diacritics
from kljuc.text.cleaning import clean
from kljuc.text.cyrillic import to_latin
from kljuc.text.markup import strip_markup
from kljuc.text.rewriting import Rewritten
from kljuc.topics.model import TopicModel


@pytest.fixture(scope="module")
def extractor(either_extractor):
    return either_extractor


@pytest.fixture(scope="module")
def keen(extractor):
    """An extractor whose one topic has the words of these tests, so that every method finds some.
    It also has the words that must never be phrases, so that nothing else keeps them out."""
    words = "Zagreb Split cijena gorivo kuća uputa i ili ali 12345 678 example.com www.example.hr"
    words = [*words.split(), "https://example.com/upute", "ana@example.com"]
    topics = TopicModel(words, np.full((len(words), 1), 1 / len(words), np.float32))
    return replace(extractor, model=replace(extractor.model, topics=topics))


def spans(extractor, text, **options):
    return {
        found.phrase: [text[at.start : at.end] for at in found.occurrences]
        for found in extractor.extract(text, **options).keyphrases
    }


def test_inflections_are_one_phrase(extractor):
    text = "Članice Europske unije šute. O Europskoj uniji se piše. Građani vole Europsku uniju."
    found = spans(extractor, text)
    assert found["Europska unija"] == ["Europske unije", "Europskoj uniji", "Europsku uniju"]
    assert "unija" not in found


def test_a_law_is_not_cut_up(phrases):
    assert phrases("To piše u Zakonu o radu.") == ["Zakon o radu"]


def test_a_surname_belongs_to_its_full_name(extractor):
    text = "Stav Ivane Horvat je jasan. Horvat je bila s Markom Babićem. Svi su slušali Babića."
    found = spans(extractor, text)
    assert found["Ivana Horvat"] == ["Ivane Horvat", "Horvat"]
    assert found["Marko Babić"] == ["Markom Babićem", "Babića"]
    assert not {"Horvat", "Babić", "Ivana", "Marko"} & found.keys()


def test_two_people_with_one_surname_stay_two(extractor):
    text = "Došli su Ivan Horvat i Ana Horvat. Razgovarali smo s Anom Horvat i Ivanom Horvatom."
    found = spans(extractor, text)
    assert found["Ivan Horvat"] == ["Ivan Horvat", "Ivanom Horvatom"]
    assert found["Ana Horvat"] == ["Ana Horvat", "Anom Horvat"]


def test_an_acronym_and_its_full_name_are_one_entry(extractor):
    found = spans(extractor, ARTICLE, top_k=None)
    (entry,) = {"HNB", "Hrvatska narodna banka"} & found.keys()
    assert found[entry] == ["Hrvatska narodna banka", "HNB", "HNB-u"]


def test_a_thing_and_its_price_are_two_entries_in_a_text_about_both(phrases):
    text = "Cijena nafte raste. Nafta je rijetka, a bez nafte se ne može. Svi prate cijenu nafte."
    assert {"nafta", "cijena nafte"} <= set(phrases(text))


@pytest.mark.parametrize(
    ("shouted", "ordinary"),
    [
        ("CIJENE nafte rastu", "Cijene nafte rastu"),
        ("SINDIKATI TRAŽE VEĆE PLAĆE OD HDZ-A I EU", "Sindikati traže veće plaće od HDZ-a i EU"),
        ("POTRES U ZAGREBU", "Potres u Zagrebu"),
    ],
)
def test_capitals_change_nothing(phrases, shouted, ordinary):
    assert phrases("", title=shouted) == phrases("", title=ordinary) != []


def test_a_text_without_diacritics_has_the_same_spans(extractor):
    def places(text):
        return [found.occurrences for found in extractor.extract(text, top_k=5).keyphrases]

    assert places(without_diacritics(ARTICLE)) == places(ARTICLE)


def test_both_spellings_are_one_word_unless_they_are_two(extractor):
    found = spans(extractor, "Usvojen je drzavni proracun. Velik je državni proračun.")
    assert len(found["državni proračun"]) == 2
    assert {"koza", "koža"} <= spans(extractor, "Na livadi je koza. Meka je njezina koža.").keys()


@pytest.mark.parametrize("between", [", ", ". ", "\n\n", " - ", "; "])
def test_no_phrase_crosses_punctuation(keen, method, between):
    found = spans(keen, f"Zagreb{between}Split", method=method)
    assert found == {"Zagreb": ["Zagreb"], "Split": ["Split"]}


def test_no_phrase_crosses_the_end_of_a_title_or_a_list_item(phrases):
    assert "rast cijena" not in phrases("cijena je visoka", title="Veliki rast")
    assert set(phrases("Teme:\nporez\nmirovina\nplaća")) >= {"porez", "mirovina", "plaća"}


def test_a_wrapped_line_is_no_boundary(extractor):
    text = "Zastupnici su jučer dugo raspravljali o državnom\nproračunu i o novom gospo-\ndarstvu."
    found = spans(extractor, text)
    assert found["državni proračun"] == ["državnom\nproračunu"]
    assert any("gospodarstvo" in phrase for phrase in found)


@pytest.mark.parametrize(
    "dirty",
    [
        lambda text: "🇭🇷👩‍👩‍👧 " + text,
        lambda text: text.replace("gori", "go\u00adri").replace("prora", "pro\u200bra"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("\n", "\r\n"),
    ],
)
def test_invisible_differences_give_the_phrases_of_the_clean_text(extractor, dirty):
    def tidy(text):
        found = spans(extractor, text, top_k=None).items()
        return {
            phrase: [clean(Rewritten(span)).text.split() for span in own] for phrase, own in found
        }

    assert tidy(dirty(ARTICLE)) == tidy(ARTICLE)


@pytest.mark.parametrize("text", ["HIV/AIDS", "^$[]<>@\\{}", "a\0b", "kuća \ud800 more", "Ово је"])
def test_odd_characters_leave_no_trace(keen, text, method):
    before = keen.extract(ARTICLE, title=TITLE, method=method)
    keen.extract(text, title=text, method=method)
    assert before.keyphrases
    assert keen.extract(ARTICLE, title=TITLE, method=method) == before


@pytest.mark.parametrize("text", ["", " \n", "i ili ali", "12345 678"])
def test_a_text_without_nouns_has_no_phrases(keen, text, method):
    assert spans(keen, text, method=method) == {}
    assert list(spans(keen, f"{text}\n\nTo je kuća.", method=method)) == ["kuća"]


@pytest.mark.parametrize("noun", ["kuća", "more", "pas", "inflacija", "Zagreb"])
def test_a_single_noun_is_the_phrase(phrases, noun):
    assert phrases(noun) == [noun]


def test_a_long_text_is_read_whole(phrases):
    text = "Tako je bilo i tako će biti. " * 20_000 + "Fotosinteza je važna. " * 5
    assert phrases(text)[0] == "fotosinteza"


@pytest.mark.parametrize(
    "unit", ["aaaaa", "kuća ", "Ana ", "A. ", "\u0301", "a-\n", "<div>", "Piše: ", "љ "]
)
@pytest.mark.parametrize("method", ["ranker", "multi-topic"])
def test_memory_grows_with_the_text_and_no_faster(keen, unit, method):
    def peak(repeats):
        tracemalloc.start()
        keen.extract(unit * repeats, method=method)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(10)
    assert peak(40_000) < 8 * peak(10_000)  # quadratic growth would be 16 times


def test_an_address_is_never_a_phrase(keen, method):
    text = "Upute su na https://example.com/upute i www.example.hr, a piše ana@example.com. See it."
    found = spans(keen, text, method=method)
    assert ["Upute"] in found.values()
    assert not [phrase for phrase in found if "example" in phrase]


BLEMISHES = [" ", " ", "\n", "-\n", "\u00ad", "\u030c", "ǆ", "İ", "😀"]
MARKUP = (
    "<p> </p> <b>kuća</b> <br> po&scaron;ta &#269; &lt;i&gt; [b] **more** [a](b) <!-- -->".split()
)
PARATEXT = ["\nPiše:", "\nLiteratura\n", "\nTagovi:", "(Hina)", "@ana", "\f", "of the", "(A, 2020)"]
PIECES = st.lists(
    st.sampled_from([*ARTICLE.split(), *in_cyrillic(f"{TITLE} Ljubljana džep konj").split()])
    | st.sampled_from([*BLEMISHES, *MARKUP, *PARATEXT])
    | st.text(st.characters(exclude_categories=()), max_size=4)
).map(" ".join)


@given(PIECES, PIECES, st.sampled_from([name for name in METHODS if name != "neural"]))
def test_offsets_are_right_for_any_text(keen, title, text, method):
    fields = {"title": title, "text": f"{text}\n\nTo je velika kuća."}
    extraction = keen.extract(fields["text"], title=title, method=method, top_k=None)
    assert extraction.keyphrases
    assert all(0 <= one.start < one.end <= len(fields[one.field]) for one in extraction.skipped)
    for found in extraction.keyphrases:
        assert 0 <= found.score <= 1
        for field, start, end in found.occurrences:
            assert 0 <= start < end <= len(fields[field])
            assert fields[field][start:end] == fields[field][start:end].strip()


def test_an_initial_that_looks_like_an_ending_is_kept(phrases):
    assert "A. Mladić" in phrases("Glasali su za A. Mladića.", top_k=None)


@given(st.text(st.characters(exclude_categories=())) | PIECES)
def test_each_token_is_its_span_of_the_text_as_sent(tagger, text):
    tagged = tagger.tag(text)
    starts, ends = tagged.clean.original_span(tagged.tokens.start, tagged.tokens.end)
    for token, (start, end) in enumerate(zip(starts, ends, strict=True)):
        # A ligature that becomes two tokens lends its one character to both.
        span = to_latin(clean(strip_markup(Rewritten(text[start:end]), 0)[0])).text
        assert tagged.surface(token).strip("-").lower() in span.lower()
