"""The truth tables as JSON Lines: a header with the count of rows, and then each row verbatim.

Every line ends with a `check`, a CRC-32 that runs on from the line before. So a line that is changed,
dropped, repeated or moved is caught at that line.
"""

import zlib
from collections.abc import Callable, Collection, Iterator
from sqlite3 import Connection, IntegrityError
from typing import Any, BinaryIO

import msgspec

from tracker.errors import FileProblem
from tracker.store.file import SCHEMA_REVISION, CampaignFile
from tracker.store.truth import Head

FORMAT = "climb-tracker archive"
VERSION = 1
LONGEST_LINE = 64 * 2**20
PAGE = 2000

# Each table's key; the rows that there were at some head; and the ruling that a row is about.
TABLES = {
    "origin": ("id", "1", "0"),
    "rulings": ("number", "number <= :ruling", "number"),
    "revisions": ("id", "id <= :revision", "ruling"),
    "events": ("place, revision, ordinal", "revision <= :revision", "CAST(substr(place, -9, 8) AS INTEGER)"),
    "corrections": ("seq", "seq <= :seq", "ruling"),
}

Line = dict[str, Any]


def sealed(line: Line, check: int) -> tuple[bytes, int]:
    text = msgspec.json.encode(line, order="sorted")
    check = zlib.crc32(text, check)
    return b'%s,"check":%d}\n' % (text[:-1], check), check


def wanted(table: str, skipped: Collection[int]) -> str:
    _, bound, ruling = TABLES[table]
    return f"{bound} AND {ruling} NOT IN ({', '.join(map(str, skipped))})" if skipped else bound


def rows_of(file: CampaignFile, table: str, head: Head, skipped: Collection[int]) -> Iterator[list[Line]]:
    """A page at a time. Rows are only ever added, so the head alone keeps the pages consistent."""
    keys = TABLES[table][0]
    values, onward = msgspec.structs.asdict(head), ""
    while True:
        with file.transaction():
            query = (
                f"SELECT * FROM {table} WHERE {wanted(table, skipped)}{onward} ORDER BY {keys} LIMIT {PAGE}"
            )
            cursor = file.db.execute(query, values)
            columns = [column[0] for column in cursor.description]
            page = [dict(zip(columns, row, strict=True)) for row in cursor]
        if not page:
            return
        yield page
        values |= {f"last_{key}": page[-1][key] for key in keys.split(", ")}
        onward = f" AND ({keys}) > ({', '.join(f':last_{key}' for key in keys.split(', '))})"


def export(
    file: CampaignFile, head: Head, skipped: Collection[int], progress: Callable[[float], None]
) -> Iterator[bytes]:
    with file.transaction():
        queries = [f"SELECT count(*) FROM {table} WHERE {wanted(table, skipped)}" for table in TABLES]
        count = sum(file.db.execute(query, msgspec.structs.asdict(head)).fetchone()[0] for query in queries)
    header, check = sealed(
        {"format": FORMAT, "version": VERSION, "schema": SCHEMA_REVISION, "rows": count}, 0
    )
    yield header
    written = 0
    for table in TABLES:
        for page in rows_of(file, table, head, skipped):
            lines = []
            for row in page:
                line, check = sealed({"table": table, "row": row}, check)
                lines.append(line)
            yield b"".join(lines)
            progress((written := written + len(page)) / count)


def refused(number: int, cause: str) -> FileProblem:
    return FileProblem(
        f"Line {number}: {cause}.", "Use the archive exactly as it was exported, or export it again."
    )


class Reader:
    def __init__(self, source: BinaryIO) -> None:
        self.source, self.number, self.check = source, 0, 0
        header = self.next_line()
        if (
            header is None
            or not isinstance(header.get("rows"), int)
            or not isinstance(header.get("schema"), str)
        ):
            raise self.foreign()
        self.schema: str = header["schema"]
        self.count: int = header["rows"]

    def foreign(self) -> FileProblem:
        return FileProblem(
            "Line 1: this is not an archive of the tracker's.",
            "Name the file that tracker export -o wrote. A campaign or its backup opens with --db;"
            " for a party, use: tracker character import FILE",
        )

    def next_line(self) -> Line | None:
        text = b""
        while not text.strip():
            if not (text := self.source.readline(LONGEST_LINE)):
                return None
            self.number += 1
        try:
            line = msgspec.json.decode(text.decode("utf-8-sig"), type=Line)
        except (ValueError, RecursionError):
            raise (
                refused(self.number, "it is cut off, or is not JSON") if self.check else self.foreign()
            ) from None
        if not self.check:
            if line.get("format") != FORMAT:
                raise self.foreign()
            if line.get("version") != VERSION:
                raise FileProblem("Line 1: the archive is from a newer release.", "Upgrade the tracker.")
        claimed = line.pop("check", None)
        self.check = sealed(line, self.check)[1]
        if claimed != self.check:
            raise refused(self.number, "it has been changed, or a line before it is missing")
        return line

    def load(self, db: Connection, progress: Callable[[float], None]) -> None:
        """Into empty tables of the archive's own schema."""
        shapes = {table: shape_of(db, table) for table in TABLES}
        for loaded in range(self.count):
            if (line := self.next_line()) is None:
                raise refused(
                    self.number + 1, f"the archive is cut off, after {loaded:,} of its {self.count:,} rows"
                )
            try:
                shape = shapes[line["table"]]
                row = msgspec.structs.astuple(msgspec.convert(line["row"], shape))
                db.execute(f"INSERT INTO {line['table']} VALUES ({', '.join('?' * len(row))})", row)
            except (LookupError, TypeError, OverflowError, IntegrityError, msgspec.ValidationError) as error:
                raise refused(self.number, f"it is not a row that a campaign can hold ({error})") from error
            if loaded % PAGE == 0:
                progress(loaded / self.count)
        if self.next_line() is not None:
            raise refused(self.number, "there is more than the header promised")


def shape_of(db: Connection, table: str) -> type[msgspec.Struct]:
    fields: list[tuple[str, Any]] = []
    for _, name, declared, required, *_ in db.execute(f"PRAGMA table_info({table})"):
        kind = int if declared == "INTEGER" else str
        fields.append((name, kind if required else kind | None))
    return msgspec.defstruct(table, fields, forbid_unknown_fields=True)
