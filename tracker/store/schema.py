"""Creating a campaign file through Alembic. Slow to import, so only `init` and `demo` load it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from tracker.errors import FileProblem
from tracker.shipped import shipped
from tracker.store.file import APPLICATION_ID
from tracker.store.models import Origin


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", shipped("migrations").replace("%", "%%"))
    return config


def create_schema(path: str, ruleset: str, seed: str = "") -> None:
    engine = create_engine(URL.create("sqlite", database=path), poolclass=NullPool)
    with engine.begin() as connection, Session(connection) as session:
        # Left to itself, sqlite3 would commit each CREATE separately.
        connection.exec_driver_sql("BEGIN")
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        config = alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        session.add(Origin(id=1, ruleset=ruleset, seed=seed or secrets.token_hex(16)))
        session.flush()


def already_there(path: str) -> FileProblem:
    return FileProblem(
        f"{path} already exists, and is never overwritten.", "Start another with --db and a new file name."
    )


@contextmanager
def new_file(path: str) -> Iterator[str]:
    """Give a draft to fill. It becomes `path` only once it is whole, and never replaces a file."""
    if os.path.lexists(path):
        raise already_there(path)
    draft = os.path.join(os.path.dirname(os.path.abspath(path)), f".tracker-{secrets.token_hex(4)}.tmp")
    try:
        open(draft, "x").close()
        yield draft
        open(path, "x").close()  # claims the name, on file systems without hard links too
        os.replace(draft, path)
    except FileExistsError:
        raise already_there(path) from None
    except (OSError, DBAPIError) as error:
        cause = error.strerror if isinstance(error, OSError) else error.orig
        raise FileProblem(
            f"Can't create {path}: {cause}.", "Use --db to name a file in a folder that you can write to."
        ) from error
    finally:
        with suppress(OSError):
            os.remove(draft)
