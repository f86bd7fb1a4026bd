"""Checking a campaign from end to end."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.campaign.codec import kind_of
from tracker.campaign.ledger import Ledger, Progress
from tracker.errors import FileProblem
from tracker.store import audit, truth
from tracker.store.file import TooNew
from tracker.store.truth import FIRST, Revision


class Findings(Struct):
    rulings: int = 0
    events: int = 0
    file: list[str] = []  # what is wrong with the database itself
    damaged: list[int] = []  # rulings
    rebuilt: bool = False  # the projections differed from a full fold

    @property
    def sound(self) -> bool:
        return not (self.file or self.damaged)


def is_whole(ledger: Ledger, row: Revision, decode: bool) -> bool:
    try:
        if decode:
            return kind_of(type(ledger.codec.ruling(row).action)) == (row.kind, row.version)
        return row.digest() == row.checksum
    except TooNew:
        raise
    except FileProblem:
        return False


def every_revision(ledger: Ledger, newest: int, progress: Progress) -> Iterator[Revision]:
    after, done = FIRST, 0
    while True:
        with ledger.file.transaction():
            page = audit.revisions_page(ledger.db, after, newest)
        if not page:
            return
        yield from page
        after = page[-1].place
        progress((done := done + len(page)) / newest)


def examine(ledger: Ledger, progress: Progress, decode: bool = True) -> Findings:
    """Every revision against its checksum, and every row against those that it refers to."""
    with ledger.file.transaction():
        head = truth.head(ledger.db)
        damaged = audit.incomplete_rulings(ledger.db)
    found = Findings()
    for row in every_revision(ledger, head.revision, progress):
        found.rulings += row.replaces is None
        found.events += len(row.events)
        if not is_whole(ledger, row, decode):
            damaged.add(row.number)
    found.damaged = sorted(damaged)
    return found


def inspect(ledger: Ledger, progress: Progress, decode: bool = True) -> Findings:
    """The database and its rulings. Nothing is changed."""
    with ledger.file.transaction():
        faults = audit.file_faults(ledger.db)
    try:
        found = examine(ledger, progress, decode)
    except FileProblem as problem:
        if not faults:
            raise
        found = Findings(file=[problem.message])
    found.file += faults
    return found


def verify(ledger: Ledger, progress: Progress) -> Findings:
    found = inspect(ledger, progress)
    if found.sound:
        found.rebuilt = ledger.mend()
    return found
