"""Each kind of file, small and large."""

import csv
import io
import json
import textwrap
import zipfile
from html import escape

import docx
import matplotlib
import openpyxl
from benchmarks.speed.timing import as_jsonl, rows, timed
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from kljuc.documents.corpus import CorpusFile
from kljuc.documents.single import read_document

_LINES_A_PAGE = 50


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def as_table(documents):
    return [("id", "title", "text"), *(tuple(row.values()) for row in rows(documents))]


def as_csv(documents, encoding="utf-8"):
    csv.writer(text := io.StringIO()).writerows(as_table(documents))
    return text.getvalue().encode(encoding, "replace")


def as_xlsx(documents):
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in as_table(documents):
        sheet.append(row)
    return saved(workbook.save)


def as_zip(documents):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for row in rows(documents):
            archive.writestr(f"{row['id']}.txt", row["text"])
    return file.getvalue()


def as_html(text):
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
    return f"<html><body><article>{paragraphs}</article></body></html>".encode()


def as_docx(text):
    document = docx.Document()
    for line in text.splitlines():
        document.add_paragraph("".join(filter(str.isprintable, line)))
    return saved(document.save)


def as_pdf(text):
    lines, file = textwrap.wrap(text, 90), io.BytesIO()
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(file) as pages:
        for start in range(0, len(lines), _LINES_A_PAGE):
            page = "\n".join(lines[start : start + _LINES_A_PAGE])
            pages.savefig(Figure().text(0, 0, page, size=5, parse_math=False).figure)
    return file.getvalue()


CORPORA = {
    "a.jsonl": as_jsonl,
    "a.json": lambda documents: json.dumps(rows(documents)).encode(),
    "a.csv": as_csv,
    "cp1250.csv": lambda documents: as_csv(documents, "cp1250"),
    "a.xlsx": as_xlsx,
    "a.zip": as_zip,
}
DOCUMENTS = {"a.txt": str.encode, "a.html": as_html, "a.docx": as_docx, "a.pdf": as_pdf}


def readers(texts):
    def measure(name, read, files):
        read(io.BytesIO(next(iter(files.values()))))
        times = (f"{size} {timed(read, io.BytesIO(data)):.1f} ms" for size, data in files.items())
        print(f"{name}: {', '.join(times)}", flush=True)

    for name, write in CORPORA.items():
        files = {f"{count} articles": write((texts.news * 16)[:count]) for count in (10, 5_000)}
        measure(name, lambda file, name=name: list(CorpusFile(file, name)), files)
    for name, write in DOCUMENTS.items():
        files = {f"{n} characters": write(texts.joined(n).text) for n in (5_000, 500_000)}
        measure(name, lambda file, name=name: read_document(file, name, 2_000_000), files)
