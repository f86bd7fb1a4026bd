"""The models, the migration and the compiled statements agree, on real files."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool
from sqlmodel import Session, SQLModel, create_engine, select

from tools import compile_sql
from tracker.campaign import Campaign
from tracker.store import models, sql
from tracker.store.file import SCHEMA_REVISION
from tracker.store.schema import alembic_config
from tracker.store.statements import STATEMENTS

ROOT = Path(__file__).parents[2]
TRUTH = ["origin", "revisions", "events", "corrections"]


@pytest.fixture
def engine(gm):
    return create_engine(f"sqlite:///{gm.path}", poolclass=NullPool)


def test_the_migrations_make_exactly_the_models(gm, engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    for name, table in SQLModel.metadata.tables.items():
        made = [(row[1], row[2], bool(row[5])) for row in gm.sql(f"PRAGMA table_xinfo({name})")]
        assert made == [(column.name, str(column.type), column.primary_key) for column in table.columns]
        assert {kind for _, kind, _ in made} <= {"INTEGER", "TEXT"}


def test_the_compiled_statements_are_fresh():
    assert compile_sql.TARGET.read_text() == compile_sql.module(), "run: make sql"


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in STATEMENTS
        if hasattr(STATEMENTS[name], "whereclause") and STATEMENTS[name].whereclause is not None
    ],
)
def test_no_statement_with_a_condition_reads_a_whole_table(gm, name):
    with closing(sqlite3.connect(gm.path)) as db:
        db.set_trace_callback((ran := []).append)
        function = getattr(sql, name)
        function(db, *[1] * (function.__code__.co_argcount - 1))
        plan = [row[3] for row in db.execute(f"EXPLAIN QUERY PLAN {ran[-1]}")]
    assert name == "place_by_scan" or not any(step.startswith("SCAN") for step in plan), plan


def test_alembic_writes_the_migration_for_a_changed_model(tmp_path):
    shutil.copytree(ROOT / "migrations", "migrations")
    shutil.copy(ROOT / "alembic.ini", ".")
    program = """
import sqlalchemy, alembic.config, tracker.store.models as models
models.RouteRow.__table__.append_column(sqlalchemy.Column("grade", sqlalchemy.Text))
alembic.config.main(["revision", "--autogenerate", "--rev-id", "9000", "-m", "grades"])"""
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
    assert "add_column(sa.Column('grade'" in Path("migrations/versions/9000_grades.py").read_text()


def test_the_store_expects_the_newest_migration():
    assert ScriptDirectory.from_config(alembic_config()).get_current_head() == SCHEMA_REVISION


def test_written_rows_read_back_through_the_models(gm, engine):
    gm.given("pitons Ada 76 --secret", "climb Bram 33 endurance=9", "note oops", "undo --reason slip")
    with Session(engine) as db:
        assert db.get(models.RevisionRow, 8).logged_at == "2027-01-02T19:30:00+00:00"
        pitons, climb, note, undone = db.exec(select(models.RevisionRow).where(models.RevisionRow.ruling > 6))
        assert (pitons.kind, pitons.secret, pitons.standing) == ("pitons", 1, "played")
        assert (undone.replaces, undone.standing, undone.seq) == (note.id, "undone", 10)
        events = db.exec(select(models.EventRow).where(models.EventRow.revision == climb.id))
        assert [(each.ordinal, each.kind) for each in events] == list(
            enumerate(["waited", "attempted", "fatigue-changed"])
        )
        undo = db.get(models.CorrectionRow, 10)
        assert (undo.kind, undo.ruling, undo.reason) == ("undo", 9, "slip")
        bram, aid = db.get(models.CharacterRow, 3), db.exec(select(models.AidRow)).one()
        assert (bram.name, bram.route, bram.height, bram.stance, bram.fatigue) == (
            "Bram",
            4,
            50,
            "climbing",
            5,
        )
        assert (aid.route, aid.kind, aid.ruling, aid.setter, aid.pitons, aid.bonus) == (
            4,
            "pitons",
            7,
            2,
            6,
            3,
        )
        assert (db.get(models.RouteRow, 4).length, db.get(models.CampaignRow, 1).seq) == (60, 10)


@pytest.mark.parametrize("table", TRUTH)
@pytest.mark.parametrize(
    "change", ["DELETE FROM {0}", "UPDATE {0} SET {1} = {1}", "REPLACE INTO {0} SELECT {2} FROM {0}"]
)
def test_the_truth_is_append_only(gm, table, change):
    columns = [row[1] for row in gm.given("undo").sql(f"PRAGMA table_info({table})")]
    with Campaign.open(gm.path) as campaign, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        campaign._ledger.db.execute(change.format(table, columns[0], ", ".join(columns)))


def test_a_copy_of_the_file_is_the_whole_campaign(gm):
    assert gm.sql("PRAGMA journal_mode") == [("delete",)]


def test_init_records_every_setting(gm):
    assert gm.json("explain 1")["events"][0]["settings"].keys() == gm.json("rules")["settings"].keys()


def test_a_newer_schema_is_refused_untouched(gm):
    gm.sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in gm.refused("note hello")


def test_a_changed_ruling_fails_its_checksum(gm):
    gm.sql("DROP TRIGGER events_no_update")
    gm.sql("UPDATE events SET data = replace(data, '60.0', '50.0') WHERE kind = 'moved'")
    assert "#5 doesn't match its checksum" in gm.refused("explain 5")


@pytest.mark.parametrize(
    "line", ["climb Bram 33 endurance=1", "status", "replay", "history", "explain 5", "undo"]
)
def test_everyday_commands_never_load_sqlalchemy(gm, line):
    process = gm.process(line, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imports = process.communicate()[1]
    assert process.returncode == 0
    assert "sqlite3" in imports
    assert "sqlalchemy" not in imports
