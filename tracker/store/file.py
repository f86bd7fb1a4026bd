"""A campaign's SQLite file: its connection, its transactions, and what can go wrong with it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from tracker.errors import FileProblem
from tracker.store import sql
from tracker.store.checksums import is_sealed
from tracker.store.sql import OriginRow

APPLICATION_ID = 0x436C6D62  # "Clmb"
SCHEMA_REVISION = "0002"
BUSY_SECONDS = 30
MOST_FAULTS = 3

READ_ONLY = "{} is read-only, or its folder is.", "Make both writable, or copy the file to somewhere that is."
PROBLEMS = {
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: (
        "Can't open {}, or its folder is read-only.",
        "Check the file's and folder's permissions.",
    ),
    sqlite3.SQLITE_FULL: ("The disk that holds {} is full.", "Free some space, then repeat the command."),
    sqlite3.SQLITE_BUSY: (
        "Another program is holding {}.",
        "Close it or let it finish, then repeat the command.",
    ),
    sqlite3.SQLITE_IOERR: ("Can't read or write {}: {}.", "Check the disk and its free space."),
}


def problem_with(path: str, error: BaseException) -> FileProblem:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if primary_code == sqlite3.SQLITE_NOTADB:
        return NotACampaign(path)
    if primary_code not in PROBLEMS:
        return DamagedFile(path, error)
    message, hint = PROBLEMS[primary_code]
    return FileProblem(message.format(path, error), hint)


def connect(path: str) -> sqlite3.Connection:
    """An empty path gives a private scratch database, which SQLite removes when it is closed."""
    try:
        # An absolute path can't be mistaken for ":memory:" or a "file:" URI.
        db = sqlite3.connect(path and os.path.abspath(path), timeout=BUSY_SECONDS, isolation_level=None)
    except sqlite3.Error as error:
        raise problem_with(path, error) from error
    db.execute("PRAGMA recursive_triggers = ON")  # or REPLACE would slip past the triggers
    db.execute("PRAGMA fullfsync = ON")  # on a Mac, a plain sync stops at the drive's cache
    return db


class CampaignFile:
    """A rollback journal, not WAL: GMs back up by copying the file, and a copy must hold every ruling."""

    def __init__(self, path: str, stand_in: sqlite3.Connection | None = None) -> None:
        """A `stand_in` is a scratch database that holds what was read from that path."""
        if not (stand_in or os.path.isfile(path)):
            cause = f"{path} is a folder" if os.path.isdir(path) else f"There is no campaign at {path}"
            raise NoCampaign(f"{cause}.", "Name the campaign's file.")
        self.path, self.db = path, stand_in or connect(path)
        self.stands_in = stand_in is not None
        self.committed = self.read_only = False

    def format(self) -> str:
        """The schema's revision. Ask this first: it refuses a file that isn't a campaign."""
        with self.errors():
            self.db.execute("PRAGMA synchronous = EXTRA")  # FULL, and the journal's removal is synced too
            if self.db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise NotACampaign(self.path)
            return str(next(sql.schema_revision(self.db)))

    def origin(self) -> OriginRow:
        with self.errors():
            origin = next(filter(is_sealed, sql.origin(self.db)), None)
        if origin is None:
            raise self.damaged("the record of its game and its dice seed doesn't match its checksum")
        return origin

    def faults(self) -> list[str]:
        """What SQLite itself finds wrong."""
        with self.errors():
            found = self.db.execute(f"PRAGMA integrity_check({MOST_FAULTS})").fetchall()
        return [
            " ".join(fault.removeprefix("*** in database main ***").split())
            for (fault,) in found
            if fault != "ok"
        ]

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote spoilt bytes
            raise problem_with(self.path, error) from error

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All or nothing. One that begins inside another is part of it."""
        with self.errors():
            if self.db.in_transaction:
                yield
                return
            if write and self.read_only:
                raise FileProblem(READ_ONLY[0].format(self.path), READ_ONLY[1])
            self.committed &= not write
            self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.committed |= write
                self.db.commit()
            finally:
                self.db.rollback()

    def back_up(self, path: str, progress: Callable[[float], None] = lambda share: None) -> None:
        """Writers wait while it copies, so the copy is of one moment."""
        from tracker.files import new_file

        with new_file(path, like=self.path) as draft, self.transaction(), closing(connect(draft)) as copy:
            self.db.execute("PRAGMA application_id").fetchall()  # takes the read lock
            try:
                self.db.backup(copy, pages=4096, progress=lambda _, left, pages: progress(1 - left / pages))
            except sqlite3.Error as error:
                raise problem_with(path, error) from error

    def keep_copy(self, why: str) -> str:
        """A backup beside it, before it is rewritten."""
        self.back_up(path := f"{self.path}.{why}-{os.urandom(2).hex()}.bak")
        return path

    def damaged(self, how: str) -> "DamagedFile":
        return DamagedFile(self.path, how)

    def spoilt(self, ruling: int) -> "DamagedFile":
        return self.damaged(f"ruling #{ruling} doesn't match its checksum")

    def too_new(self, what: str) -> FileProblem:
        return TooNew(
            f"{self.path} is from a newer release of the tracker: this one doesn't know {what}.",
            "Upgrade the tracker. The file has not been touched.",
        )


class NoCampaign(FileProblem):
    """There is no file at that path."""


class DamagedFile(FileProblem):
    def __init__(self, path: str, how: object) -> None:
        super().__init__(
            f"{path} is damaged: {how}.", "Keep the file. To mend it, or see what is lost: tracker verify"
        )
        self.how = str(how)


class NotACampaign(FileProblem):
    def __init__(self, path: str) -> None:
        super().__init__(
            f"{path} is not a campaign file.",
            "Name the right file with --db. If it was one, try: tracker export --skip-damaged",
        )


class TooNew(FileProblem):
    """A later release wrote something that this one doesn't know."""
