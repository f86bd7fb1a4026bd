"""Creating a campaign file through Alembic. Slow to import, so only `init` and `demo` load it."""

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
from tracker.store.file import APPLICATION_ID, TooNew, problem_with
from tracker.store.models import Origin


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", shipped("migrations").replace("%", "%%"))
    return config


@contextmanager
def migrated(path: str, revision: str = "head") -> Iterator[Connection]:
    """One transaction, which begins by bringing the file's schema to that revision."""
    engine = create_engine(URL.create("sqlite", database=os.path.abspath(path)), poolclass=NullPool)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # left to itself, sqlite3 commits each CREATE
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            config = alembic_config()
            config.attributes["connection"] = connection
            command.upgrade(config, revision)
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


def load_schema(path: str, revision: str, fill: Callable[[sqlite3.Connection], None]) -> None:
    """Make the tables as some release had them, have them filled, and bring them up to date."""
    if not is_known(revision):
        raise TooNew("Line 1: the archive is from a newer release.", "Upgrade the tracker.")
    with migrated(path, revision) as connection:
        fill(cast(sqlite3.Connection, connection.connection.driver_connection))
    with migrated(path):
        pass
