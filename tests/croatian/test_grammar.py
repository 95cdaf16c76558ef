"""The rules for the phrases that are shown, on words that need no tagger."""

import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kljuc.croatian import inflection, spans, word_lists
from kljuc.croatian.dictionary_form import dictionary_form
from kljuc.croatian.grammar import Case, Gender, Number, Pos
from kljuc.croatian.lemmas import split_number
from kljuc.croatian.nominative import find_head, keeps_oblique_case, to_nominative
from kljuc.croatian.spans import Context, Span, Word, span_of
from kljuc.text.tokenizer import Shape


def span(written, context=Context.OTHER):
    """From words as a span prints them: `text/lemma/POS.CASE.GENDER.NUMBER`."""
    words = []
    for text, lemma, msd in (word.split("/") for word in written.split()):
        named = zip((Pos, Case, Gender, Number), msd.split("."), strict=False)
        shape = Shape.CAPITAL if text.istitle() else Shape.LOWER
        is_lemma = text.lower() == lemma.lower()
        values = (kind[name] for kind, name in named)
        words.append(Word(text, lemma, *values, shape=shape, is_lemma=is_lemma))
    return Span(words, context)


def nominative(phrase):
    return " ".join(to_nominative(phrase, find_head(phrase)))


@pytest.mark.parametrize(
    ("written", "form"),
    [
        (
            "novim/nov/ADJ.INS.MASC.SING ministrom/ministar/NOUN.INS.MASC.SING "
            "financija/financije/NOUN.GEN.FEM.PLUR",
            "novi ministar financija",
        ),
        ("grada/grad/NOUN.GEN.MASC.SING Zagreba/Zagreb/PROPN.GEN.MASC.SING", "grad Zagreb"),
        ("centra/centar/NOUN.GEN.MASC.SING Zagreba/Zagreb/PROPN.GEN.MASC.SING", "centar Zagreba"),
        ("New/New/PROPN.LOC.MASC.SING Yorku/York/PROPN.LOC.MASC.SING", "New York"),
        ("podataka/podatak/NOUN.GEN.MASC.PLUR", "podaci"),
        ("društava/društvo/NOUN.GEN.NEUT.PLUR", "društva"),
        ("djecom/dijete/NOUN.INS.FEM.SING", "djeca"),
        ("Braće/brat/NOUN.GEN.FEM.SING", "Braća"),
        ("Braču/Brač/PROPN.LOC.MASC.SING", "Brač"),
    ],
)
def test_the_head_and_what_declines_with_it_go_to_the_nominative(written, form):
    assert str(span(written)) == written
    assert nominative(span(written)) == form


def test_a_counted_noun_is_singular_unless_it_has_no_singular():
    assert nominative(span("eura/euro/NOUN.GEN.MASC.PLUR", Context.AFTER_NUMERAL)) == "euro"
    assert nominative(span("novina/novine/NOUN.GEN.FEM.PLUR", Context.AFTER_NUMERAL)) == "novine"


def test_a_dependent_name_keeps_its_case_and_an_apposed_one_does_not():
    assert keeps_oblique_case(span("kupnji/kupnja/NOUN.LOC Ine/Ina/PROPN.GEN"), 1)
    assert not keeps_oblique_case(span("otoku/otok/NOUN.LOC Pašmanu/Pašman/PROPN.LOC"), 1)


def test_an_exception_overrides_a_word_that_the_tagger_took_for_its_own_lemma(monkeypatch):
    misread = span("Siska/Siska/PROPN.NOM.FEM.SING")
    assert nominative(misread) == "Siska"
    monkeypatch.setitem(inflection._EXCEPTIONS, "Siska", inflection.Irregular("Sisak", Gender.MASC))
    assert nominative(misread) == "Sisak"
    misread = span("starog/star/ADJ.GEN.NEUT.SING Siska/Sisko/PROPN.GEN.NEUT.SING")
    assert nominative(misread) == "stari Sisak"


def test_one_nominative_outvotes_several_genitives_of_doubtful_number():
    singular, plural = (
        span("porez/porez/NOUN.NOM.MASC.SING"),
        span("poreza/porez/NOUN.GEN.MASC.PLUR"),
    )
    assert dictionary_form([(plural, 4), (singular, 1)]).phrase == "porez"
    assert dictionary_form([(plural, 6), (singular, 1)]) == ("porezi", "porez")


def test_the_example_of_a_span_is_true():
    outcome = doctest.testmod(spans)
    assert outcome.attempted > 0 == outcome.failed


def test_a_span_knows_which_words_are_inflected(tagger):
    text = tagger.tag("Uz HDZ-a i SPI tu su LoRa, BiH i 5G mreže.")
    inflected = [word.text for word in span_of(text, 0, len(text)).words if not word.is_lemma]
    assert inflected == ["HDZ-a", "su", "mreže"]
    with pytest.raises(IndexError):
        span_of(text, 0, len(text) + 1)


@given(st.text("ač-19", max_size=8))
def test_only_a_hyphenated_number_is_split_off(word):
    head, number = split_number(word)
    assert head + number == word
    assert bool(number) == bool(word.rpartition("-")[0] and word.rpartition("-")[2].isdecimal())


def test_a_data_file_may_be_saved_by_any_editor_and_a_bad_line_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(word_lists, "FOLDER", tmp_path)
    (tmp_path / "a.txt").write_bytes("\ufeff# note\r\n\r\nc\u030c | d # why\r\ne\r\n".encode())
    assert word_lists.read_table("a.txt", 2, optional=1) == [["č", "d"], ["e", ""]]
    with pytest.raises(ValueError, match=r"a\.txt, line 4"):
        word_lists.read_table("a.txt", 2)
