"""Campaigns and archives as each release wrote them. Every later release must open them whole.

The files in fixtures/formats are never made again. A new format adds a folder beside them.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.gm import GM
from tracker.rules import GAMES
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
        (FORMATS / SCHEMA_REVISION / f"{game}{kind}").exists() for game in GAMES for kind in (".db", ".jsonl")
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
