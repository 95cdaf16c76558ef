"""A file that is one document: plain text, HTML, PDF or DOCX. Each library loads on first use."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from pathlib import PurePath
from typing import IO

from kljuc.documents.decoding import decoded
from kljuc.errors import InvalidInputError, TooLargeError
from kljuc.support.limits import check_document_size
from kljuc.support.zips import open_zip

_MOST_MARKUP = 32_000_000  # characters of HTML, or bytes that a DOCX file unpacks to, besides media


def read_text(file: IO[bytes], name: PurePath, most_characters: int) -> str:
    """Stops soon after the limit, which is enough for the text to be refused."""
    suffix = name.suffix.lower()
    if suffix not in _READERS:
        with decoded(file) as text:
            return text.read(most_characters + 1)
    try:
        with closing(_READERS[suffix](file)) as pieces:
            found = _joined(pieces, most_characters)
    except InvalidInputError:
        raise
    except Exception as error:  # each library has many ways to say that a file is broken
        raise InvalidInputError(f"it is damaged, or not really {suffix[1:].upper()}") from error
    if not found.strip():
        scan = "; if it is a scan, run OCR on it first" if suffix == ".pdf" else ""
        raise InvalidInputError(f"it has no text{scan}")
    return found


def _joined(pieces: Iterable[str], most_characters: int) -> str:
    kept, size = [], 0
    for piece in pieces:
        kept.append(piece)
        if (size := size + len(piece)) > most_characters:
            break
    return "".join(kept).strip() if size <= most_characters else "".join(kept)


def _html(file: IO[bytes]) -> Generator[str]:
    import trafilatura

    with decoded(file) as text:
        markup = text.read(_MOST_MARKUP + 1)
    if len(markup) > _MOST_MARKUP:
        raise TooLargeError(f"it has more than {_MOST_MARKUP:,} characters of markup")
    main = trafilatura.extract(
        f"<html>{markup}" if "<html" not in markup.lower() else markup, include_comments=False
    )
    yield "\n\n".join((main or "").splitlines())


def _pdf(file: IO[bytes]) -> Generator[str]:
    from kljuc.documents.pdf import pages

    return pages(file)


def _docx(file: IO[bytes]) -> Generator[str]:
    import docx

    with open_zip(file, 10 * _MOST_MARKUP) as archive:
        if (
            sum(
                member.file_size
                for member in archive.infolist()
                if member.filename.endswith(".xml")
            )
            > _MOST_MARKUP
        ):
            raise TooLargeError(f"it unpacks to more than {_MOST_MARKUP:,} bytes of markup")
    # By path, to reach tables, content controls and tracked insertions too.
    for paragraph in docx.Document(file).element.body.xpath(".//w:p[not(ancestor::w:p)]"):
        runs = paragraph.xpath(
            ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:r)]"
        )
        if text := "".join(run.text for run in runs):
            yield text + "\n\n"


_READERS: dict[str, Callable[[IO[bytes]], Generator[str]]] = {
    ".html": _html,
    ".htm": _html,
    ".pdf": _pdf,
    ".docx": _docx,
}
SUFFIXES = (".txt", *_READERS)


def read_document(file: IO[bytes], name: str, most_characters: int) -> str:
    """As `read_text`, with the limit checked and the file named in any error."""
    try:
        text = read_text(file, PurePath(name), most_characters)
        check_document_size(text, "", most_characters)
    except InvalidInputError as error:
        raise type(error)(f"{name}: {error}") from error
    return text
