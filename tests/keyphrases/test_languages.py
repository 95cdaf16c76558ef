"""Serbian is read in both alphabets, and other languages are skipped. Texts are model-written."""

import pytest
from tests.samples import ARTICLE, TITLE
from tests.wrappings import in_cyrillic

from kljuc.taggers.conllu import conllu_lines

FOREIGN = [
    "The council approved a new budget for schools after a long debate about teachers' pay.",
    "THE COUNCIL HAS APPROVED A NEW BUDGET FOR THE SCHOOLS",
    "Der Stadtrat hat nach einer langen Debatte den neuen Haushalt für die Schulen beschlossen.",
    "Mestni svet je po dolgi razpravi sprejel nov proračun, ki bo šolam prinesel več denarja.",
    "Il consiglio comunale ha approvato il nuovo bilancio delle scuole dopo un lungo dibattito.",
    "Городской совет после долгих споров утвердил новый бюджет, который получат школы.",
    "Το δημοτικό συμβούλιο ενέκρινε τον νέο προϋπολογισμό για τα σχολεία.",
]


def test_cyrillic_gives_what_latin_does_in_cyrillic(either_extractor, method):
    def found(written):
        extraction = either_extractor.extract(written(ARTICLE), title=written(TITLE), method=method)
        return [(one.phrase, one.score) for one in extraction.keyphrases]

    assert (
        found(in_cyrillic) == [(in_cyrillic(phrase), score) for phrase, score in found(str)] != []
    )


@pytest.mark.parametrize(
    ("text", "phrase", "span"),
    [
        ("Љубав и џеп, па о инјекцији.", "инјекција", "инјекцији"),
        ("Говорили су о конјуговању.", "конјуговање", "конјуговању"),
        ("ЊЕГОШ је писао о Љубљани.", "Љубљана", "Љубљани"),
        ("Реч је о новом iPhone уређају.", "iPhone уређај", "iPhone уређају"),
        ("Писали су о NATO-у.", "NATO", "NATO-у"),
        ("Bili smo u Z\u0430grebu.", "Zagreb", "Z\u0430grebu"),
    ],
)
def test_each_word_keeps_its_alphabet(extractor, text, phrase, span):
    found = extractor.extract(text, method="tfidf", top_k=None).keyphrases
    assert (phrase, span) in [(one.phrase, text[slice(*one.occurrences[0][1:])]) for one in found]


def test_terms_match_in_either_alphabet(phrases):
    assert phrases("Пад инфлације.", vocabulary=["inflacija"]) == ["inflacija"]
    assert phrases("Pad inflacije.", vocabulary=["инфлација"]) == ["инфлација"]
    assert phrases("Буџет, инфлација.", exclude=["budžet"]) == ["инфлација"]


def test_tagging_shows_the_words_as_written_and_skips_nothing(tagger):
    lines = list(conllu_lines(tagger.tag("Пише: Љубица", extent="whole")))
    assert [line.split("\t")[1] for line in lines if "\t" in line] == ["Пише", ":", "Љубица"]


@pytest.mark.parametrize("foreign", FOREIGN)
def test_a_foreign_text_has_no_phrases_and_says_why(extractor, foreign):
    reply = extractor.extract(foreign).as_dict()
    assert reply["keyphrases"] == []
    assert reply["skipped"] == [
        {"field": "text", "start": 0, "end": len(foreign), "reason": "language"}
    ]


@pytest.mark.parametrize("foreign", FOREIGN)
def test_a_foreign_paragraph_changes_nothing_else(extractor, phrases, foreign):
    text = ARTICLE.replace("\n\n", f"\n\n{foreign}\n\n")
    (skip,) = extractor.extract(text, title=TITLE).skipped
    assert text[skip.start : skip.end] == foreign
    assert phrases(text, title=TITLE) == phrases(ARTICLE, title=TITLE)


def test_a_croatian_title_is_read_above_a_foreign_text(phrases):
    assert "proračun" in " ".join(phrases(FOREIGN[0], title="Proračun za škole"))


@pytest.mark.parametrize(
    "text",
    [
        "Game of Thrones",
        "Manchester United",
        "open source",
        "Novi album The Dark Side of the Moon",
        "Primjena metoda machine learning i deep learning u medicini",
        "Izjavio je da je to „the best day of my life” i otišao kući.",
        "Kaj bu, bu, rekel je deda i otišel vu klet po vino.",
        "Predsednik opštine je juče rekao da će deca dobiti besplatne udžbenike.",
        "ko ce sutra na tekmu, fali nam golman",
    ],
)
def test_names_terms_and_short_texts_are_read(extractor, text):
    assert extractor.extract(text).skipped == []


def test_who_said_a_foreign_quotation_is_read(phrases):
    quotation = '"This is the best day of my life and I want to thank all of you"'
    assert phrases(f"{quotation}, rekla je Vida Lončarek.") == ["Vida Lončarek"]
