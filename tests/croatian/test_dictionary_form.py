import pytest


@pytest.fixture(scope="module")
def extractor(either_extractor):
    return either_extractor


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("Raspravljali su o cijenama goriva.", "cijene goriva"),
        ("Sastali su se s ministrom financija.", "ministar financija"),
        ("To piše u Zakonu o radu.", "Zakon o radu"),
        ("To piše u Zakonu o zaštiti potrošača.", "Zakon o zaštiti potrošača"),
        ("Živi u Sjedinjenim Američkim Državama.", "Sjedinjene Američke Države"),
        ("Bore se protiv kršenja ljudskih prava.", "ljudska prava"),
        ("Razgovarali smo s Markom Babićem.", "Marko Babić"),
        ("To je izjava Ivane Horvat.", "Ivana Horvat"),
        ("Svi čekaju Ivana Horvata.", "Ivan Horvat"),
        ("Nagradu su uručili Ani Kovačević.", "Ana Kovačević"),
        ("Govorio je predsjednik HDZ-a.", "HDZ"),
        ("Hrvatska je u NATO-u.", "NATO"),
        ("Oboljeli su od bolesti COVID-19.", "COVID-19"),
        ("Kvar je u 5G mreži.", "5G mreža"),
        ("Otputovali su u Bosnu i Hercegovinu.", "Bosna i Hercegovina"),
        ("Živi u Slavonskom Brodu.", "Slavonski Brod"),
        ("Radi na Wall Streetu.", "Wall Street"),
        ("Bave se strojnim učenjem.", "strojno učenje"),
        ("Riječ je o genetskim algoritmima.", "genetski algoritmi"),
        ("Usporedili smo rad više algoritama.", "algoritmi"),
        ("Policija štiti saborske zastupnike.", "saborski zastupnici"),
        ("Pisali su Ministarstvu znanosti i obrazovanja.", "Ministarstvo znanosti i obrazovanja"),
        ("Uređaj ima podršku za LoRa i SPI.", "SPI"),
        ("Uređaj ima podršku za LoRa i SPI.", "LoRa"),
        ("Kritike odbacuje premijerka Theresa May.", "Theresa May"),
        ("Počeo je Ryder Cup. Dan Ryder Cupa je dug, kao i kraj Ryder Cupa.", "Ryder Cup"),
        ("Raspravljali su o Zakonu o radu i minimalnoj plaći.", "Zakon o radu"),
        ("Grade vrtić za djecu.", "djeca"),
        ("Pitali smo Grega Hemphilla.", "Greg Hemphill"),
    ],
)
def test_a_phrase_is_shown_as_an_editor_would_type_it(phrases, text, form):
    assert form in phrases(text)


def test_a_capital_that_only_opens_a_sentence_is_dropped(phrases):
    assert "kamatne stope" in phrases("Kamatne stope su porasle.")


def test_a_known_name_keeps_its_capital_at_the_start_of_a_sentence(phrases):
    assert "Europska unija" in phrases("Europska unija je odlučila.")
