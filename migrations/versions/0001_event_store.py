"""The event store, its projections and its checkpoints."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

APPEND_ONLY = ("origin", "rulings", "revisions", "events", "corrections")


def integer(name: str, *references: sa.ForeignKey, key: bool = False, null: bool = False) -> sa.Column[Any]:
    return sa.Column(name, sa.Integer, *references, primary_key=key, nullable=null)


def text(name: str, key: bool = False, null: bool = False) -> sa.Column[Any]:
    return sa.Column(name, sa.Text, primary_key=key, nullable=null)


def upgrade() -> None:
    op.create_table("origin", integer("id", key=True), text("ruleset"), text("seed"))
    op.create_table("rulings", integer("number", key=True), text("place"), text("logged_at"))
    op.create_index("ix_rulings_place", "rulings", ["place"], unique=True)
    op.create_table(
        "revisions",
        integer("id", key=True),
        integer("ruling", sa.ForeignKey("rulings.number")),
        integer("seq"),
        integer("replaces", sa.ForeignKey("revisions.id"), null=True),
        text("standing"),
        integer("secret"),
        text("kind"),
        integer("version"),
        text("action"),
        text("record"),
        integer("checksum"),
    )
    op.create_index("ix_revisions_ruling", "revisions", ["ruling"])
    op.create_index("ix_revisions_kind", "revisions", ["kind"])
    op.create_index(
        "ix_revisions_replaces",
        "revisions",
        ["replaces"],
        unique=True,
        sqlite_where=sa.text("replaces IS NOT NULL"),
    )
    op.create_index("ix_revisions_secret", "revisions", ["ruling"], sqlite_where=sa.text("secret"))
    op.create_table(
        "events",
        text("place", key=True),
        integer("revision", sa.ForeignKey("revisions.id"), key=True),
        integer("ordinal", key=True),
        text("kind"),
        integer("version"),
        text("data"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "corrections",
        integer("seq", key=True),
        text("kind"),
        integer("ruling", sa.ForeignKey("rulings.number")),
        integer("keep"),
        integer("raised_by", null=True),
        text("reason"),
        text("made_at"),
    )
    op.create_index("ix_corrections_kind", "corrections", ["kind"])
    op.create_index("ix_corrections_ruling", "corrections", ["ruling"])
    for table in APPEND_ONLY:
        for change in "update", "delete":
            op.execute(
                f"CREATE TRIGGER {table}_no_{change} BEFORE {change.upper()} ON {table}"
                f" BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            )

    op.create_table(
        "campaign",
        integer("id", key=True),
        integer("seq"),
        integer("fold_version"),
        text("name"),
        integer("clock"),
        text("state"),
        integer("checksum"),
    )
    op.create_table(
        "characters",
        integer("id", key=True),
        integer("ordinal"),
        text("name"),
        integer("route", null=True),
        integer("along"),
        integer("height"),
        text("stance"),
        integer("clock"),
        integer("fatigue"),
        integer("injuries"),
        text("conditions"),
        text("state"),
    )
    op.create_table(
        "routes", integer("id", key=True), integer("ordinal"), text("name"), integer("length"), text("state")
    )
    op.create_table(
        "aids",
        integer("route", key=True),
        integer("pitch", key=True),
        text("kind", key=True),
        integer("ruling"),
        integer("setter"),
        integer("pitons"),
        integer("bonus"),
    )
    op.create_table(
        "checkpoints",
        text("place", key=True),
        integer("fold_version"),
        text("state"),
        text("players_state", null=True),
        integer("checksum"),
    )
    op.create_table("requests", integer("id", key=True), text("key"), text("fingerprint"), text("answer"))
    op.create_index("ix_requests_key", "requests", ["key"], unique=True)
