"""Each row of the history has a checksum, and a revision needs no other table's row to be read."""

import zlib
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any, cast

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

CARRIED_OVER = ("origin", "rulings", "revisions", "events", "corrections")
MADE_AGAIN = ("campaign", "characters", "routes", "checkpoints")


def integers(*names: str, **options: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Integer, **{"nullable": False, **options}) for name in names]


def texts(*names: str, **options: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text, nullable=False, **options) for name in names]


def create_history() -> None:
    op.create_table(
        "origin", *integers("id", primary_key=True), *texts("ruleset", "seed", "gaps"), *integers("checksum")
    )
    op.create_table(
        "revisions",
        *integers("id", primary_key=True),
        *integers("ruling", index=True),
        *texts("place", index=True),
        *texts("logged_at"),
        *integers("seq"),
        sa.Column("replaces", sa.Integer, sa.ForeignKey("revisions.id")),
        *texts("standing"),
        *integers("secret"),
        *texts("kind"),
        *integers("events_checksum", "words_checksum", "checksum"),
        *texts("action", "record"),
    )
    op.create_index("ix_revisions_kind", "revisions", ["kind", "place", "standing", "secret"])
    op.create_index(
        "ix_revisions_replaces",
        "revisions",
        ["replaces"],
        unique=True,
        sqlite_where=sa.text("replaces IS NOT NULL"),
    )
    op.create_table(
        "events",
        *texts("place", primary_key=True),
        sa.Column("revision", sa.Integer, sa.ForeignKey("revisions.id"), primary_key=True),
        *integers("ordinal", primary_key=True),
        *texts("data"),
        sa.Column("kind", sa.Text, sa.Computed("substr(data, 8, instr(data, '.') - 8)")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "corrections",
        *integers("seq", primary_key=True),
        *texts("kind", index=True),
        *integers("ruling", index=True),
        *integers("keep"),
        *integers("raised_by", nullable=True),
        *texts("made_at"),
        *integers("reason_checksum", "checksum"),
        *texts("reason"),
    )


def create_the_rest() -> None:
    op.create_table(
        "campaign",
        *integers("id", primary_key=True),
        *texts("ruleset"),
        *integers("seq", "ruling", "revision", "fold_version", "state_checksum", "checksum"),
        *texts("state"),
    )
    op.create_table(
        "characters",
        *integers("id", primary_key=True),
        *texts("name"),
        *integers("route", nullable=True),
        *integers("along", "height"),
        *texts("stance"),
        *integers("clock", "fatigue", "injuries"),
        *texts("conditions"),
    )
    op.create_table("routes", *integers("id", primary_key=True), *texts("name"), *integers("length"))
    op.create_table(
        "checkpoints",
        *integers("number", primary_key=True),
        *integers("fold_version", "events_checksum", "states_checksum", "checksum"),
        *texts("state", "players_state"),
    )
    op.create_table("outputs", *texts("digest", "kind", primary_key=True), sqlite_with_rowid=False)


def crc(*parts: bytes) -> int:
    return zlib.crc32(b",".join(parts))


def sealed(*heading: object) -> tuple[object, ...]:
    return *heading, crc(msgspec.json.encode(heading))


def new_revisions(db: Connection) -> Iterator[tuple[object, ...]]:
    """One that failed its old checksum fails its new ones, so that damage is never adopted."""
    for (
        id,
        number,
        place,
        logged_at,
        seq,
        replaces,
        standing,
        secret,
        kind,
        old,
        action,
        record,
    ) in db.execute(
        """SELECT id, ruling, coalesce(place, printf('%08d~', ruling)), logged_at, seq, replaces,
                  standing, secret, kind, checksum, CAST(action AS BLOB), CAST(record AS BLOB)
           FROM old_revisions LEFT JOIN old_rulings ON number = ruling ORDER BY id"""
    ):
        query = "SELECT CAST(data AS BLOB) FROM old_events WHERE place = ? AND revision = ? ORDER BY ordinal"
        events = [data for (data,) in db.execute(query, (place, id))]
        heading = f"{number} {place} {seq} {replaces} {standing} {secret}".encode()
        spoilt = old != zlib.crc32(b"\n".join([heading, action, record, *events]))
        if not spoilt:
            kind = action[7 : action.index(b".")].decode()  # the old checksum left the column out
            if secret and kind == "add-character" and events and not events[0].endswith(b'"secret":true}'):
                events[0] = events[0][:-1] + b',"secret":true}'
                db.execute(
                    "UPDATE old_events SET data = CAST(? AS TEXT) WHERE place = ? AND revision = ?",
                    (events[0], place, id),
                )
        *row, checksum = sealed(
            *(id, number, place, logged_at or "", seq, replaces, standing, secret, kind),
            *(crc(*events) + spoilt, crc(action, record) + spoilt),
        )
        # Whatever is wrong with a note, the rest of the story can be told.
        yield *row, -1 if spoilt and kind != "note" else checksum, action, record


def gaps(db: Connection) -> str:
    """What an earlier rescue left out."""
    numbers = {number for (number,) in db.execute("SELECT number FROM old_rulings")}
    (revisions,) = db.execute("SELECT coalesce(max(id) - count(*), 0) FROM revisions").fetchone()
    (seqs,) = db.execute(
        """SELECT coalesce(max(max(seq), (SELECT max(seq) FROM revisions)) - count(*), 0) FROM (
           SELECT seq FROM corrections
           UNION SELECT seq FROM revisions WHERE replaces IS NULL AND length(place) = 9)"""
    ).fetchone()
    rulings = sorted(set(range(1, max(numbers, default=0))) - numbers)
    return msgspec.json.encode({"rulings": rulings, "revisions": revisions, "seqs": seqs}).decode()


def carry_over(db: Connection) -> None:
    text = "CAST(? AS TEXT)"
    db.executemany(f"INSERT INTO revisions VALUES ({'?, ' * 12}{text}, {text})", new_revisions(db))
    db.execute("INSERT INTO events SELECT place, revision, ordinal, data FROM old_events")
    corrections = db.execute(
        "SELECT seq, kind, ruling, keep, raised_by, made_at, CAST(reason AS BLOB) FROM old_corrections"
    )
    db.executemany(
        f"INSERT INTO corrections VALUES ({'?, ' * 8}{text})",
        (
            (*sealed(*heading, crc(reason) if is_text(reason) else -1), reason)
            for *heading, reason in corrections
        ),
    )
    for origin in db.execute("SELECT id, ruleset, seed FROM old_origin").fetchall():
        db.execute("INSERT INTO origin VALUES (?, ?, ?, ?, ?)", sealed(*origin, gaps(db)))


def is_text(reason: bytes) -> bool:
    return reason.decode(errors="replace").encode() == reason


def upgrade() -> None:
    db = cast(Connection, op.get_bind().connection.driver_connection)
    attached = f"type IN ('index', 'trigger') AND tbl_name IN {CARRIED_OVER}"
    for kind, name in db.execute(f"SELECT type, name FROM sqlite_master WHERE {attached}").fetchall():
        op.execute(f'DROP {kind} "{name}"')
    for table in CARRIED_OVER:
        op.rename_table(table, f"old_{table}")
    for table in MADE_AGAIN:
        op.drop_table(table)
    create_history()
    create_the_rest()
    usual, db.text_factory = db.text_factory, lambda text: text.decode(errors="replace")
    try:
        carry_over(db)
    finally:
        db.text_factory = usual
    for table in CARRIED_OVER:
        op.drop_table(f"old_{table}")
