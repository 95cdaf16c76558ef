"""A corpus of many files: tables, or documents that each have an optional `.key` file."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath

from kljuc.documents.kinds import ACCEPTED, SUFFIXES, kind_by_content
from kljuc.documents.members import Member
from kljuc.documents.report import Report
from kljuc.documents.rows import ReadContext, Row
from kljuc.documents.single import read_content
from kljuc.documents.table_files import is_table, raw_rows, table_rows
from kljuc.documents.tags import tag_list
from kljuc.errors import InvalidInputError, TooLargeError

_NOTES = ("readme", "read me", "pročitaj me", "procitaj me", "pročitajme", "procitajme", "license")
# A fault in one of these breaks the corpus. A file of another kind is only left out.
_MAIN_SUFFIXES = (".txt", ".html", ".htm", ".pdf", ".docx")
_ROWS_TRIED = 30


def member_rows(members: list[Member], context: ReadContext) -> Iterator[Row]:
    """The rows of the tables if they outnumber the documents, or else the documents."""
    documents, tables, keys, others = _sorted_out(members)
    total = sum(member.size for member in members) or 1
    # What the tables unpack to shares one limit.
    contexts = {
        table: replace(
            context,
            most_bytes=context.most_bytes * (table.size or 1) // total,
            prefix=f"{table.path}: ",
        )
        for table in tables
    }
    counts = {table: _count(table, contexts[table], len(documents), context) for table in tables}
    rows: Iterator[Row]
    if sum(counts.values()) > len(documents):
        others += [(member, "the tables beside it are the corpus") for member in documents + keys]
        rows = (row for table in tables if counts[table] for row in _rows(table, contexts[table]))
    else:
        cause = "the documents beside it are the corpus"
        others += [(table, cause) for table in tables if counts[table]]
        rows = _document_rows(documents, keys, [member for member, _ in others], context)
    for member, cause in others:
        context.leave_out(str(member.path), cause)
    yield from rows


def _sorted_out(
    members: list[Member],
) -> tuple[list[Member], list[Member], list[Member], list[tuple[Member, str]]]:
    """The documents, the tables, the `.key` files, and the other files with why they are left."""
    documents, tables, keys, others = [], [], [], []
    for member in members:
        path = member.path
        if path.name.startswith("~$"):
            others.append((member, "it is the lock file of an open document"))
        elif path.stem.lower().replace("_", " ") in _NOTES and members[1:]:
            others.append((member, "it is a note about the corpus"))
        elif path.suffix.lower() == ".key":
            keys.append(member)
        elif is_table(path.name):
            tables.append(member)
        elif path.suffix.lower() in SUFFIXES or _looks_like_a_document(member):
            documents.append(member)
        else:
            others.append((member, f"it is not of a kind that is read: {ACCEPTED}"))
    return documents, tables, keys, others


def _looks_like_a_document(member: Member) -> bool:
    with suppress(InvalidInputError), member.open() as file:
        return kind_by_content(file) is not None
    return False


def _count(table: Member, own: ReadContext, documents: int, context: ReadContext) -> int:
    """The table's good rows, as far as it takes to pass the documents. With none, it is left."""
    good, cause = 0, "it has no rows"
    try:
        with (
            table.open() as file,
            closing(raw_rows(file, table.path.name, replace(own, report=Report()))) as rows,
        ):
            for row in islice(rows, documents + _ROWS_TRIED):
                good, cause = good + (not row.fault), f"{row.place}: {row.fault}"
    except InvalidInputError as error:
        if isinstance(error, TooLargeError) and not documents:
            raise TooLargeError(f"{table.path}: {error}") from error
        cause = str(error)
    if not good:
        context.leave_out(str(table.path), cause)
    return good


def _rows(table: Member, context: ReadContext) -> Iterator[Row]:
    try:
        with table.open() as file:
            for row in table_rows(file, table.path.name, context):
                yield row._replace(place=context.prefix + row.place)
    except InvalidInputError as error:
        raise type(error)(f"{table.path}: {error}") from error


def _document_rows(
    documents: list[Member], key_files: list[Member], left: list[Member], context: ReadContext
) -> Iterator[Row]:
    keys = {key.path.with_suffix(""): key for key in key_files}
    # Zipping a folder puts its name before every file's.
    tops = {member.path.parts[:-1][:1] for member in documents}
    shared = len(tops) == 1 and tops != {()}
    owners: dict[PurePosixPath, Member] = {}  # of each id
    for member in sorted(documents, key=_is_main, reverse=True):
        owners.setdefault(_stem(member), member)
    for member in documents:
        place, stem = str(member.path), _stem(member)
        if (owner := owners[stem]) is not member and (
            owner.path == member.path or not _is_main(member)
        ):
            context.leave_out(place, f"{owner.path.name} has the same name")
            continue
        try:
            fields = _fields(member, keys.pop(stem, None) or keys.pop(member.path, None), context)
        except InvalidInputError as error:
            if _is_main(member):
                yield Row(place, {}, str(error))
            else:
                context.leave_out(place, str(error))
        else:
            yield Row(place, {"id": "/".join(stem.parts[shared:]), **fields})
    unread = {member.path.with_suffix("") for member in left}
    for stem, key in keys.items():
        if stem in unread:
            context.leave_out(str(key.path), "its document was left out")
        else:
            yield Row(str(key.path), {}, "there is no document of the same name beside it")


def _fields(document: Member, key: Member | None, context: ReadContext) -> dict[str, object]:
    def read(member: Member) -> tuple[str, str]:
        with member.open() as file:
            encoding = context.options.encoding
            return read_content(file, member.path.name, context.most_characters, encoding)

    title, text = read(document)
    tags = read(key)[1].splitlines() if key else []
    return {"title": title, "text": text, "keyphrases": tag_list(tags, bool)}


def _stem(member: Member) -> PurePosixPath:
    return member.path.with_suffix("") if member.path.suffix.lower() in SUFFIXES else member.path


def _is_main(member: Member) -> bool:
    return member.path.suffix.lower() in _MAIN_SUFFIXES
