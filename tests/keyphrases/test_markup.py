"""Markup is never content."""

import pytest
from tests.samples import ARTICLE, TITLE
from tests.wrappings import WRAPPINGS

from kljuc.text.markup import strip_markup
from kljuc.text.rewriting import Rewritten


def seen(marked):
    paragraphs = strip_markup(Rewritten(marked), 0)[0].text.split("\n\n")
    return " ¶ ".join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))


@pytest.mark.parametrize("wrap", WRAPPINGS)
def test_an_article_as_a_cms_stores_it_has_the_phrases_of_the_plain_text(phrases, wrap):
    found = phrases(wrap(ARTICLE.split("\n\n")), title=TITLE, top_k=None)
    plain = phrases(ARTICLE, title=TITLE, top_k=None)
    assert set(found) == set(plain)
    assert found[:3] == plain[:3]


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("<p>rast</p><p>cijena</p>", "rast ¶ cijena"),
        ("rast<br>cijena<BR />nafte", "rast ¶ cijena ¶ nafte"),
        ("<b>Z</b>agreb <a href=x title='a > b'>i</a> Split<sup>1</sup>", "Zagreb i Split 1"),
        ("<vijest><naslov>Suša</naslov><![CDATA[traje]]></vijest>", "Suša ¶ traje"),
        ("a<!-- <p>b</p> -->c<script>if (a<b) x = '</p>'</script>d", "ac d"),
        ("<script>bez kraja <!-- i ovo", "bez kraja i ovo"),
        ('kraj <img src="slika', "kraj"),
        (
            "po&scaron;ta &#269;a&#x161;a AT&amp;T &amp;scaron;uma a&nbspb",
            "pošta čaša AT&T šuma a b",
        ),
        ("&lt;p&gt;po&amp;scaron;ta&lt;/p&gt;", "pošta"),
        ("[b]Sisak[/b] [url=https://a.hr]grad[/url][img]a.jpg[/img]", "Sisak grad"),
        ("a {youtube}dQw4{/youtube} b {loadposition vrh} c", "a b c"),
        ('a [[{"fid":"12","type":"media"}]] b', "a b"),
        ('[suša][polja] traje\n[polja]: https://a.hr "Naslov"', "[suša] traje"),
        ("<p>javni\n\nprijevoz</p>", "javni prijevoz"),
        ("[vc_row]a[gallery]b{{ oglas }}c", "a ¶ b c"),
        ("## Suša\nprinos *pada*, __kaže__ `HDZ`-ov", "Suša ¶ prinos pada, kaže HDZ-ov"),
        ('![polje](a.jpg) [zavod](https://a.hr/x_(y) "Naslov") [![a](b)](c)', "zavod"),
        ("> rast\n> cijena 2021\\.\n```python\nkod\n```", "rast cijena 2021. ¶ kod"),
    ],
)
def test_what_a_reader_sees(marked, plain):
    assert seen(marked) == plain


@pytest.mark.parametrize(
    "text",
    [
        "a < b, a b > c",
        "ako je x <a ili y> b",
        "ako je x <y, onda je z=1 i tako dalje",
        "List<String> i <ime>",
        "izvor [1], [sic], [op. a.] i [x = 1]",
        "R&D, AT&T; &nepoznato; a&copy=1",
        "2 * 3, 2*3, ime_datoteke, ~5 i C# ili F#",
        "#ZET i <ana@example.com>",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert seen(text) == text


def test_offsets_are_into_the_fields_as_sent(extractor):
    fields = {"title": "<h1>Po&scaron;ta</h1>", "text": "<p>O <b>Hrvatskoj</b> po&scaron;ti.</p>"}
    found = extractor.extract(fields["text"], title=fields["title"], method="tfidf").keyphrases
    spans = {one.phrase: [fields[f][a:b] for f, a, b in one.occurrences] for one in found}
    assert spans["Hrvatska pošta"] == ["Hrvatskoj</b> po&scaron;ti"]
    assert spans["pošta"][0] == "Po&scaron;ta"


def test_an_element_that_opens_in_the_title_does_not_hide_the_text(phrases):
    assert "inflacija" in phrases("Inflacija raste. -->", title="Oznaka <!--")


@pytest.mark.parametrize(
    ("marked", "kept"),
    [
        ('<div class="post author-vida"><p>{}</p></div>', "inflacija"),
        ('<p>Kako <span class="author">Marko Babić</span> tvrdi, {}</p>', "Marko Babić"),
        ("<aside>Turizam je važan.</aside><p>{}</p>", "turizam"),
    ],
)
def test_a_class_does_not_hide_the_body(phrases, marked, kept):
    assert kept in phrases(marked.format("inflacija je sve veća, a plaće su sve manje."))


@pytest.mark.parametrize("space", ["\n  ", "\r\n\t"])
def test_a_line_break_in_the_source_of_a_paragraph_is_a_space(phrases, space):
    assert "Vida Lončarek" in phrases(f"<p>To je rekla <b>Vida</b>{space}Lončarek.</p>")


@pytest.mark.parametrize("title", ["Vijest <b", "Vijest <a href=", "Vijest &lt;i"])
def test_a_tag_cut_off_at_the_end_of_a_title_does_not_join_it_to_the_text(extractor, title):
    found = extractor.extract("Vlada radi.", title=title.replace(" <", "<")).keyphrases
    assert ("text", 0, 5) in [place for phrase in found for place in phrase.occurrences]
    assert all(len(phrase.phrase.split()) == 1 for phrase in found)
