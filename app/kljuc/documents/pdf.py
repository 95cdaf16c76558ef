"""The text of a PDF file, by PDFium."""

import re
import threading
from collections import Counter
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
_MOST_STAMP_WORDS, _MOST_REPEATED_WORDS = 10, 60
_PICTURE_SHARE = 1 / 3  # of a page


def pages(file: IO[bytes]) -> Generator[str]:
    """Each page's text, ended by a form feed. A scan that has only a stamp as text is refused."""
    scan = _ScanTest()
    try:
        with _ONE_AT_A_TIME, PdfDocument(file.read()) as document:
            for page in document:
                with closing(page):
                    text = _upright_text(page)
                    scan.add(page, text)
                yield text.replace(_LINE_END_HYPHEN, "-\n").replace("\r\n", "\n").strip() + "\f"
    except PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise InvalidInputError("it is locked with a password") from error
        raise
    if scan.has_only_a_stamp:
        raise InvalidInputError("it has no text but a stamp; if it is a scan, run OCR on it first")


class _ScanTest:
    """A scan has hardly a word that is not on every page, and its pages are pictures."""

    def __init__(self) -> None:
        self._words: Counter[str] = Counter()  # the pages that each is on
        self._pages = self._pages_with_text = self._pictures = 0

    def add(self, page: PdfPage, text: str) -> None:
        if len(self._words) <= _MOST_REPEATED_WORDS:
            self._words.update(words := set(re.findall(r"[^\W\d]+", text)))
            self._pages += 1
            self._pages_with_text += bool(words)
            self._pictures += len(self._words) <= _MOST_REPEATED_WORDS and _is_picture(page)

    @property
    def has_only_a_stamp(self) -> bool:
        if not 0 < len(self._words) <= _MOST_REPEATED_WORDS:
            return False
        repeated = sum(1 < pages == self._pages_with_text for pages in self._words.values())
        if 2 * self._pictures > self._pages:
            return len(self._words) - repeated <= _MOST_STAMP_WORDS
        return repeated == len(self._words) <= _MOST_STAMP_WORDS


def _is_picture(page: PdfPage) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area >= _PICTURE_SHARE * page.get_width() * page.get_height())


def _upright_text(page: PdfPage) -> str:
    """PDFium orders lines as the page is shown, so a page is first turned the way its text runs."""
    text = page.get_textpage()
    angles = (raw.FPDFText_GetCharAngle(text, at) for at in range(0, text.count_chars(), _SAMPLED))
    turn = mode([90 * round(-degrees(angle) / 90) % 360 for angle in angles] or [0])
    if turn != page.get_rotation():
        page.set_rotation(turn)
        text = page.get_textpage()
    return str(text.get_text_range())
