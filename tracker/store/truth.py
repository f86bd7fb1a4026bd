"""Appending to the append-only tables, and reading them back."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import takewhile
from sqlite3 import Connection

from msgspec import Struct

FIRST, LAST = "", "~"  # places before and after every ruling
PAGE = 500
EVENTS_AT_ONCE = 2000

STANDS = "NOT IN (SELECT replaces FROM revisions WHERE replaces IS NOT NULL)"
REVISIONS = """
    SELECT number, place, logged_at, id, seq, replaces, standing, secret,
           kind, version, action, record, checksum
    FROM rulings JOIN revisions"""


class Revision(Struct):
    """A ruling's row, joined with one of its revisions and the text of that revision's events."""

    number: int
    place: str
    logged_at: str
    id: int
    seq: int
    replaces: int | None
    standing: str
    secret: int
    kind: str
    version: int
    action: str
    record: str
    checksum: int = 0
    events: list[str] = []

    def digest(self) -> int:
        heading = f"{self.number} {self.place} {self.seq} {self.replaces} {self.standing} {self.secret}"
        return zlib.crc32("\n".join(map(str, (heading, self.action, self.record, *self.events))).encode())


class Correction(Struct, frozen=True):
    seq: int
    kind: str
    ruling: int
    keep: bool
    raised_by: int | None
    reason: str
    made_at: str


class Head(Struct):
    """The newest of each count."""

    seq: int
    ruling: int
    revision: int


def place_for(number: int, before: str | None = None) -> str:
    """A key that sorts last, or else just before that place: "." sorts ahead of "~"."""
    return f"{number:08}~" if before is None else f"{before[:-1]}.{number:08}~"


def just_before(place: str) -> str:
    """A bound that sorts after every earlier ruling, and before this one."""
    return place[:-1] + "}"


def root_number(place: str) -> int:
    """Roughly how far into the story a place is."""
    return int(place[:8])


def number_at(place: str) -> int:
    return int(place[:-1].rpartition(".")[2] or 1)


def head(db: Connection) -> Head:
    seq, corrected, ruling, revision = db.execute(
        """SELECT (SELECT seq FROM revisions ORDER BY id DESC LIMIT 1), (SELECT max(seq) FROM corrections),
                  (SELECT max(number) FROM rulings), (SELECT max(id) FROM revisions)"""
    ).fetchone()
    return Head(max(seq or 0, corrected or 0), ruling or 0, revision or 0)


def append_revision(db: Connection, row: Revision, kinds: Sequence[tuple[str, int]]) -> None:
    """`kinds` has the kind and version of each event. A first revision brings its ruling with it."""
    if row.replaces is None:
        db.execute("INSERT INTO rulings VALUES (?, ?, ?)", (row.number, row.place, row.logged_at))
    identity = row.id, row.number, row.seq, row.replaces, row.standing, row.secret, row.kind, row.version
    db.execute(
        "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*identity, row.action, row.record, row.digest()),
    )
    db.executemany(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
        [(row.place, row.id, ordinal, *kinds[ordinal], data) for ordinal, data in enumerate(row.events)],
    )


def append_correction(db: Connection, row: Correction) -> None:
    db.execute(
        "INSERT INTO corrections VALUES (?, ?, ?, ?, ?, ?, ?)",
        (row.seq, row.kind, row.ruling, row.keep, row.raised_by, row.reason, row.made_at),
    )


def standing_events(db: Connection, after: str, through: str) -> Iterator[list[str]]:
    """The text of the events that stand, in the story's order, a batch at a time."""
    rows = db.execute(
        f"SELECT data FROM events WHERE place > ? AND place <= ? AND revision {STANDS}"
        " ORDER BY place, revision, ordinal",
        (after, through),
    )
    while batch := rows.fetchmany(EVENTS_AT_ONCE):
        yield [data for (data,) in batch]


def with_events(db: Connection, revisions: list[Revision]) -> list[Revision]:
    """Fill in the events of revisions that are in the story's order."""
    by_id = {row.id: row for row in revisions}
    if revisions:
        for id, data in db.execute(
            "SELECT revision, data FROM events WHERE place BETWEEN ? AND ? ORDER BY place, revision, ordinal",
            (revisions[0].place, revisions[-1].place),
        ):
            if id in by_id:
                by_id[id].events.append(data)
    return revisions


def story_page(db: Connection, after: str, through: str, horizon: int, most: int = PAGE) -> list[Revision]:
    """The next rulings in the story, each as it stood when `horizon` was the newest revision."""
    rows = db.execute(
        f"""{REVISIONS} ON id = (SELECT max(id) FROM revisions WHERE ruling = number AND id <= ?)
            WHERE place > ? AND place <= ? ORDER BY place LIMIT {most}""",
        (horizon, after, through),
    )
    return with_events(db, [Revision(*row) for row in rows])


def revisions_of(db: Connection, number: int) -> list[Revision]:
    rows = db.execute(f"{REVISIONS} ON ruling = number WHERE number = ? ORDER BY id", (number,))
    return with_events(db, [Revision(*row) for row in rows])


def newest_of_kind(db: Connection, kind: str) -> list[Revision]:
    """The newest revision, without its events, of each ruling of one kind of action."""
    rows = db.execute(
        f"{REVISIONS} ON ruling = number WHERE kind = ? AND id {STANDS} ORDER BY place", (kind,)
    )
    return [Revision(*row) for row in rows]


def displaced_by(db: Connection, first: int, seq: int) -> dict[int, int]:
    """For each ruling that one correction revised, starting with revision `first`: the revision before."""
    rows = db.execute("SELECT ruling, replaces, seq FROM revisions WHERE id >= ? ORDER BY id", (first,))
    return {ruling: replaces for ruling, replaces, _ in takewhile(lambda row: row[2] == seq, rows)}


def newest_standing(db: Connection) -> int:
    number: int = db.execute(
        f"""SELECT ruling FROM revisions WHERE standing IN ('played', 'kept') AND id {STANDS}
            ORDER BY ruling DESC LIMIT 1"""
    ).fetchone()[0]
    return number


def last_undone(db: Connection) -> int | None:
    row = db.execute(
        """SELECT ruling FROM corrections WHERE kind = 'undo' AND 'undone' =
           (SELECT standing FROM revisions WHERE ruling = corrections.ruling ORDER BY id DESC LIMIT 1)
           ORDER BY seq DESC LIMIT 1"""
    ).fetchone()
    return row[0] if row else None


def place_before(db: Connection, place: str) -> str:
    return db.execute("SELECT max(place) FROM rulings WHERE place < ?", (place,)).fetchone()[0] or FIRST


def place_back(db: Connection, through: str, count: int) -> str:
    """The place that has that many rulings after it, up to `through`."""
    query = "SELECT place FROM rulings WHERE place <= ? ORDER BY place DESC LIMIT 1 OFFSET ?"
    row = db.execute(query, (through, count)).fetchone()
    return row[0] if row else FIRST


def corrected_since(db: Connection, seq: int) -> bool:
    return db.execute("SELECT 1 FROM corrections WHERE seq > ?", (seq,)).fetchone() is not None


def corrections_where(db: Connection, condition: str, *values: object) -> list[Correction]:
    rows = db.execute(f"SELECT * FROM corrections AS this WHERE {condition} ORDER BY seq", values)
    return [Correction(seq, kind, ruling, bool(keep), *rest) for seq, kind, ruling, keep, *rest in rows]


def corrections_of(db: Connection, number: int) -> list[Correction]:
    return corrections_where(db, "ruling = ?", number)


def correction_at(db: Connection, seq: int) -> Correction:
    return corrections_where(db, "seq = ?", seq)[0]


def rewritten_since(db: Connection, seq: int) -> bool:
    return bool(
        corrections_where(db, "seq > ? AND kind IN ('undo', 'redo', 'amend', 'annotate', 'insert')", seq)
    )


def disputes_between(db: Connection, after: str, through: str) -> list[Correction]:
    """All that was done about the contested rulings in that stretch of the story."""
    return corrections_where(
        db,
        """ruling IN (SELECT ruling FROM corrections JOIN rulings ON number = ruling
                      WHERE kind = 'contest' AND +place > ? AND +place <= ?)""",
        after,
        through,
    )


def open_contests(db: Connection) -> list[Correction]:
    """Upholding, undoing or amending a ruling closes every objection to it."""
    return corrections_where(
        db,
        """kind = 'contest' AND NOT EXISTS (SELECT 1 FROM corrections WHERE ruling = this.ruling
           AND seq > this.seq AND +kind IN ('uphold', 'undo', 'amend'))""",
    )
