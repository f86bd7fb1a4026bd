"""Alembic's entry point. The tracker supplies a connection; the `alembic` command gets a scratch one."""

from alembic import context
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import Connection, create_engine
from sqlmodel import SQLModel

from tracker.store import models  # noqa: F401  it fills in the metadata

APPEND_ONLY = ("origin", "revisions", "events", "corrections")


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=SQLModel.metadata, render_as_batch=True)
    context.run_migrations()
    # A table that is made anew, as batch mode does, loses its triggers.
    for table in APPEND_ONLY:
        for change in "update", "delete":
            connection.exec_driver_sql(
                f"CREATE TRIGGER IF NOT EXISTS {table}_no_{change} BEFORE {change.upper()} ON {table}"
                f" BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            )


if supplied := context.config.attributes.get("connection"):
    migrate(supplied)
else:
    # With nothing to set up first, `revision --autogenerate` and `check` compare the models with the newest.
    with create_engine("sqlite://").begin() as scratch:
        with Operations.context(so_far := MigrationContext.configure(scratch)):
            for script in reversed(list(context.script.walk_revisions())):
                script.module.upgrade()
        so_far.stamp(context.script, "head")
        migrate(scratch)
