"""The queries that look for damage."""

from sqlite3 import Connection

from tracker.store.archive import TABLES
from tracker.store.derived import Projections
from tracker.store.truth import PAGE, REVISIONS, Revision, with_events

MOST_FAULTS = 5
DERIVED = [*Projections.__struct_fields__, "checkpoints", "requests"]


def file_faults(db: Connection) -> list[str]:
    faults = [fault for (fault,) in db.execute(f"PRAGMA integrity_check({MOST_FAULTS})") if fault != "ok"]
    names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    faults += [f"the {table} table is missing" for table in DERIVED if table not in names]
    unguarded = [table for table in TABLES if {f"{table}_no_update", f"{table}_no_delete"} - names]
    return faults + [f"the {table} table has lost its guard against changes" for table in unguarded]


def revisions_page(db: Connection, after: str, newest: int) -> list[Revision]:
    """Every revision, up to the newest given, of the next rulings in the story."""
    # Spoilt text should only fail its checksum.
    db.text_factory = lambda text: text.decode(errors="replace")
    try:
        return read_page(db, after, newest)
    finally:
        db.text_factory = str


def read_page(db: Connection, after: str, newest: int) -> list[Revision]:
    rows = db.execute(
        f"""{REVISIONS} ON ruling = number
            WHERE +id <= :newest AND number IN (SELECT number FROM rulings WHERE place > :after
                AND EXISTS (SELECT 1 FROM revisions WHERE ruling = number AND id <= :newest)
                ORDER BY place LIMIT {PAGE})
            ORDER BY place, id""",
        {"after": after, "newest": newest},
    )
    return with_events(db, [Revision(*row) for row in rows])


def incomplete_rulings(db: Connection) -> set[int]:
    """Those with a row missing: no revision, no ruling, a broken line of revisions, or stray events."""
    rows = db.execute(
        f"""SELECT number FROM rulings WHERE number NOT IN (SELECT ruling FROM revisions)
            UNION SELECT ruling FROM revisions WHERE ruling NOT IN (SELECT number FROM rulings)
            UNION SELECT ruling FROM revisions WHERE replaces NOT IN (SELECT id FROM revisions)
            UNION SELECT {TABLES["events"][2]} FROM events WHERE NOT EXISTS (
                SELECT 1 FROM revisions JOIN rulings ON number = ruling
                WHERE id = events.revision AND rulings.place = events.place)
            UNION SELECT ruling FROM corrections WHERE ruling NOT IN (SELECT number FROM rulings)"""
    )
    return {number for (number,) in rows}
