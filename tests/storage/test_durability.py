"""Many writers, full disks, closed pipes and backups, on real files."""

import os
import resource
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pexpect
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.gm import GM
from tests.server import serving
from tracker.campaign import Campaign, Request
from tracker.store import places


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


def test_a_long_read_shows_a_progress_bar_on_a_terminal_only(gm):
    slow = "from tracker.cli import console, main; console.PATIENCE = -1; main()"
    command, env = [sys.executable, "-c", slow, "verify"], {**os.environ, **gm.env}
    assert "Verifying  [" in pexpect.run(shlex.join(command), env=env, encoding="utf-8")
    assert subprocess.run(command, env=env, capture_output=True, check=True).stderr == b""


def test_a_commit_is_synced_through_the_drives_cache(gm):
    with Campaign.open(gm.path) as campaign:
        settings = [
            campaign._ledger.db.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")
        ]
    assert settings == [(1,), (3,)]


def test_rulings_inserted_one_before_another_keep_short_places(gm):
    with Campaign.open(gm.path) as campaign:

        def insert(before):
            return campaign.insert(before, "log note", Request({"text": "Earlier"})).target.after.number

        first = last = insert(6)
        for _ in range(40):
            first, last = insert(first), insert(6)
        numbers = [ruling.number for ruling in campaign.history()]
    assert numbers == [1, 2, 3, 4, 5, *range(first, 7, -2), *range(7, last + 1, 2), 6]
    assert gm.sql("SELECT max(length(place)) FROM revisions") == [(18,)]


@given(st.lists(st.integers(0, 1000), max_size=60))
def test_there_is_room_between_any_two_places(picks):
    story = [places.FIRST, "00000002.00000001~", *map(places.place_at_end, (2, 3))]
    for pick in picks:
        at = 1 + pick % (len(story) - 1)
        story.insert(at, places.place_between(story[at - 1], story[at]))
    assert story == sorted(set(story))
