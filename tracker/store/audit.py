"""Reading every row of the history, to find exactly what is damaged or missing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import methodcaller

from msgspec import Struct, json

from tracker.store import sql
from tracker.store.archive import pages
from tracker.store.checksums import checksum_of, is_sealed
from tracker.store.file import CampaignFile
from tracker.store.history import Head, History, Revision
from tracker.store.places import FIRST, LAST, place_at_end

HISTORY = ("origin", "revisions", "events", "corrections")
REVISING = ("undo", "redo", "amend", "annotate", "reveal")


class Gaps(Struct, frozen=True, omit_defaults=True):
    """Rulings, revisions and seqs are each counted from 1, so what is absent shows."""

    rulings: list[int] = []
    revisions: int = 0
    seqs: int = 0


class Audit(Struct):
    head: Head
    rulings: int = 0
    events: int = 0
    rows: int = 1
    gaps: Gaps = Gaps()
    lost: set[int] = set()  # rulings whose result is gone
    wordless: set[int] = set()  # those whose result is sound, but not its action, dice or note
    pastless: set[int] = set()  # those with an earlier revision gone
    reasonless: set[int] = set()  # those with a correction whose reason is gone
    lost_revisions: int = 0  # beyond any that are known to be those rulings'
    lost_corrections: int = 0
    stray_events: int = 0

    @property
    def damaged(self) -> list[int]:
        return sorted(self.lost | self.wordless | self.pastless | self.reasonless)


def file_faults(file: CampaignFile) -> list[str]:
    with file.transaction():
        faults, names = file.faults(), set(sql.schema_names(file.db))
    faults += [f"{name} is missing from its schema" for name in sql.SCHEMA_NAMES if name not in names]
    unguarded = [table for table in HISTORY if {f"{table}_no_update", f"{table}_no_delete"} - names]
    return faults + [f"the {table} table has lost its guard against changes" for table in unguarded]


@contextmanager
def leniently(file: CampaignFile) -> Iterator[None]:
    """Spoilt text should only fail its checksum."""
    file.db.text_factory = methodcaller("decode", errors="replace")
    try:
        yield
    finally:
        file.db.text_factory = str


def lines_of(file: CampaignFile, head: Head, strays: list[tuple[str, int]]) -> Iterator[list[Revision]]:
    """The revisions at each place in the story."""
    history, after = History(file), FIRST
    while after != LAST:
        with file.transaction(), leniently(file):
            page = history.page(after, LAST)
        after = page.end
        strays += [(place, id) for place, id in page.strays if not isinstance(id, int) or id <= head.revision]
        revisions = [each for each in page.revisions if each.row.id <= head.revision]
        yield from (list(line) for _, line in groupby(revisions, lambda each: each.row.place))


def usable(line: list[Revision]) -> list[Revision]:
    """The newest of a ruling's revisions, back as far as they are sound and unbroken."""
    kept: list[Revision] = []
    for each in reversed(line):
        if not (is_sealed(each.row) and each.can_be_folded) or (
            kept and kept[-1].row.replaces != each.row.id
        ):
            break
        kept.append(each)
    while kept and kept[-1].row.replaces and kept[-1].row.standing not in ("played", "kept"):
        kept.pop()  # a ruling begins by standing
    return kept[::-1]


class Auditor:
    def __init__(self, file: CampaignFile, head: Head) -> None:
        self.file, self.found = file, Audit(head)
        self.ids, self.seqs = set[int](), set[int]()
        self.newest: dict[int, tuple[str, int, int]] = {}  # each ruling's place, last revision and its seq

    def line(self, line: list[Revision]) -> None:
        found, sound = self.found, [each.row for each in line if is_sealed(each.row)]
        found.events += sum(len(each.events) for each in line)
        found.rows += len(line)
        self.ids.update(row.id for row in sound)
        if not sound:  # a first revision shows as a number that is absent
            found.lost.update(
                each.row.ruling for each in line if each.row.replaces and type(each.row.ruling) is int
            )
            return
        first, kept = sound[0], usable(line)
        self.newest[first.ruling] = first.place, sound[-1].id, sound[-1].seq
        if first.replaces is None and first.place == place_at_end(first.ruling):
            self.seqs.add(first.seq)
        if not kept:
            found.lost.add(first.ruling)
        elif len(kept) < len(line) or kept[0].row.replaces:
            found.pastless.add(first.ruling)
        if not all(each.has_its_words and each.has_its_events for each in kept):
            found.wordless.add(first.ruling)

    def correction(self, row: sql.CorrectionRow) -> None:
        if row.seq > self.found.head.seq or not is_sealed(row):
            return
        self.found.rows += 1
        self.seqs.add(row.seq)
        if checksum_of(row.reason) != row.reason_checksum:
            self.found.reasonless.add(row.ruling)
        if row.kind in REVISING and row.seq > self.newest.get(row.ruling, ("", 0, 0))[2]:
            self.found.lost.add(row.ruling)

    def conclude(self, strays: list[tuple[str, int]], known: Gaps) -> Audit:
        found, head = self.found, self.found.head
        absent = [number for number in range(1, head.ruling + 1) if number not in self.newest]
        found.gaps = Gaps(absent, head.revision - len(self.ids), head.seq - len(self.seqs))
        new = set(absent) - set(known.rulings)
        unclaimed = {place: id for place, id in strays if id not in self.ids}
        found.lost |= new | {
            number
            for number, (place, id, _) in self.newest.items()
            if isinstance(stray := unclaimed.get(place), int) and id < stray
        }
        found.lost &= set(range(1, head.ruling + 1))
        for lesser in found.wordless, found.pastless, found.reasonless:
            lesser -= found.lost
        found.rulings, found.rows = len(self.newest), found.rows + found.events
        explained = len(found.lost) + len(found.pastless)
        found.lost_revisions = max(found.gaps.revisions - known.revisions - explained, 0)
        found.lost_corrections = max(found.gaps.seqs - known.seqs - len(new), 0)
        return found


def audit(
    file: CampaignFile,
    known: str,
    progress: Callable[[float], None],
    visit: Callable[[list[Revision]], object] | None = None,
    head: Head | None = None,
) -> Audit:
    """`known` are the gaps that the file's origin has. `visit` is given each ruling's revisions first."""
    with file.transaction():
        head, events = head or History(file).head(), next(sql.count_events(file.db))
    auditor, strays = Auditor(file, head), list[tuple[str, int]]()
    for nth, line in enumerate(lines_of(file, head, strays)):
        if visit:
            visit(line)
        auditor.line(line)
        if nth % 500 == 0:
            progress(nth / max(head.ruling, 1))
    with leniently(file):
        for page in pages(file, sql.corrections_after, lambda row: (row.seq,), 0):
            for row in page:
                auditor.correction(row)
    found = auditor.conclude(strays, json.decode(known, type=Gaps))
    found.stray_events = 0 if found.damaged else max(events - found.events, 0)
    return found
