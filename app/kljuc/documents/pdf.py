"""The text of a PDF file, by PDFium."""

import threading
from collections.abc import Generator
from contextlib import closing
from math import degrees
from statistics import mode
from typing import IO

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from kljuc.errors import InvalidInputError

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads
_LINE_END_HYPHEN = "\ufffe"  # PDFium puts it in place of the hyphen and the line break
_SAMPLED = 7  # one character in this many


def pages(file: IO[bytes]) -> Generator[str]:
    try:
        with _ONE_AT_A_TIME, PdfDocument(file.read()) as document:
            for page in document:
                with closing(page):
                    text = _upright_text(page)
                yield text.replace(_LINE_END_HYPHEN, "-\n").replace("\r\n", "\n").strip() + "\n"
    except PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise InvalidInputError("it is locked with a password") from error
        raise


def _upright_text(page: PdfPage) -> str:
    """PDFium orders lines as the page is shown, so a page is first turned the way its text runs."""
    text = page.get_textpage()
    angles = (raw.FPDFText_GetCharAngle(text, at) for at in range(0, text.count_chars(), _SAMPLED))
    turn = mode([90 * round(-degrees(angle) / 90) % 360 for angle in angles] or [0])
    if turn != page.get_rotation():
        page.set_rotation(turn)
        text = page.get_textpage()
    return str(text.get_text_range())
