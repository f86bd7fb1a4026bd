"""Campaigns and archives as each release wrote them. Every later release must open them whole.

The files in fixtures/formats are never made again. A new format adds a folder beside them.
"""

import json
import os
import shutil
import sqlite3
from pathlib import Path

import pytest

from tests.gm import GM
from tracker.rules import BUILT_IN
from tracker.store.file import SCHEMA_REVISION

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"
SAVED = sorted([*FORMATS.glob("*/*.db"), *FORMATS.glob("*/*.jsonl")])


def within(expected, found):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        return all(key in found and within(value, found[key]) for key, value in expected.items())
    if isinstance(expected, list):
        return len(expected) == len(found) and all(map(within, expected, found))
    return expected == found


def test_todays_format_is_kept_for_every_game():
    assert all(
        (FORMATS / SCHEMA_REVISION / f"{game}{kind}").exists()
        for game in BUILT_IN
        for kind in (".db", ".jsonl")
    )


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_it_opens_whole_and_can_be_played_on(saved):
    gm, expected = GM(dice="roll"), json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    if saved.suffix == ".db":
        shutil.copyfile(saved, gm.path)
    else:
        gm.types(["import", str(saved)])
    assert within(expected["verify"], gm.json("verify"))
    assert within(expected["status"], gm.json("status"))
    assert within(expected["status"], gm.json("replay"))
    assert within(expected["history"], gm.json("history --all")["rulings"])
    assert "Spy" not in gm.types("recap --all")
    assert within(expected["status"], gm.when("undo 2 --yes", "redo --yes", "note Later").json("status"))


def released(game):
    return GM(shutil.copyfile(FORMATS / "0001" / f"{game}.db", "campaign.db"), dice="roll")


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_ruling_of_a_released_campaign_can_be_undone_and_redone(game):
    gm = released(game)
    before = gm.state()
    for ruling in gm.json("history")["rulings"][1:]:
        assert gm.when(f"undo {ruling['ruling']} --yes", "redo --yes").state() == before
    assert gm.json("verify")["sound"]


def test_an_older_file_is_copied_and_then_upgraded_with_its_guards():
    gm = released("sw")
    gm.path.chmod(0o600)
    assert not gm.json("verify")["rebuilt"]
    (copy,) = Path().glob("campaign.db.format-0001-*.bak")
    assert [each.sql("SELECT * FROM alembic_version") for each in (GM(copy), gm)] == [
        [("0001",)],
        [("0002",)],
    ]
    assert copy.stat().st_mode == gm.path.stat().st_mode
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        gm.sql("DELETE FROM revisions")


def test_a_read_only_older_file_can_be_looked_at(monkeypatch):
    gm = released("sohl")
    whole = gm.path.read_bytes()
    gm.path.chmod(0o444)
    monkeypatch.setattr("os.access", lambda path, mode: mode != os.W_OK)  # root may write anything
    gm.given("status", "history", "replay", "verify", "recap -o tonight.md", "export -o a.jsonl")
    assert "read-only" in gm.refused("note Dusk")
    assert (gm.path.read_bytes(), list(Path().glob("*.bak"))) == (whole, [])


def test_rolls_that_were_stored_with_no_owner_find_theirs():
    gm = GM().when(f"import {FORMATS.parent}/upgrade/shared-rest.jsonl", "undo 4 --yes")
    assert [wound["severity"] for wound in gm["Bram"].injuries] == ["M1"]


def test_a_secret_character_stays_in_a_rest_that_they_were_stored_in():
    gm = GM().when(f"import {FORMATS.parent}/upgrade/secret-rester.jsonl", "undo 5 --yes")
    assert gm["Spy"].hp == 7
