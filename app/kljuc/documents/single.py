"""A file that is one document. Each format's library loads on first use."""

from collections.abc import Generator
from contextlib import closing
from typing import IO

from kljuc.documents.decoding import NotTextError, decoded
from kljuc.documents.document import Document
from kljuc.documents.kinds import ACCEPTED, kind_of
from kljuc.errors import InvalidInputError
from kljuc.support.limits import check_document_size


def read_document(
    file: IO[bytes], name: str, most_characters: int, encoding: str | None = None
) -> Document:
    """As `read_content`, with the limit checked and the file named in any error."""
    try:
        title, text = read_content(file, name, most_characters, encoding)
        check_document_size(text, title, most_characters)
    except InvalidInputError as error:
        raise type(error)(f"{name}: {error}") from error
    return Document(id=name, title=title, text=text)


def read_content(
    file: IO[bytes], name: str, most_characters: int, encoding: str | None
) -> tuple[str, str]:
    """The title, which only a web page has, and the text.

    Stops soon after the limit, which is enough for the text to be refused.
    """
    kind = kind_of(file, name)
    if kind == "text":
        try:
            with decoded(file, encoding) as plain:
                return "", plain.read(most_characters + 1)
        except NotTextError as error:
            raise InvalidInputError(f"{error}; a document is {ACCEPTED}") from error
    file.seek(0)
    try:
        if kind in ("HTML", "MHTML"):
            from kljuc.documents.web_pages import read_html, read_mhtml

            title, text = (read_html if kind == "HTML" else read_mhtml)(file, encoding)
        else:
            title, text = "", _joined(_pieces(file, kind), most_characters)
    except InvalidInputError:
        raise
    except Exception as error:  # each library has many ways to say that a file is broken
        raise InvalidInputError(f"it is damaged, or not really {kind}") from error
    if not text.strip():
        scan = "; if it is a scan, run OCR on it first" if kind == "PDF" else ""
        raise InvalidInputError(f"it has no text{scan}")
    return title, text


def _pieces(file: IO[bytes], kind: str) -> Generator[str]:
    if kind == "PDF":
        from kljuc.documents.pdf import pages

        return pages(file)
    from kljuc.documents.word_processors import PARAGRAPHS

    return (f"{text}\n\n" for text in PARAGRAPHS[kind](file) if text.strip())


def _joined(pieces: Generator[str], most_characters: int) -> str:
    kept, size = [], 0
    with closing(pieces):
        for piece in pieces:
            kept.append(piece)
            if (size := size + len(piece)) > most_characters:
                return "".join(kept)
    return "".join(kept).strip()
