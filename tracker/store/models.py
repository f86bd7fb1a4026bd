"""The one definition of the schema. A test holds the migrations to it.

Importing SQLModel takes several times as long as a whole command, so no everyday command loads this module.
"""

from sqlalchemy import Index, Text, text
from sqlmodel import Field, SQLModel


class Origin(SQLModel, table=True):
    """Truth, in one row: which game this is, and the secret that its rolled dice come from."""

    __tablename__ = "origin"

    id: int = Field(primary_key=True)
    ruleset: str = Field(sa_type=Text)
    seed: str = Field(sa_type=Text)


class RulingRow(SQLModel, table=True):
    """Truth: a numbered ruling. Sorting by `place` gives the story's order."""

    __tablename__ = "rulings"

    number: int = Field(primary_key=True)
    place: str = Field(sa_type=Text, unique=True, index=True)
    logged_at: str = Field(sa_type=Text)


class RevisionRow(SQLModel, table=True):
    """Truth: one judgement of a ruling. The newest stands, and names the one that it `replaces`."""

    __tablename__ = "revisions"
    __table_args__ = (
        Index("ix_revisions_replaces", "replaces", unique=True, sqlite_where=text("replaces IS NOT NULL")),
        Index("ix_revisions_secret", "ruling", sqlite_where=text("secret")),
    )

    id: int = Field(primary_key=True)
    ruling: int = Field(foreign_key="rulings.number", index=True)
    seq: int
    replaces: int | None = Field(foreign_key="revisions.id")
    standing: str = Field(sa_type=Text)  # played, kept, lapsed or undone
    secret: int
    kind: str = Field(sa_type=Text, index=True)
    version: int
    action: str = Field(sa_type=Text)
    record: str = Field(sa_type=Text)  # its rolls, working, settings and note
    checksum: int


class EventRow(SQLModel, table=True):
    """Truth: one fact. The key lays the rows out in the story's order, so a replay is one scan."""

    __tablename__ = "events"
    __table_args__ = ({"sqlite_with_rowid": False},)

    place: str = Field(sa_type=Text, primary_key=True)
    revision: int = Field(foreign_key="revisions.id", primary_key=True)
    ordinal: int = Field(primary_key=True)
    kind: str = Field(sa_type=Text)
    version: int
    data: str = Field(sa_type=Text)


class CorrectionRow(SQLModel, table=True):
    """Truth: something done about a ruling. The revisions that it caused share its `seq`."""

    __tablename__ = "corrections"

    seq: int = Field(primary_key=True)
    kind: str = Field(sa_type=Text, index=True)  # undo, redo, amend, insert, contest, uphold or reveal
    ruling: int = Field(foreign_key="rulings.number", index=True)
    keep: int
    raised_by: int | None  # the character, in a contest
    reason: str = Field(sa_type=Text)
    made_at: str = Field(sa_type=Text)


class CampaignRow(SQLModel, table=True):
    """Projection, in one row. Its `seq`, `fold_version` and `checksum` stamp all the projections."""

    __tablename__ = "campaign"

    id: int = Field(primary_key=True)
    seq: int
    fold_version: int
    name: str = Field(sa_type=Text)
    clock: int
    state: str = Field(sa_type=Text)
    checksum: int


class CharacterRow(SQLModel, table=True):
    """Projection. `state` is complete; the other columns, in whole feet and seconds, are for queries."""

    __tablename__ = "characters"

    id: int = Field(primary_key=True)
    ordinal: int
    name: str = Field(sa_type=Text)
    route: int | None
    along: int
    height: int
    stance: str = Field(sa_type=Text)
    clock: int
    fatigue: int
    injuries: int
    conditions: str = Field(sa_type=Text)
    state: str = Field(sa_type=Text)


class RouteRow(SQLModel, table=True):
    """Projection. `state` is complete, and includes the route's aids."""

    __tablename__ = "routes"

    id: int = Field(primary_key=True)
    ordinal: int
    name: str = Field(sa_type=Text)
    length: int
    state: str = Field(sa_type=Text)


class AidRow(SQLModel, table=True):
    """Projection, for queries: the pitons or the rope on one pitch."""

    __tablename__ = "aids"

    route: int = Field(primary_key=True)
    pitch: int = Field(primary_key=True)
    kind: str = Field(sa_type=Text, primary_key=True)
    ruling: int
    setter: int
    pitons: int
    bonus: int


class CheckpointRow(SQLModel, table=True):
    """Disposable: the state just after the ruling at `place`, and the players' view of it if that differs."""

    __tablename__ = "checkpoints"

    place: str = Field(sa_type=Text, primary_key=True)
    fold_version: int
    state: str = Field(sa_type=Text)
    players_state: str | None = Field(sa_type=Text)
    checksum: int


class RequestRow(SQLModel, table=True):
    """Disposable: the answers to the newest requests that came with an idempotency key."""

    __tablename__ = "requests"

    id: int = Field(primary_key=True)
    key: str = Field(sa_type=Text, unique=True, index=True)
    fingerprint: str = Field(sa_type=Text)
    answer: str = Field(sa_type=Text)
