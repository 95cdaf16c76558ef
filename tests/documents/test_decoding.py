import pytest
from tests.documents.files import as_zip, corpus, document, texts

from kljuc import InvalidInputError

GOOD = ["Šibenik gradi dječji vrtić.", "Ništa", "Đakovo – „žetva“ 🌾", "Шибеник"]


@pytest.mark.parametrize("stray", [b"\xff", b"\x96", b"\x81", b"\xc4"])
def test_one_bad_byte_spoils_no_other_row(stray):
    content = "\n".join(["tekst", *GOOD, "Osijek i vrtić "]).encode() + stray + " još".encode()
    documents, _ = corpus("a.csv", content)
    assert [found.text for found in documents[:-1]] == GOOD
    assert documents[-1].text.startswith("Osijek i vrtić ")
    assert documents[-1].text.endswith(" još")


@pytest.mark.parametrize("before", [1, 9], ids=["short", "past what the guess examines"])
def test_an_appended_windows_row_is_read(before):
    long = GOOD[0] * 35_000
    content = ("tekst\n" + f"{long}\n" * before).encode() + "Čačak, još žita".encode("cp1250")
    documents, _ = corpus("a.tsv", content)
    assert [found.text for found in documents] == [long] * before + ["Čačak, još žita"]


@pytest.mark.parametrize("encoding", ["cp1250", "iso8859-2", "cp852", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text",
    ["još", "Vlada još nije dala odgovor.", "Šibenik može", "Naš put", "Kaže da može", "čaša"],
)
def test_a_short_text_is_read_rightly_or_refused_as_ambiguous(text, encoding):
    try:
        assert document("a.txt", text.encode(encoding)).text == text
    except InvalidInputError as error:
        assert encoding == "iso8859-2" and "could be in" in str(error)
    assert document("a.txt", text.encode(encoding), encoding).text == text


@pytest.mark.parametrize("text", ["TO JE VEĆ… „PERIĆ“", "©Hina, § 5: već IBM® i Müller"])
def test_windows_text_that_resembles_another_encoding_is_not_changed(text):
    assert document("a.txt", text.encode("cp1250")).text == text


@pytest.mark.parametrize(
    ("charset", "text"),
    [("windows-1251", "Шибеник"), ("iso-8859-1", "Molière"), ("iso-8859-2", "još")],
)
def test_a_page_is_read_in_the_charset_that_it_declares(charset, text):
    page = f'<html><head><meta charset="{charset}"></head><body><p>{text}</p></body></html>'
    assert document("a.html", page.encode(charset)).text == text
    assert document("a.html", page.encode()).text == text  # saved again, with the old declaration


def test_the_option_settles_the_encoding():
    text = "Шибеник гради вртић"
    assert document("a.txt", text.encode("cp1251"), "windows-1251").text == text
    assert texts("a.csv", f"tekst\n{text}".encode("cp1251"), encoding="cp1251") == [text]
    assert texts("a.zip", as_zip({"a.txt": text.encode("cp1251")}), encoding="cp1251") == [text]


def test_a_given_encoding_that_does_not_fit_is_refused():
    with pytest.raises(InvalidInputError, match=r"a\.csv: part of it is not ascii text"):
        corpus("a.csv", "tekst\nmore\njoš".encode("cp1250"), encoding="ascii")


@pytest.mark.parametrize("name", ["klingon", "punycode", "zip", "a\0"])
def test_only_character_encodings_can_be_named(name):
    with pytest.raises(InvalidInputError, match="is not known"):
        document("a.txt", "more", name)


def test_a_picture_is_not_text():
    with pytest.raises(InvalidInputError, match="not a text file"):
        document("a", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_cyrillic_in_its_windows_code_page_is_read():
    text = "Народна банка Србије задржала је каматну стопу."
    assert document("a.txt", text.encode("cp1251")).text == text
