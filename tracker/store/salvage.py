"""Copying every row that SQLite can still reach out of a damaged file, into a scratch one."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Table, bindparam, column, insert, literal_column, select, table
from sqlalchemy.dialects import sqlite

from tracker.store import derived, sql
from tracker.store.audit import HISTORY, leniently
from tracker.store.checksums import is_sealed
from tracker.store.file import (
    APPLICATION_ID,
    SCHEMA_REVISION,
    CampaignFile,
    DamagedFile,
    NotACampaign,
    connect,
)
from tracker.store.history import Head
from tracker.store.schema import Loader, loading

LONGEST_GAP = 20_000  # keys that are tried beyond the last that could be read
UNFIT = (sqlite3.IntegrityError, msgspec.ValidationError, OverflowError)

MASTER = table("sqlite_master", *map(column, ("type", "name", "tbl_name", "rootpage", "sql")))

Row = tuple[Any, ...]


class Salvage(Struct):
    copy: CampaignFile
    head: Head | None  # as the stored state has it
    game: str | None
    to_the_end: bool  # whether the revisions and the corrections could be scanned to their ends
    guessed: bool  # where its tables are


class Wreck:
    """A scan stops at the first bad page, so what it misses is then looked up by key."""

    def __init__(self, file: CampaignFile, loader: Loader) -> None:
        self.db, self.loader = file.db, loader
        self.broken: set[str] = set()

    def query(self, source: Table, by_key: bool = False) -> str:
        statement: Any = select(literal_column("*")).select_from(source)
        for key in source.primary_key if by_key else ():
            statement = statement.where(key == bindparam(key.name))
        return str(statement.compile(dialect=sqlite.dialect()))

    def keep(self, name: str, row: Row) -> dict[str, Any]:
        cells = [cell.decode(errors="replace") if type(cell) is bytes else cell for cell in row]
        named = dict(zip(self.loader.shapes[name].__struct_fields__, cells, strict=False))
        with suppress(*UNFIT):
            self.loader.add(name, [named])
        return named

    def scan(self, name: str) -> Iterator[dict[str, Any]]:
        try:
            for row in self.db.execute(self.query(self.loader.tables[name])):
                yield self.keep(name, row)
        except (sqlite3.Error, UnicodeDecodeError):
            self.broken.add(name)

    def look_up(self, name: str, query: str, *key: object) -> dict[str, Any] | None:
        with suppress(sqlite3.Error, UnicodeDecodeError):
            for row in self.db.execute(query, key).fetchall():
                return self.keep(name, row)
        return None

    def numbered(self, name: str, at_least: int = 0) -> Iterator[dict[str, Any]]:
        """The rows of a table whose key is a count."""
        (key,), seen = self.loader.tables[name].primary_key, set[object]()
        for row in self.scan(name):
            seen.add(row.get(key.name))
            yield row
        query, number, last = self.query(self.loader.tables[name], by_key=True), 0, at_least
        while name in self.broken and (number := number + 1) <= last + LONGEST_GAP:
            if number in seen:
                last = max(last, number)
            elif found := self.look_up(name, query, number):
                last = max(last, number)
                yield found

    def copy(self) -> None:
        tables = self.loader.tables
        list(self.scan("origin"))
        # Format 0001 kept a ruling's place apart from its revisions.
        places = (
            {row["number"]: row["place"] for row in self.numbered("rulings")} if "rulings" in tables else {}
        )
        revisions = [
            (row.get("place") or places.get(row.get("ruling")), row.get("id"))
            for row in self.numbered("revisions")
        ]
        for _ in self.scan("events"):
            pass
        query = self.query(tables["events"], by_key=True)
        for place, id in revisions if "events" in self.broken else ():
            ordinal = 0
            while self.look_up("events", query, place, id, ordinal):
                ordinal += 1
        for _ in self.numbered("corrections", at_least=len(revisions)):
            pass


def has_table(file: CampaignFile, name: str) -> bool:
    with suppress(sqlite3.Error, UnicodeDecodeError):
        return bool(file.db.execute(f"PRAGMA table_info({name})").fetchall())
    return False


def format_of(file: CampaignFile) -> str | None:
    """None if its list of tables is spoilt."""
    with suppress(DamagedFile, NotACampaign):
        if (revision := file.format()).isdecimal() and revision > SCHEMA_REVISION:
            raise file.too_new("its format")
    if all(has_table(file, name) for name in HISTORY):
        return "0001" if has_table(file, "rulings") else SCHEMA_REVISION
    return None


def first_page(revision: str) -> bytes:
    """A page that lists the history's tables, and the stored state's, where that format has them."""
    with (
        closing(CampaignFile("", connect(""))) as usual,
        closing(sqlite3.connect(":memory:", isolation_level=None)) as short,
    ):
        with loading(usual, revision, onward=False) as loader:
            wanted = {*loader.history, "campaign"}
        listing = [
            row
            for row in usual.db.execute(str(select(literal_column("*")).select_from(MASTER)))
            if row[1] in wanted
        ]
        short.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        short.execute("PRAGMA writable_schema = ON")
        short.executemany(str(insert(MASTER).compile(dialect=sqlite.dialect())), listing)
        page = short.serialize()
    return page[:28] + bytes(4) + page[32:]  # with no count of pages, SQLite goes by the file's size


@contextmanager
def with_a_schema(file: CampaignFile) -> Iterator[tuple[CampaignFile, str]]:
    """The file and its format. If it has lost its list of tables, a copy with a new one."""
    if known := format_of(file):
        yield file, known
        return
    with tempfile.TemporaryDirectory() as folder:
        path = shutil.copyfile(file.path, os.path.join(folder, "wreck.db"))
        for revision in SCHEMA_REVISION, "0001":
            with open(path, "r+b") as patched:
                patched.write(first_page(revision))
            with forced_open(path) as guess, suppress(sqlite3.Error):
                if revision == "0001" or any(map(is_sealed, sql.revisions_after(guess.db, 0, 10))):
                    break
        with forced_open(path) as guess:
            guess.path, guess.stands_in = file.path, True
            yield guess, revision


@contextmanager
def forced_open(path: str) -> Iterator[CampaignFile]:
    with closing(CampaignFile(path)) as file, leniently(file):
        # This is SQLite's way to read past a spoilt schema, or a file that is shorter than its header says.
        file.db.execute("PRAGMA writable_schema = ON")
        yield file


@contextmanager
def salvaged(damaged: CampaignFile) -> Iterator[Salvage]:
    """The copy is in today's format, and its rows are as they were: damaged ones too."""
    stamp = None
    with with_a_schema(damaged) as (file, revision), closing(CampaignFile(file.path, connect(""))) as copy:
        with file.transaction(), loading(copy, revision) as loader:
            (wreck := Wreck(file, loader)).copy()
            with suppress(sqlite3.Error, UnicodeDecodeError):
                stamp = derived.stamp(file.db)
            file.db.rollback()  # a commit would repeat the last error
        to_the_end = not wreck.broken & {"rulings", "revisions", "corrections"}
        yield Salvage(
            copy,
            derived.head_in(stamp) if stamp else None,
            stamp.ruleset if stamp else None,
            to_the_end,
            file.stands_in,
        )


def hold(file: CampaignFile) -> None:
    """Keep everyone else out until it is closed."""
    with file.errors():
        file.db.execute("PRAGMA locking_mode = EXCLUSIVE")
        file.db.execute("BEGIN EXCLUSIVE")
        file.db.rollback()


def rewrite(file: CampaignFile, copy: CampaignFile) -> str:
    """Put the copy's pages in place of the file's, in one transaction. Returns where the old are kept."""
    kept = file.keep_copy("damaged")
    with file.errors():
        copy.db.backup(file.db)
    return kept
