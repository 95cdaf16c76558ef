"""Small files for the readers' tests, and short ways to read them."""

import csv
import io
import zipfile

import openpyxl

from kljuc.documents.corpus import CorpusFile
from kljuc.documents.rows import ReadOptions
from kljuc.documents.single import read_document


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, **other_sheets):
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    for name, more in other_sheets.items():
        sheet = workbook.create_sheet(name)
        for row in more:
            sheet.append(row)
    workbook.save(data)
    return data.getvalue()


def as_zip(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_odf(kind, body):
    """An OpenDocument `text` or `spreadsheet`."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "table", "manifest")
    )
    content = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", f"application/vnd.oasis.opendocument.{kind}")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        root = "office:document-content"
        archive.writestr("content.xml", f"<{root} {spaces}>{content}</{root}>")
    return data.getvalue()


def rezipped(data, change):
    """`change` is given each member's name and content."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return as_zip({name: change(name, archive.read(name)) for name in archive.namelist()})


def _file(content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content)


def corpus(name, content, most_bytes=10**9, **options):
    """The documents and the report."""
    source = CorpusFile(_file(content), name, ReadOptions(**options), most_bytes)
    return list(source), source.report


def texts(name, content, **options):
    return [found.text for found in corpus(name, content, **options)[0]]


def document(name, content, encoding=None):
    return read_document(_file(content), name, 100_000, encoding)
