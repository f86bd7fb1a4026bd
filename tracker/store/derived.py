"""The tables that hold no truth: projections, checkpoints, and answers to repeated requests."""

from collections.abc import Sequence
from sqlite3 import Connection

from msgspec import Struct

ANSWERS_KEPT = 10_000

Row = tuple[int | str | None, ...]


class Projections(Struct):
    """Rows in the column order of `models`."""

    campaign: list[Row]
    characters: list[Row]
    routes: list[Row]
    aids: list[Row]  # all those of the routes given


def stored_states(db: Connection, seq: int, fold_version: int) -> tuple[str, list[str], list[str]] | None:
    """The text of the campaign, its characters and its routes, unless the stamp shows them to be stale."""
    row = db.execute(
        "SELECT state FROM campaign WHERE seq = ? AND fold_version = ?", (seq, fold_version)
    ).fetchone()
    if row is None:
        return None
    characters = [state for (state,) in db.execute("SELECT state FROM characters ORDER BY ordinal")]
    return row[0], characters, [state for (state,) in db.execute("SELECT state FROM routes ORDER BY ordinal")]


def put(db: Connection, table: str, rows: Sequence[Row]) -> None:
    if rows:
        db.executemany(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def update(db: Connection, rows: Projections) -> None:
    db.executemany("DELETE FROM aids WHERE route = ?", [route[:1] for route in rows.routes])
    for table in rows.__struct_fields__:
        put(db, table, getattr(rows, table))


def rewrite(db: Connection, rows: Projections) -> None:
    for table in rows.__struct_fields__:
        db.execute(f"DELETE FROM {table}")
    update(db, rows)


def put_checkpoint(
    db: Connection, place: str, fold_version: int, state: str, players_state: str | None
) -> None:
    put(db, "checkpoints", [(place, fold_version, state, players_state)])


def checkpoint_by(db: Connection, place: str, fold_version: int) -> tuple[str, str, str | None] | None:
    """The place and the two states of the last checkpoint at or before that place."""
    row: tuple[str, str, str | None] | None = db.execute(
        "SELECT place, state, players_state FROM checkpoints WHERE place <= ? AND fold_version = ?"
        " ORDER BY place DESC LIMIT 1",
        (place, fold_version),
    ).fetchone()
    return row


def drop_checkpoints(db: Connection, start: str) -> None:
    db.execute("DELETE FROM checkpoints WHERE place >= ?", (start,))


def answer_to(db: Connection, key: str) -> tuple[str, str] | None:
    """The fingerprint of the request that had that key, and its answer."""
    row: tuple[str, str] | None = db.execute(
        "SELECT fingerprint, answer FROM requests WHERE key = ?", (key,)
    ).fetchone()
    return row


def remember_answer(db: Connection, key: str, fingerprint: str, answer: str) -> None:
    id = db.execute("INSERT INTO requests VALUES (NULL, ?, ?, ?)", (key, fingerprint, answer)).lastrowid or 0
    db.execute("DELETE FROM requests WHERE id <= ?", (id - ANSWERS_KEPT,))
