"""Writers killed at random moments. KILLS sets how many, shared among the kinds of write."""

import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from tests.gm import GM

KINDS = ["log", "correction", "run", "import", "upgrade"]
TURNS = int(os.environ.get("KILLS", 40)) // len(KINDS)
ROOT = Path(__file__).parents[2]


@pytest.fixture
def gm():
    table = GM.of("sohl", dice="roll").given(
        *("character add Ada", "character add Bram climbing=60", "route add Crag --pitch '9000 angle=30'"),
        *(
            "route add Path --pitch '100000 sv=30 easy=yes'",
            "rules set harmless_fall=100000",
            "move Bram Crag --to foot",
        ),
        *("move Ada Path --to foot", *["climb Bram 1 endurance=9"] * 8),
    )
    table.types("export -o whole.jsonl")
    return table


def killed(kind, turn):
    """The labels of the writes that were acknowledged."""
    command = [sys.executable, "-m", "tests.storage.writer", kind, str(turn)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env={**os.environ, "PYTHONPATH": str(ROOT)}
    ) as writer:
        first = writer.stdout.readline()
        assert first, "the writer failed by itself"
        time.sleep(random.Random(f"{kind} {turn}").uniform(0, 0.12))
        assert writer.poll() is None, "the writer failed by itself"
        writer.kill()
        return (first + writer.stdout.read()).split()


def assert_sound(gm):
    findings = gm.json("verify")
    assert (findings["sound"], findings["rebuilt"]) == (True, False)


@pytest.mark.parametrize(("kind", "rulings"), [("log", 1), ("correction", 1), ("run", 20)])
def test_every_acknowledged_write_is_there_and_none_is_half_there(gm, kind, rulings):
    start = gm.path.read_bytes()
    for turn in range(TURNS):
        gm.path.write_bytes(start)
        acknowledged = killed(kind, turn)
        assert_sound(gm)
        history = gm.json("history")["rulings"]
        found = Counter(each["note"] or each["action"].get("text") for each in history if each["ruling"] > 16)
        assert set(found.values()) == {rulings}
        assert found.keys() >= set(acknowledged)
        assert len(found) - len(acknowledged) in (0, 1)
        if kind == "correction":  # each later climb was judged again with all the fatigue inserted
            assert -len(found) in [term["value"] for term in gm.json("explain 9")["working"][1]["terms"]]


@pytest.mark.parametrize("kind", ["import", "upgrade"])
def test_an_import_or_an_upgrade_is_whole_or_has_not_happened(gm, kind):
    if kind == "upgrade":
        gm = GM(
            shutil.copy(shutil.copy(ROOT / "fixtures/formats/0001/sohl.db", "released.db"), "upgraded.db")
        )
    history = gm.types("history --all")
    for turn in range(TURNS):
        acknowledged = killed(kind, turn)
        files = list(Path().glob(f"w{turn}-*.db"))
        assert {path.stem for path in files} >= set(acknowledged)
        for path in files:
            assert GM(path).json("verify")["sound"]
            assert GM(path).types("history --all") == history
            path.unlink()
