"""The one definition of the schema. The migrations and the statements follow from it.

Importing SQLModel takes several times as long as a whole command, so no everyday command loads this module.
A row's `checksum` covers every column before it. Each long text has a checksum of its own among those.
"""

from typing import Any

from sqlalchemy import Column, Computed, Index, Text, text
from sqlmodel import Field, SQLModel


def short_text(**options: Any) -> Any:
    return Field(sa_type=Text, **options)


def long_text() -> Any:
    """Commands read it as bytes, which are checked before they are decoded."""
    return Field(sa_type=Text, sa_column_kwargs={"info": {"bytes": True}})


class OriginRow(SQLModel, table=True):
    """History, in one row: which game this is, and the secret that its rolled dice come from."""

    __tablename__ = "origin"

    id: int = Field(primary_key=True)
    ruleset: str = short_text()
    seed: str = short_text()
    gaps: str = short_text()  # what a rescue had to leave out, so that a new loss can be told from an old
    checksum: int


class RevisionRow(SQLModel, table=True):
    """History: one judgement of a ruling. The newest stands, and names the one that it `replaces`."""

    __tablename__ = "revisions"
    __table_args__ = (
        Index("ix_revisions_replaces", "replaces", unique=True, sqlite_where=text("replaces IS NOT NULL")),
        Index("ix_revisions_kind", "kind", "place", "standing", "secret"),
    )

    id: int = Field(primary_key=True)
    ruling: int = Field(index=True)
    place: str = short_text(index=True)  # sorting by it gives the story's order
    logged_at: str = short_text()
    seq: int
    replaces: int | None = Field(foreign_key="revisions.id")
    standing: str = short_text()  # played, kept, lapsed or undone
    secret: int
    kind: str = short_text()
    events_checksum: int
    words_checksum: int  # of the action and the record
    checksum: int
    action: str = long_text()
    record: str = long_text()  # its rolls, working, settings and note


class EventRow(SQLModel, table=True):
    """History: one fact. The key lays the rows out in the story's order, so a replay is one scan."""

    __tablename__ = "events"
    __table_args__ = ({"sqlite_with_rowid": False},)

    place: str = short_text(primary_key=True)
    revision: int = Field(foreign_key="revisions.id", primary_key=True)
    ordinal: int = Field(primary_key=True)
    data: str = long_text()
    # For queries. It is not stored, but cut from the tag that `data` begins with.
    kind: str | None = Field(sa_column=Column(Text, Computed("substr(data, 8, instr(data, '.') - 8)")))


class CorrectionRow(SQLModel, table=True):
    """History: something done about a ruling. The revisions that it caused share its `seq`."""

    __tablename__ = "corrections"

    seq: int = Field(primary_key=True)
    kind: str = short_text(index=True)  # undo, redo, amend, annotate, insert, contest, uphold or reveal
    ruling: int = Field(index=True)
    keep: int
    raised_by: int | None  # the character, in a contest
    made_at: str = short_text()
    reason_checksum: int
    checksum: int
    reason: str = long_text()


class CampaignRow(SQLModel, table=True):
    """Projection, in one row: the whole state, stamped with the newest of each count in the history."""

    __tablename__ = "campaign"

    id: int = Field(primary_key=True)
    ruleset: str = short_text()
    seq: int
    ruling: int
    revision: int
    fold_version: int
    state_checksum: int
    checksum: int
    state: str = long_text()


class CharacterRow(SQLModel, table=True):
    """Projection, for queries, in whole feet and seconds."""

    __tablename__ = "characters"

    id: int = Field(primary_key=True)
    name: str = short_text()
    route: int | None
    along: int
    height: int
    stance: str = short_text()
    clock: int
    fatigue: int
    injuries: int
    conditions: str = short_text()


class RouteRow(SQLModel, table=True):
    """Projection, for queries."""

    __tablename__ = "routes"

    id: int = Field(primary_key=True)
    name: str = short_text()
    length: int


class AidRow(SQLModel, table=True):
    """Projection, for queries: the pitons or the rope on one pitch."""

    __tablename__ = "aids"

    route: int = Field(primary_key=True)
    pitch: int = Field(primary_key=True)
    kind: str = short_text(primary_key=True)
    ruling: int
    setter: int
    pitons: int
    bonus: int


class CheckpointRow(SQLModel, table=True):
    """Disposable: the state so many rulings into the story, and the players' view of it if that differs."""

    __tablename__ = "checkpoints"

    number: int = Field(primary_key=True)
    fold_version: int
    events_checksum: int  # of all that stand since the checkpoint before
    states_checksum: int
    checksum: int
    state: str = long_text()
    players_state: str = long_text()


class RequestRow(SQLModel, table=True):
    """Disposable: the answers to the newest requests that came with an idempotency key."""

    __tablename__ = "requests"

    id: int | None = Field(primary_key=True)
    key: str = short_text(unique=True, index=True)
    fingerprint: str = short_text()
    answer: str = short_text()


class OutputRow(SQLModel, table=True):
    """Disposable: a file that this campaign wrote, and so may replace with another of its kind."""

    __tablename__ = "outputs"
    __table_args__ = ({"sqlite_with_rowid": False},)

    digest: str = short_text(primary_key=True)
    kind: str = short_text(primary_key=True)
