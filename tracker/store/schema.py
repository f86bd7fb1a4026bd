"""Creating and upgrading a campaign file through Alembic. It is slow to import, so little else loads it."""

import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from tracker.shipped import shipped
from tracker.store.file import APPLICATION_ID, BUSY_SECONDS, CampaignFile, TooNew, problem_with
from tracker.store.models import Origin


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", shipped("migrations").replace("%", "%%"))
    return config


def triggers(connection: Connection) -> dict[str, str]:
    rows = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
    return {row.name: row.sql for row in rows}


@contextmanager
def migrated(path: str, revision: str = "head") -> Iterator[Connection]:
    """One transaction, which begins by bringing the file's schema to that revision."""
    engine = create_engine(
        URL.create("sqlite", database=os.path.abspath(path)),
        poolclass=NullPool,
        connect_args={"timeout": BUSY_SECONDS},
    )
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # left to itself, sqlite3 commits each CREATE
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            config = alembic_config()
            config.attributes["connection"] = connection
            guards = triggers(connection)
            command.upgrade(config, revision)
            # Batch mode drops triggers with the old table.
            for name in guards.keys() - triggers(connection).keys():
                connection.exec_driver_sql(guards[name])
            yield connection
    except (DBAPIError, sqlite3.Error) as error:
        raise problem_with(path, getattr(error, "orig", error)) from error


def create_schema(path: str, ruleset: str, seed: str = "") -> None:
    with migrated(path) as connection, Session(connection) as session:
        session.add(Origin(id=1, ruleset=ruleset, seed=seed or secrets.token_hex(16)))
        session.flush()


def is_known(revision: str) -> bool:
    return any(
        each.revision == revision for each in ScriptDirectory.from_config(alembic_config()).walk_revisions()
    )


def upgrade(file: CampaignFile, revision: str) -> None:
    """Keep a copy of an older file beside it, then bring it up to date in one transaction."""
    if not is_known(revision):
        raise file.too_new("its format")
    file.back_up(f"{file.path}.format-{revision}-{secrets.token_hex(2)}.bak", lambda share: None)
    with migrated(file.path):
        pass


def load_schema(path: str, revision: str, fill: Callable[[sqlite3.Connection], None]) -> None:
    """Make the tables as some release had them, have them filled, and bring them up to date."""
    if not is_known(revision):
        raise TooNew("Line 1: the archive is from a newer release.", "Upgrade the tracker.")
    with migrated(path, revision) as connection:
        fill(cast(sqlite3.Connection, connection.connection.driver_connection))
    with migrated(path):
        pass
