"""The history's tables as JSON Lines: a header with the count of rows, and then each row verbatim.

Every line ends with a `check`, a CRC-32 that runs on from the line before. So a line that is changed,
dropped, repeated or moved is caught at that line.
"""

import codecs
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from sqlite3 import IntegrityError
from typing import Any, BinaryIO, TypeVar

import msgspec

from tracker.errors import FileProblem
from tracker.store import sql
from tracker.store.file import SCHEMA_REVISION, CampaignFile
from tracker.store.history import Head
from tracker.store.places import FIRST

FORMAT = "climb-tracker archive"
VERSION = 1
LONGEST_LINE = 64 * 2**20
PAGE = 2000

Line = dict[str, Any]
Row = TypeVar("Row")
LINES, CANONICAL = msgspec.json.Decoder(Line), msgspec.json.Encoder(order="sorted")


def sealed(line: Line, check: int) -> tuple[bytes, int]:
    text = CANONICAL.encode(line)
    check = zlib.crc32(text, check)
    return b'%s,"check":%d}\n' % (text[:-1], check), check


def pages(
    file: CampaignFile,
    read: Callable[..., Iterator[Row]],
    key: Callable[[Row], tuple[Any, ...]],
    *after: object,
) -> Iterator[list[Row]]:
    """No lock is held between them."""
    while True:
        with file.transaction():
            page = list(read(file.db, *after, PAGE))
        if not page:
            return
        if key(page[-1]) <= after:  # a spoilt key would lead round for ever
            raise file.damaged("its rows are out of order")
        yield page
        after = key(page[-1])


def tables(file: CampaignFile, head: Head) -> Iterator[tuple[str, list[Any]]]:
    """Rows are only ever added, so the head alone keeps the pages consistent."""
    yield "origin", [file.origin()]
    for revisions in pages(file, sql.revisions_after, lambda row: (row.id,), 0):
        yield "revisions", [row for row in revisions if row.id <= head.revision]
    for events in pages(
        file, sql.events_after, lambda row: (row.place, row.revision, row.ordinal), FIRST, 0, 0
    ):
        yield "events", [row for row in events if row.revision <= head.revision]
    for corrections in pages(file, sql.corrections_after, lambda row: (row.seq,), 0):
        yield "corrections", [row for row in corrections if row.seq <= head.seq]


def export(file: CampaignFile, head: Head, count: int, progress: Callable[[float], None]) -> Iterator[bytes]:
    """`count` is how many rows there were at that head."""
    header, check = sealed(
        {"format": FORMAT, "version": VERSION, "schema": SCHEMA_REVISION, "rows": count}, 0
    )
    yield header
    written = 0
    for table, page in tables(file, head):
        lines = []
        for row in map(msgspec.structs.asdict, page):
            row |= {column: value.decode() for column, value in row.items() if type(value) is bytes}
            line, check = sealed({"table": table, "row": row}, check)
            lines.append(line)
        yield b"".join(lines)
        progress((written := written + len(page)) / count)
    if written != count:
        raise file.damaged("some of its rows can't be reached")


def refused(number: int, cause: str) -> FileProblem:
    return FileProblem(
        f"Line {number}: {cause}.", "Use the archive exactly as it was exported, or export it again."
    )


class Reader:
    def __init__(self, source: BinaryIO) -> None:
        self.source, self.number, self.check = source, 0, 0
        header = self.parsed(self.next_text())
        if not (isinstance(header.get("rows"), int) and isinstance(header.get("schema"), str)):
            raise self.foreign()
        self.schema: str = header["schema"]
        self.count: int = header["rows"]

    def foreign(self) -> FileProblem:
        return FileProblem(
            "Line 1: this is not an archive of the tracker's.",
            "Name the file that tracker export -o wrote. A campaign or its backup opens with --db;"
            " for a party, use: tracker character import FILE",
        )

    def next_text(self) -> bytes:
        while (text := self.source.readline(LONGEST_LINE)).isspace():
            self.number += 1
        self.number += bool(text)
        return text

    def parsed(self, text: bytes) -> Line:
        if not self.check and text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, b"{\0")):
            raise FileProblem(
                "Line 1: the archive has been saved as UTF-16, as PowerShell's > does.",
                "Save it as UTF-8, or export it again with -o in place of >.",
            )
        try:
            line = LINES.decode(text.removeprefix(codecs.BOM_UTF8))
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
        self.check = zlib.crc32(CANONICAL.encode(line), self.check)
        if claimed != self.check:
            raise refused(self.number, "it has been changed, or a line before it is missing")
        return line

    def lines(self, progress: Callable[[float], None]) -> Iterator[Line]:
        for loaded in range(self.count):
            if not (text := self.next_text()):
                raise refused(
                    self.number + 1, f"the archive is cut off, after {loaded:,} of its {self.count:,} rows"
                )
            yield self.parsed(text)
            if loaded % PAGE == 0:
                progress(loaded / self.count)
        if text := self.next_text():
            self.parsed(text)
            raise refused(self.number, "there is more than the header promised")

    def load(self, add: Callable[[str, Iterable[Line]], None], progress: Callable[[float], None]) -> None:
        """Each row is stored before the next is read, so a fault is in the line that was read last."""
        try:
            for table, lines in groupby(self.lines(progress), itemgetter("table")):
                add(table, map(itemgetter("row"), lines))
        except (LookupError, TypeError, OverflowError, IntegrityError, msgspec.ValidationError) as error:
            raise refused(self.number, f"it is not a row that a campaign can hold ({error})") from error
