"""What surrounds an article or a paper gives no phrases. Texts and names are model-written.

In these texts, ⟦ and ⟧ mark what must be skipped.
"""

import re

import pytest

BODY = "U Sisku je otvoren novi vrtić za stotinu djece."
THESIS = """⟦SVEUČILIŠTE U ZADRU
ODJEL ZA EKOLOGIJU
Vida Lončarek⟧
Utjecaj suše na urod masline
⟦Završni rad
Mentorica: izv. prof. dr. sc. Jasna Dubravec
Zadar, rujan 2023.\fIzjava o izvornosti
Ja, Vida Lončarek, izjavljujem da je ovaj rad nastao samostalno.\fSadržaj
1. Uvod ........ 1
2. Rezultati ........ 2\fV. Lončarek: Završni rad 1⟧
1. ⟦Uvod⟧
Maslina je najvažnija voćka u Dalmaciji. Suša smanjuje urod masline i udio ulja u
plodu (⟦Dubravec i sur., 2011.; Zrinščak, 2015: 12⟧). Isto tvrdi i ⟦Zrinščak⟧ (2018).\f⟦\
V. Lončarek: Završni rad 2⟧
Navodnjavanje ublažava sušu, pa urod masline raste.
⟦Ključne riječi:⟧ Maslina, vodni stres, navodnjavanje kapanjem
⟦Summary
Drought reduces the yield of olive trees, and irrigation can restore most of it.\f\
V. Lončarek: Završni rad 3⟧
3. ⟦Literatura
Dubravec, J., Zrinščak, M. (2011.): Maslina je otporna. Pomologija, 15(2), 3-9.
Zrinščak, M. Voćarstvo u sušnim
krajevima. Nakladnik, Zagreb, 2015.⟧"""


def unmarked(marked):
    return re.sub("[⟦⟧]", "", marked)


def check(extractor, marked, title=""):
    """The reasons given, once it is certain that just the marked words were skipped."""
    fields = {"title": unmarked(title), "text": unmarked(marked)}
    extraction = extractor.extract(fields["text"], title=fields["title"], top_k=None)
    skipped = " ".join(fields[one.field][one.start : one.end] for one in extraction.skipped)
    wanted = " ".join(re.findall("⟦(.*?)⟧", title + marked, re.DOTALL))
    assert re.findall(r"\w+", skipped) == re.findall(r"\w+", wanted)
    for found in extraction.keyphrases:
        for field, start, end in found.occurrences:
            for one in extraction.skipped:
                assert one.field != field or end <= one.start or start >= one.end
    return {one.reason for one in extraction.skipped}


@pytest.mark.parametrize(
    "marked",
    [
        "⟦Piše: Vida Lončarek⟧\n{}",
        "⟦PISE: VIDA LONCAREK⟧\r\n{}",
        "⟦Пише: Вида Лончарек⟧\n{}",
        "⟦Piše Vida Lončarek⟧\n{}",
        "⟦Autorica\nVida Lončarek⟧\n\n{}",
        "⟦Tekst: Vida Lončarek | Foto: privatna arhiva⟧\n{}",
        "⟦Autor: Vida Lončarek⟧ {}",
        "{} ⟦Foto: Mirko Dubravec/PIXSELL⟧ Roditelji su zadovoljni.",
        "Novi vrtić (⟦foto: Mirko Dubravec⟧)\n{}",
        "⟦Mirko Dubravec / CROPIX⟧\n{}",
        "{}\n⟦Izvor: Državni zavod za statistiku⟧",
        "{} ⟦(Hina)⟧",
        "⟦SISAK, 5. svibnja 2024. (Hina) -⟧ {}",
        "⟦SLAVONSKI BROD –⟧ {}",
        "⟦RT @vida_l⟧: {}",
        "⟦FOTO:⟧ Poplava u Sisku\n{}",
        '<p class="article-author">⟦Vida Lončarek⟧</p><p>{}</p>',
    ],
)
def test_bylines(extractor, marked):
    assert check(extractor, marked.format(BODY)) == {"byline"}


@pytest.mark.parametrize(
    "title", ["⟦VIDEO⟧ Marko Babić u vrtiću", "⟦(FOTO/VIDEO)⟧ Novi vrtić", "Novi vrtić ⟦(foto)⟧"]
)
def test_flags_around_a_title(extractor, title):
    assert check(extractor, BODY, title) == {"byline"}


@pytest.mark.parametrize(
    "marked",
    [
        "{0}\n⟦Pročitajte još: Pingvini stigli u Split⟧\n{0}",
        "{0}\n⟦PROČITAJTE JOŠ Pingvini stigli u Split⟧\n{0}",
        "{0}\n\n⟦Vezani članci\n\nPingvini stigli u Split\n\nTko je kriv za to?⟧\n\n{0}",
        "{0}\n⟦Možda vas zanima:\n- Pingvini stigli u Split⟧\nPodnaslov\n{0}",
        "{0}\n⟦Pročitajte još:⟧\nU Sisku je otvoren novi\nvrtić.",
        "{0}\n⟦>> Pingvini stigli u Split⟧\n>> Pingvine je vidio i ribar.",
        "{0}\n⟦Tekst se nastavlja ispod oglasa⟧\n{0}",
    ],
)
def test_links_to_other_articles(extractor, marked):
    assert check(extractor, marked.format(BODY)) == {"related"}


@pytest.mark.parametrize(
    "text",
    [
        "Video nadzor stiže u škole",
        "U pismu piše: Marko Babić mora otići.",
        "Izvor Cetine najdublji je u zemlji.",
        "Autor romana Marko Babić dobio je nagradu.",
        "Pročitajte više knjiga ove zime, savjetuju knjižničari.",
        "Pogledajte i Vi novu izložbu",
        "Literatura\nO ovoj se temi pisalo mnogo, a najviše 1990. godine.",
        "Hrvatska izvještajna novinska agencija (Hina) osnovana je 1990.",
        "Nastupila je na Igrama (Rio 2016.), a Marko Babić (1975.) nije.",
        "HDZ - Stranka je raspisala izbore.",
        "Diplomski rad\nObranio ga je na fakultetu u Zadru, a sada traži posao.",
        "Pišite na vida@example.com.",
    ],
)
def test_a_body_that_looks_like_paratext_is_read(extractor, text):
    assert check(extractor, text) == set()


@pytest.mark.parametrize(
    "marked",
    ["⟦Novinar:⟧ Kako ste se odlučili na vrtić?", "⟦Autor:⟧ Marko Babić napisao je roman."],
)
def test_a_sentence_after_a_label_is_read(extractor, marked):
    assert check(extractor, marked) == {"byline"}


def test_an_author_who_is_also_in_the_body_counts(extractor):
    text = "Piše: Marko Babić\nNagradu je dobio Marko Babić."
    (found,) = (one for one in extractor.extract(text).keyphrases if one.phrase == "Marko Babić")
    assert [at.start for at in found.occurrences] == [text.rindex("Marko")]


def test_a_thesis_is_read_without_its_apparatus(extractor):
    assert check(extractor, THESIS) == {"front-matter", "references", "language"}


def test_a_papers_own_keywords_lead(extractor):
    best = extractor.extract(unmarked(THESIS), top_k=3, explain=True).keyphrases
    assert {one.phrase for one in best} == {"maslina", "vodni stres", "navodnjavanje kapanjem"}
    assert all(one.reasons[0].reason == "among the text's own keywords" for one in best)


@pytest.mark.parametrize(
    "marked",
    [
        "{0}\n⟦(Hina/Vida Lončarek)⟧",
        "{0}\n⟦© 2024 Glas Banovine. Sva prava pridržana.⟧",
        '⟦+++\nlayout = "post"\ndraft = false\n+++⟧\n{0}',
    ],
)
def test_signatures_notices_and_settings(extractor, marked):
    assert check(extractor, marked.format(BODY))
