"""Every statement that a command runs. `make sql` compiles them into `sql.py`, which loads at once.

A statement's name is its function's, and each parameter an argument. An insert takes rows.
"""

from typing import Any

from sqlalchemy import Integer, LargeBinary, Select, Text, bindparam, cast, column, table
from sqlalchemy.orm import aliased
from sqlmodel import SQLModel, col, delete, exists, func, insert, select, tuple_

from tracker.store.models import (
    AidRow,
    CampaignRow,
    CharacterRow,
    CheckpointRow,
    CorrectionRow,
    EventRow,
    OriginRow,
    OutputRow,
    RequestRow,
    RevisionRow,
    RouteRow,
)

Statements = dict[str, Any]

after, through, place, kind, key, digest = (
    bindparam(name, type_=Text) for name in ("after", "through", "place", "kind", "key", "digest")
)
id, number, seq, ordinal, most, skip, fold_version, secret = (
    bindparam(name, type_=Integer)
    for name in ("id", "number", "seq", "ordinal", "most", "skip", "fold_version", "secret")
)
later = aliased(RevisionRow, name="later")
answer = aliased(CorrectionRow, name="answer")


def in_stretch(row: type[RevisionRow | EventRow]) -> Any:
    return (col(row.place) > after) & (col(row.place) <= through)


def put(row: type[SQLModel]) -> Any:
    return insert(row).prefix_with("OR REPLACE")


events_in_order = col(EventRow.place), col(EventRow.revision), col(EventRow.ordinal)
standing_events = (
    select(EventRow.data)
    .where(in_stretch(EventRow), ~exists().where(col(later.replaces) == EventRow.revision))
    .order_by(*events_in_order)
    .subquery("standing")
)
contested = (
    select(answer.ruling)
    .where(answer.kind == "contest")
    .where(
        select(RevisionRow.place)
        .where(RevisionRow.ruling == answer.ruling)
        .limit(1)
        .scalar_subquery()
        .between(after, through)
    )
)

FILE: Statements = {
    "schema_revision": select(func.max(table("alembic_version", column("version_num", Text)).c.version_num)),
    "schema_names": select(table("sqlite_master", column("name", Text)).c.name),
    "origin": select(OriginRow),
}

HISTORY: Statements = {
    "add_revisions": insert(RevisionRow),
    "add_events": insert(EventRow),
    "add_corrections": insert(CorrectionRow),
    "head": select(
        select(RevisionRow.seq).order_by(col(RevisionRow.id).desc()).limit(1).scalar_subquery(),
        select(func.max(CorrectionRow.seq)).scalar_subquery(),
        select(func.max(RevisionRow.ruling)).scalar_subquery(),
        select(func.max(RevisionRow.id)).scalar_subquery(),
    ),
    "place_ahead": select(RevisionRow.place)
    .where(in_stretch(RevisionRow))
    .order_by(RevisionRow.place)
    .limit(1)
    .offset(skip),
    "ruling_behind": select(RevisionRow)
    .where(col(RevisionRow.place) <= through, col(RevisionRow.replaces).is_(None))
    .order_by(col(RevisionRow.place).desc())
    .limit(1)
    .offset(skip),
    "revisions_between": select(RevisionRow)
    .where(in_stretch(RevisionRow))
    .order_by(RevisionRow.place, col(RevisionRow.id)),
    "events_between": Select(
        *events_in_order,
        col(EventRow.data),
        select(later.id).where(later.replaces == EventRow.revision).scalar_subquery(),
    )
    .where(in_stretch(EventRow))
    .order_by(*events_in_order),
    "standing_events": select(
        cast(func.coalesce(func.group_concat(standing_events.c.data), ""), LargeBinary)
    ),
    "place_of": select(RevisionRow.place).where(RevisionRow.ruling == number).limit(1),
    # The sum keeps SQLite from using the index.
    "place_by_scan": select(RevisionRow.place).where(col(RevisionRow.ruling) + 0 == number).limit(1),
    "newest_of_kind": select(RevisionRow)
    .where(RevisionRow.kind == kind, ~exists().where(col(later.replaces) == RevisionRow.id))
    .order_by(RevisionRow.place),
    "places_of_kind": select(RevisionRow.place)
    .where(RevisionRow.kind == kind, ~exists().where(col(later.replaces) == RevisionRow.id))
    .where(col(RevisionRow.standing).in_(["played", "kept"]), col(RevisionRow.secret) <= secret)
    .order_by(RevisionRow.place),
    "revisions_after": select(RevisionRow)
    .where(col(RevisionRow.id) > id)
    .order_by(col(RevisionRow.id))
    .limit(most),
    "events_after": select(EventRow)
    .where(tuple_(*events_in_order) > tuple_(place, id, ordinal))
    .order_by(*events_in_order)
    .limit(most),
    "count_events": select(func.count()).select_from(EventRow),
    "corrections_after": select(CorrectionRow)
    .where(col(CorrectionRow.seq) > seq)
    .order_by(col(CorrectionRow.seq))
    .limit(most),
    "corrections_of": select(CorrectionRow)
    .where(CorrectionRow.ruling == number)
    .order_by(col(CorrectionRow.seq)),
    "undos": select(CorrectionRow)
    .where(CorrectionRow.kind == "undo")
    .order_by(col(CorrectionRow.seq).desc()),
    "disputes_between": select(CorrectionRow)
    .where(col(CorrectionRow.ruling).in_(contested))
    .order_by(col(CorrectionRow.seq)),
    "open_contests": select(CorrectionRow)
    .where(
        CorrectionRow.kind == "contest",
        ~exists().where(
            col(answer.ruling) == CorrectionRow.ruling,
            col(answer.seq) > CorrectionRow.seq,
            (col(answer.kind) + "").in_(["uphold", "undo", "amend"]),
        ),
    )
    .order_by(col(CorrectionRow.seq)),
}

PROJECTIONS: Statements = {
    "campaign": select(CampaignRow),
    "characters": select(CharacterRow),
    "routes": select(RouteRow),
    "aids": select(AidRow),
    "put_campaign": put(CampaignRow),
    "put_characters": put(CharacterRow),
    "put_routes": put(RouteRow),
    "put_aids": put(AidRow),
    "clear_campaign": delete(CampaignRow),
    "clear_characters": delete(CharacterRow),
    "clear_routes": delete(RouteRow),
    "clear_aids": delete(AidRow),
    "drop_aids": delete(AidRow).where(col(AidRow.route) == id),
}

DISPOSABLE: Statements = {
    "put_checkpoints": put(CheckpointRow),
    "checkpoints_back": select(CheckpointRow)
    .where(col(CheckpointRow.number) <= number, CheckpointRow.fold_version == fold_version)
    .order_by(col(CheckpointRow.number).desc()),
    "events_checksum": select(CheckpointRow.events_checksum).where(CheckpointRow.number == number),
    "drop_checkpoints": delete(CheckpointRow).where(col(CheckpointRow.number) > number),
    "request": select(RequestRow).where(RequestRow.key == key),
    "add_requests": insert(RequestRow),
    "drop_requests": delete(RequestRow).where(
        col(RequestRow.id) <= select(func.max(RequestRow.id) - most).scalar_subquery()
    ),
    "output": select(OutputRow).where(OutputRow.digest == digest, OutputRow.kind == kind),
    "put_outputs": put(OutputRow),
}

STATEMENTS = FILE | HISTORY | PROJECTIONS | DISPOSABLE
