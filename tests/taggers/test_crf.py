import pytest

from kljuc.croatian.grammar import Case, Gender, Msd, Number, Pos
from kljuc.taggers.conllu import conllu_lines


def lemmas(tagger, text):
    tagged = tagger.tag(text)
    return [tagged.lemma(token) for token in range(len(tagged))]


def sentences(tagger, text, **options):
    lines = conllu_lines(tagger.tag(text, **options))
    return [line.removeprefix("# text = ") for line in lines if line.startswith("# text")]


def test_words_get_their_lemmas(tagger):
    assert lemmas(tagger, "Ljudi su čitali o novim podacima HDZ-a") == [
        "čovjek", "biti", "čitati", "o", "nov", "podatak", "HDZ",
    ]  # fmt: skip


def test_a_participle_with_a_changed_consonant_has_its_verb_as_lemma(tagger):
    assert lemmas(tagger, "Kuća je izgrađena")[-1] == "izgraditi"


def test_an_adjective_agrees_with_its_noun(tagger):
    tagged = tagger.tag("Živimo u velikoj kući.")
    assert tagged.msd(2) == Msd(Pos.ADJ, Case.LOC, Gender.FEM, Number.SING)
    assert tagged.msd(3) == Msd(Pos.NOUN, Case.LOC, Gender.FEM, Number.SING)


@pytest.mark.parametrize(
    ("text", "case"), [("Idem u školu", Case.ACC), ("Radim u školi", Case.LOC)]
)
def test_a_preposition_has_the_case_that_it_governs(tagger, text, case):
    assert tagger.tag(text).msd(1) == Msd(Pos.ADP, case)


@pytest.mark.parametrize(
    "text",
    [
        "dr. Novak je 5. svibnja 2024. rekao",
        "Tvrtka Voda d.o.o. zaradila je 1.250,50 eura, tj. malo.",
        "Prof. dr. sc. A. Kovač živi u 21. stoljeću.",
    ],
)
def test_abbreviations_and_ordinals_end_no_sentence(tagger, text):
    assert sentences(tagger, text) == [text]


def test_sentences_end_at_stops_and_headings(tagger):
    text = "Novi zakon\nSabor zasjeda. Tko glasa? „Svi.” Kraj"
    assert sentences(tagger, text) == [
        "Novi zakon",
        "Sabor zasjeda.",
        "Tko glasa?",
        "„Svi.”",
        "Kraj",
    ]


def test_lines_are_sentences_on_request(tagger):
    assert sentences(tagger, "Prva. Druga riječ-\ni treća", extent="lines") == [
        "Prva. Druga riječ-",
        "i treća",
    ]


def test_a_long_text_is_tagged_like_a_short_one(tagger):
    sentence = "Ministar je govorio o novim mjerama. "
    assert lemmas(tagger, sentence * 7_000) == lemmas(tagger, sentence) * 7_000
