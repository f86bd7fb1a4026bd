"""Many writers, full disks, closed pipes, damage, backups and upgrades, on real files."""

import os
import resource
import shlex
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pexpect
import pytest

from tests.gm import GM
from tests.server import serving
from tests.storage.writer import become_next_release
from tracker.campaign import ledger


def finished(process):
    out, errors = process.communicate(timeout=60)
    assert "Traceback" not in errors
    return process.returncode, out, errors


def test_eight_writers_at_once_lose_nothing_and_a_backup_meanwhile_is_sound(gm):
    def by_command(_):
        return [finished(gm.process("fatigue Ada --add 1"))[0] == 0 for _ in range(8)]

    def by_request(_):
        body = {"options": {"who": "Ada", "add": 1}}
        return [table.gm.ask("api/log/fatigue", body).status == 200 for _ in range(25)]

    with serving(gm) as table, ThreadPoolExecutor(8) as pool:
        writers = [pool.submit(way, nth) for nth in range(4) for way in (by_command, by_request)]
        assert finished(gm.process("backup copy.db"))[0] == 0
        results = [result for writer in writers for result in writer.result()]
    assert all(results)
    assert gm["Ada"].fatigue == len(results)
    assert [each.json("verify")["rebuilt"] for each in (gm, GM("copy.db"))] == [False, False]


def test_a_backup_is_named_for_its_time_and_overwrites_nothing(gm):
    assert gm.json("backup")["path"] == "campaign-2027-01-02-193000.db"
    assert "already exists" in gm.refused("backup campaign.db")
    os.mkdir("safe")
    assert gm.json("backup safe/")["path"] == "safe/campaign-2027-01-02-193000.db"
    assert "folder: --db campaign.db or --db campaign-2027" in gm.refused("--db campain.db status")


@pytest.mark.parametrize(
    "line", ["run long.txt", "export -o out.jsonl", "backup out.db", "--db out.db import a.jsonl"]
)
def test_a_full_disk_gets_a_clear_message_and_loses_nothing(gm, line):
    Path("long.txt").write_text(f"note {'caw ' * 500}\n" * 100)
    gm.given("run long.txt --quiet", "export -o a.jsonl")
    before, files = gm.types("history --all"), os.listdir()
    room = gm.path.stat().st_size + 8192 if line.startswith("run") else 100_000
    process = gm.process(line, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    code, _, errors = finished(process)
    assert (code, errors.startswith("Error: "), "space" in errors or "room" in errors) == (1, True, True)
    assert (gm.types("history --all"), gm.json("verify")["sound"], os.listdir()) == (before, True, files)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_that_cannot_be_written_says_whether_the_ruling_was_stored(gm):
    with open("/dev/full", "w") as full:
        assert "recorded all the same" in finished(gm.process("fatigue Ada --add 1", stdout=full))[2]
        assert "Can't write the output" in finished(gm.process("export", stdout=full))[2]
    assert gm["Ada"].fatigue == 1


@pytest.mark.parametrize("line", ["history", "replay", "export", "recap", "fatigue Ada --add 1"])
def test_a_closed_pipe_is_a_quiet_exit(gm, line):
    reader, writer = os.pipe()
    os.close(reader)
    process = gm.process(line, stdout=writer)
    os.close(writer)
    assert finished(process)[::2] == (141, "")
    assert gm["Ada"].fatigue == line.startswith("fatigue")


def test_ctrl_c_in_a_script_stores_none_of_it(gm):
    Path("long.txt").write_text("fatigue Ada --add 1\n" * 500_000)
    process = gm.process("run long.txt")
    while not Path("campaign.db-journal").exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert finished(process)[::2] == (130, "\nStopped. Nothing was stored.\n")
    assert (gm["Ada"].fatigue, gm.json("verify")["sound"]) == (0, True)


def tamper(gm, *statements):
    """Behind the triggers' backs, as a failing disk would."""
    guards = gm.sql("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
    for statement in (
        *[f"DROP TRIGGER {name}" for name, _ in guards],
        *statements,
        *[sql for _, sql in guards],
    ):
        gm.sql(statement)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET data = replace(data, '60.0', '50.0') WHERE place = '00000005~'",
        "UPDATE revisions SET action = CAST(x'fffe' AS TEXT) WHERE ruling = 5",
        "UPDATE revisions SET record = x'00' WHERE ruling = 5",
        "DELETE FROM events WHERE place = '00000005~'",
        "DELETE FROM revisions WHERE ruling = 5",
        "DELETE FROM rulings WHERE number = 5",
    ],
)
def test_a_damaged_ruling_is_named_and_everything_else_can_be_exported(gm, damage):
    tamper(gm, damage)
    assert "aren't whole: #5." in gm.refused("verify")
    assert "and so its copy b.db, is damaged" in gm.refused("backup b.db")
    assert "--skip-damaged" in gm.refused("export -o a.jsonl")
    rescued = GM("rescued.db")
    gm.when("export --skip-damaged -o a.jsonl")
    assert [each["ruling"] for each in rescued.when("import a.jsonl").json("history")["rulings"]] == [
        1,
        2,
        3,
        4,
        6,
    ]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE characters SET state = replace(state, '60.0', '30.0')",
        "DELETE FROM routes",
        "UPDATE checkpoints SET state = replace(state, 'Ada', 'Ida')",
        "UPDATE checkpoints SET players_state = NULL",
    ],
)
def test_verify_rebuilds_damaged_projections_and_checkpoints(gm, damage, monkeypatch):
    monkeypatch.setattr(ledger, "CHECKPOINT_EVERY", 4)
    before = gm.given("fatigue Ada --add 1 --secret", "note Dusk").state()
    gm.sql(damage)
    assert "has been rebuilt" in gm.types("verify")
    assert (gm.state(), gm.json("verify")["rebuilt"]) == (before, False)


def test_verify_names_a_lost_table_and_its_hint_rescues_every_ruling(gm):
    before = gm.state()
    gm.sql("DROP TABLE aids")
    error = gm.refused("verify")
    assert "the aids table is missing" in error
    gm.when(error.rpartition(": tracker ")[2])
    assert GM("new.db").when("import rescued.jsonl").state() == before


def test_verify_names_a_lost_trigger(gm):
    gm.sql("DROP TRIGGER events_no_delete")
    assert "events table has lost its guard" in gm.refused("verify")


@pytest.mark.parametrize(
    "line", ["verify", "status", "replay", "history", "note x", "export", "recap", "undo"]
)
def test_any_page_of_the_file_overwritten_gives_a_result_or_a_clean_error(gm, line):
    whole = gm.path.read_bytes()
    refusals = 0
    for start in range(0, len(whole), 4096):
        gm.path.write_bytes(whole[:start] + b"\xa5" * 4096 + whole[start + 4096 :])
        result = gm.tries(line)
        refusals += result.stderr.startswith("Error: ")
        assert result.exit_code == 0 or result.stderr.startswith("Error: ")
    assert refusals


def test_an_older_file_is_backed_up_and_upgraded_with_its_guards(gm, monkeypatch):
    history, old = gm.types("history"), gm.sql("SELECT * FROM alembic_version")
    gm.types("export -o old.jsonl")
    become_next_release(monkeypatch.setattr)
    assert gm.types("history") == GM("new.db").when("import old.jsonl").types("history") == history
    (backup,) = Path().glob("campaign.db.*.bak")
    assert (GM(backup).sql("SELECT * FROM alembic_version"), gm.sql("SELECT * FROM alembic_version")) == (
        old,
        [("next",)],
    )
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        gm.sql("DELETE FROM rulings")


def test_a_long_read_shows_a_progress_bar_on_a_terminal_only(gm):
    slow = "from tracker.cli import desk, main; desk.PATIENCE = -1; main()"
    command, env = [sys.executable, "-c", slow, "verify"], {**os.environ, **gm.env}
    assert "Verifying  [" in pexpect.run(shlex.join(command), env=env, encoding="utf-8")
    assert subprocess.run(command, env=env, capture_output=True, check=True).stderr == b""


def test_a_replay_does_not_rebuild_good_projections_from_a_damaged_event(gm):
    tamper(gm, "UPDATE events SET data = replace(data, '60.0', '50.0') WHERE place = '00000005~'")
    assert "#5 doesn't match its checksum" in gm.refused("replay --quiet")
