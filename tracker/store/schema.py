"""Creating and upgrading a campaign file through Alembic. It is slow to import, so little else loads it."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import repeat
from pathlib import Path
from typing import Any

import msgspec
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, StaticPool, column, create_engine, insert, table
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, select

from tracker.store import models, sql
from tracker.store.checksums import sealed
from tracker.store.file import APPLICATION_ID, SCHEMA_REVISION, CampaignFile, connect


def alembic_config() -> Config:
    """A wheel has the migrations inside the package, and a checkout beside it."""
    config, package = Config(), Path(__file__).resolve().parents[1]
    folder = next(filter(Path.exists, [package / "migrations", package.parent / "migrations"]))
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def is_known(revision: str) -> bool:
    return any(
        each.revision == revision for each in ScriptDirectory.from_config(alembic_config()).walk_revisions()
    )


@contextmanager
def migrated(file: CampaignFile, revision: str = "head") -> Iterator[Connection]:
    """One transaction, which begins by bringing the file's schema to that revision."""
    engine = create_engine("sqlite://", creator=lambda: file.db, poolclass=StaticPool)
    with file.errors():
        try:
            with engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # left to itself, sqlite3 commits each CREATE
                connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                config = alembic_config()
                config.attributes["connection"] = connection
                command.upgrade(config, revision)
                yield connection
        except DBAPIError as error:
            raise error.orig or error from None


def bring_up_to_date(file: CampaignFile) -> None:
    with migrated(file):
        pass
    with file.errors():
        if file.db.execute("PRAGMA freelist_count").fetchone()[0]:  # so every file of a format has one layout
            file.db.execute("VACUUM")


def begin(file: CampaignFile, game: str, seed: str = "", gaps: str = "{}") -> None:
    """Make an empty file a campaign."""
    bring_up_to_date(file)
    origin = sealed(sql.OriginRow(1, game, seed or secrets.token_hex(16), gaps, 0))
    with migrated(file) as connection, Session(connection) as session:
        session.add(models.OriginRow(**msgspec.structs.asdict(origin)))
        session.flush()


def create_schema(path: str, game: str, seed: str = "") -> None:
    with closing(CampaignFile(path)) as file:
        begin(file, game, seed)


def upgraded(file: CampaignFile, revision: str) -> CampaignFile:
    """An older file, brought up to date after a copy is kept. For a read-only one, a stand-in."""
    if not is_known(revision):
        raise file.too_new("its format")
    if faults := file.faults():
        raise file.damaged("; ".join(faults))
    real = os.path.realpath(file.path)
    if os.access(real, os.W_OK) and os.access(os.path.dirname(real), os.W_OK):
        file.keep_copy(f"format-{revision}")
    else:
        with closing(file), file.errors():
            file.db.backup(scratch := connect(""))
        file = CampaignFile(file.path, scratch)
    bring_up_to_date(file)
    return file


class Loader:
    """Puts rows from outside into the tables as some release had them."""

    def __init__(self, file: CampaignFile, connection: Connection) -> None:
        self.db, schema = file.db, MetaData()
        schema.reflect(connection)
        guarded: Any = (
            select(column("tbl_name")).select_from(table("sqlite_master")).where(column("type") == "trigger")
        )
        self.history = set(connection.scalars(guarded))
        self.tables, self.shapes, self.inserts = schema.tables, {}, {}
        for name, each in schema.tables.items():
            stored = [field for field in each.columns if field.computed is None]
            kinds: list[Any] = [
                field.type.python_type | None if field.nullable else field.type.python_type
                for field in stored
            ]
            names = [str(field.name) for field in stored]
            self.shapes[name] = msgspec.defstruct(
                str(name), zip(names, kinds, strict=True), forbid_unknown_fields=True
            )
            self.inserts[name] = str(insert(each).compile(connection, column_keys=names))

    def add_history(self, name: str, rows: Iterable[Mapping[str, object]]) -> None:
        if name not in self.history:
            raise LookupError(f"no table of the history is called {name}")
        self.add(name, rows)

    def add(self, name: str, rows: Iterable[Mapping[str, object]]) -> None:
        checked = map(msgspec.convert, rows, repeat(self.shapes[name]))
        self.db.executemany(self.inserts[name], map(msgspec.structs.astuple, checked))


@contextmanager
def loading(file: CampaignFile, revision: str, onward: bool = True) -> Iterator[Loader]:
    """Make the tables as that release had them, have them filled, and bring them up to date."""
    if revision == SCHEMA_REVISION:
        bring_up_to_date(file)
    with migrated(file, revision) as connection:
        yield Loader(file, connection)
    if onward:
        bring_up_to_date(file)
