"""The tables that hold no truth: projections, checkpoints, and answers to repeated requests."""

import zlib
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


States = tuple[
    list[bytes], list[bytes], list[bytes]
]  # the JSON of the campaign, its characters and its routes


def digest(*states: bytes) -> int:
    return zlib.crc32(b"\n".join(states))


def read_states(db: Connection) -> tuple[States, int]:
    campaign, characters, routes = (
        [state for (state,) in db.execute(f"SELECT CAST(state AS BLOB) FROM {rows}")]
        for rows in ("campaign", "characters ORDER BY ordinal", "routes ORDER BY ordinal")
    )
    return (campaign, characters, routes), digest(*campaign, *characters, *routes)


def stored_states(db: Connection, seq: int, fold_version: int) -> States | None:
    """None if they are stale or spoilt: a ruling judged on those would be wrong for good."""
    states, checksum = read_states(db)
    stamp = db.execute("SELECT seq, fold_version, checksum FROM campaign").fetchall()
    return states if stamp == [(seq, fold_version, checksum)] else None


def put(db: Connection, table: str, rows: Sequence[Row]) -> None:
    if rows:
        db.executemany(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def update(db: Connection, rows: Projections) -> None:
    db.executemany("DELETE FROM aids WHERE route = ?", [route[:1] for route in rows.routes])
    for table in rows.__struct_fields__:
        put(db, table, getattr(rows, table))
    db.execute("UPDATE campaign SET checksum = ?", (read_states(db)[1],))


def rewrite(db: Connection, rows: Projections) -> None:
    for table in rows.__struct_fields__:
        db.execute(f"DELETE FROM {table}")
    update(db, rows)


def put_checkpoint(
    db: Connection, place: str, fold_version: int, state: str, players_state: str | None
) -> None:
    checksum = digest(place.encode(), state.encode(), (players_state or state).encode())
    put(db, "checkpoints", [(place, fold_version, state, players_state, checksum)])


def checkpoint_by(db: Connection, place: str, fold_version: int) -> tuple[str, bytes, bytes] | None:
    """The place and the two states of the last checkpoint at or before that place, unless it is spoilt."""
    row = db.execute(
        """SELECT place, CAST(state AS BLOB), CAST(coalesce(players_state, state) AS BLOB), checksum
           FROM checkpoints WHERE place <= ? AND fold_version = ? ORDER BY place DESC LIMIT 1""",
        (place, fold_version),
    ).fetchone()
    return row[:3] if row and row[3] == digest(row[0].encode(), row[1], row[2]) else None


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
