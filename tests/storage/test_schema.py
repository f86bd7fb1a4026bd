"""The models, the migration and the hand-written SQL agree, on real files."""

import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool
from sqlmodel import Session, SQLModel, create_engine, select

from tracker.campaign import Campaign
from tracker.store import models
from tracker.store.file import SCHEMA_REVISION
from tracker.store.schema import alembic_config

TRUTH = ["origin", "rulings", "revisions", "events", "corrections"]


@pytest.fixture
def engine(gm):
    return create_engine(f"sqlite:///{gm.path}", poolclass=NullPool)


def test_the_migrations_make_exactly_the_models(gm, engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    for name, table in SQLModel.metadata.tables.items():
        made = [(row[1], row[2], bool(row[5])) for row in gm.sql(f"PRAGMA table_info({name})")]
        assert made == [(column.name, str(column.type), column.primary_key) for column in table.columns]
        assert {kind for _, kind, _ in made} <= {"INTEGER", "TEXT"}


def test_the_store_expects_the_newest_migration():
    assert ScriptDirectory.from_config(alembic_config()).get_current_head() == SCHEMA_REVISION


def test_written_rows_read_back_through_the_models(gm, engine):
    gm.given("pitons Ada 76 --secret", "climb Bram 33 endurance=9", "note oops", "undo --reason slip")
    with Session(engine) as db:
        assert db.get(models.RulingRow, 8).logged_at == "2027-01-02T19:30:00+00:00"
        pitons, climb, note, undone = db.exec(select(models.RevisionRow).where(models.RevisionRow.ruling > 6))
        assert (pitons.kind, pitons.version, pitons.secret, pitons.standing) == ("pitons", 1, 1, "played")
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
    "change", ["DELETE FROM {0}", "UPDATE {0} SET {1} = {1}", "REPLACE INTO {0} SELECT * FROM {0}"]
)
def test_the_truth_is_append_only(gm, table, change):
    column = gm.given("undo").sql(f"PRAGMA table_info({table})")[0][1]
    with Campaign.open(gm.path) as campaign, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        campaign._ledger.db.execute(change.format(table, column))


def test_a_copy_of_the_file_is_the_whole_campaign(gm):
    assert gm.sql("PRAGMA journal_mode") == [("delete",)]


def test_init_records_every_setting(gm):
    assert gm.json("explain 1")["events"][0]["settings"].keys() == gm.json("rules")["settings"].keys()


def test_a_newer_schema_is_refused_untouched(gm):
    gm.sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in gm.refused("note hello")


@pytest.mark.parametrize("tag", ["levitated.1", "moved.2"])
def test_an_unknown_kind_or_version_of_event_is_refused_not_skipped(gm, tag):
    gm.sql("DROP TRIGGER events_no_update")
    gm.sql("UPDATE events SET data = replace(data, 'moved.1', ?)", tag)
    assert "newer release" in gm.refused("replay --quiet")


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
