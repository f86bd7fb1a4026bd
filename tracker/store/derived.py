"""The tables that can be made again or done without: projections, checkpoints, requests and outputs."""

from sqlite3 import Connection

from msgspec import Struct

from tracker.store import sql
from tracker.store.checksums import checksum_of, is_sealed, sealed
from tracker.store.history import Head
from tracker.store.sql import AidRow, CampaignRow, CharacterRow, CheckpointRow, RequestRow, RouteRow

ANSWERS_KEPT = 10_000


class Projections(Struct):
    """The rows that are there for the GM's own queries."""

    characters: list[CharacterRow]
    routes: list[RouteRow]
    aids: list[AidRow]  # all those of the routes given


def stamp(db: Connection) -> CampaignRow | None:
    """The stored state's row, if its heading is sound."""
    return next(filter(is_sealed, sql.campaign(db)), None)


def head_in(row: CampaignRow) -> Head:
    return Head(row.seq, row.ruling, row.revision)


def state_in(row: CampaignRow, fold_version: int) -> bytes | None:
    """None if it is stale or spoilt: a ruling judged on that would be wrong for good."""
    return (
        row.state
        if (row.fold_version, row.state_checksum) == (fold_version, checksum_of(row.state))
        else None
    )


def put_state(db: Connection, game: str, head: Head, fold_version: int, state: bytes) -> None:
    row = CampaignRow(
        1, game, head.seq, head.ruling, head.revision, fold_version, checksum_of(state), 0, state
    )
    sql.put_campaign(db, [sealed(row)])


def update(db: Connection, rows: Projections) -> None:
    sql.put_characters(db, rows.characters)
    if rows.routes:
        for route in rows.routes:
            sql.drop_aids(db, route.id)
        sql.put_routes(db, rows.routes)
        sql.put_aids(db, rows.aids)


def clear(db: Connection) -> None:
    for clear_table in sql.clear_campaign, sql.clear_characters, sql.clear_routes, sql.clear_aids:
        clear_table(db)


def holds(db: Connection, rows: Projections) -> bool:
    """Whether the tables have just those rows."""
    pairs = (sql.characters(db), rows.characters), (sql.routes(db), rows.routes), (sql.aids(db), rows.aids)
    return all(sorted(map(repr, stored)) == sorted(map(repr, right)) for stored, right in pairs)


def checkpoint(
    number: int, fold_version: int, events_checksum: int, state: bytes, seen: bytes
) -> CheckpointRow:
    return sealed(
        CheckpointRow(number, fold_version, events_checksum, checksum_of(state, seen), 0, state, seen)
    )


def checkpoint_by(db: Connection, number: int, fold_version: int) -> CheckpointRow | None:
    """The last that isn't spoilt, at or before so many rulings."""
    for row in sql.checkpoints_back(db, number, fold_version):
        if (
            is_sealed(row)
            and row.number <= number
            and row.states_checksum == checksum_of(row.state, row.players_state)
        ):
            return row
    return None


def remember_answer(db: Connection, key: str, fingerprint: str, answer: str) -> None:
    sql.add_requests(db, [RequestRow(None, key, fingerprint, answer)])
    sql.drop_requests(db, ANSWERS_KEPT)
