"""Opening a campaign file, and its transactions."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from tracker.errors import FileProblem

APPLICATION_ID = 0x436C6D62  # "Clmb"
SCHEMA_REVISION = "0001"
BUSY_SECONDS = 30

READ_ONLY = "{} is read-only, or its folder is.", "Make both writable, or copy the file to somewhere that is."
PROBLEMS = {
    sqlite3.SQLITE_NOTADB: (
        "{} is not a campaign file.",
        "Name the right file with --db. If this one was a campaign, go back to a backup.",
    ),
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
    if primary_code not in PROBLEMS:
        return Damaged(path, error)
    message, hint = PROBLEMS[primary_code]
    return FileProblem(message.format(path, error), hint)


class CampaignFile:
    """A rollback journal, not WAL: GMs back up by copying the file, and a copy must hold every ruling."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.committed = False
        if not os.path.isfile(path):
            cause = f"{path} is a folder" if os.path.isdir(path) else f"There is no campaign at {path}"
            raise NoCampaign(f"{cause}.", "Name the campaign's file.")
        try:
            # An absolute path can't be mistaken for ":memory:" or a "file:" URI.
            self.db = sqlite3.connect(os.path.abspath(path), timeout=BUSY_SECONDS, isolation_level=None)
        except sqlite3.Error as error:
            raise problem_with(self.path, error) from error
        try:
            self.ruleset, self.seed = self.identify()
        except BaseException:
            self.close()
            raise

    def identify(self) -> tuple[str, str]:
        try:
            self.db.execute("PRAGMA synchronous = EXTRA")  # FULL, and the journal's removal is synced too
            self.db.execute("PRAGMA recursive_triggers = ON")  # or REPLACE would slip past the triggers
        except sqlite3.Error as error:
            raise problem_with(self.path, error) from error
        with self.transaction():
            if self.db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                message, hint = PROBLEMS[sqlite3.SQLITE_NOTADB]
                raise FileProblem(message.format(self.path), hint)
            revision = self.db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
        if revision != SCHEMA_REVISION:
            from tracker.store.schema import upgrade  # Alembic and SQLModel are slow to load

            upgrade(self, revision)
        with self.transaction():
            origin: tuple[str, str] | None = self.db.execute("SELECT ruleset, seed FROM origin").fetchone()
        if origin is None:
            raise self.damaged("it doesn't name its game")
        return origin

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All or nothing. One that begins inside another is part of it."""
        if self.db.in_transaction:
            yield
            return
        try:
            self.committed &= not write
            self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.committed |= write
                self.db.commit()
            finally:
                self.db.rollback()
        except sqlite3.Error as error:
            raise problem_with(self.path, error) from error

    def back_up(self, path: str, progress: Callable[[float], None]) -> None:
        """Writers wait while it copies, so the copy is of one moment."""
        from tracker.files import new_file

        with new_file(path) as draft, self.transaction(), closing(sqlite3.connect(draft)) as copy:
            self.db.execute("SELECT * FROM alembic_version").fetchall()  # takes the read lock
            try:
                self.db.backup(copy, pages=4096, progress=lambda _, left, pages: progress(1 - left / pages))
            except sqlite3.Error as error:
                raise problem_with(path, error) from error

    def damaged(self, how: str) -> FileProblem:
        return Damaged(self.path, how)

    def too_new(self, what: str) -> FileProblem:
        return TooNew(
            f"{self.path} is from a newer release of the tracker: this one doesn't know {what}.",
            "Upgrade the tracker. The file has not been touched.",
        )


class NoCampaign(FileProblem):
    """There is no file at that path."""


class Damaged(FileProblem):
    def __init__(self, path: str, how: object) -> None:
        super().__init__(
            f"{path} is damaged: {how}.",
            "Keep the file. Go back to a backup, or save what can be read, to import:"
            " tracker export --skip-damaged -o rescued.jsonl",
        )


class TooNew(FileProblem):
    """A later release wrote something that this one doesn't know."""
