"""A GM at a keyboard: given some lines, when one more is typed, then look at the state."""

import json
import os
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from click.testing import CliRunner

from tracker.campaign import Campaign
from tracker.cli.root import COMMANDS, tracker
from tracker.store.schema import create_schema

TRACKER = [sys.executable, "-m", "tracker"]


@cache
def new_campaign(game):
    """The bytes of a campaign just begun. Its seed is fixed, so rolled dice are the same in every run."""
    with tempfile.TemporaryDirectory() as folder:
        Path(path := f"{folder}/new.db").touch()
        create_schema(path, game, seed="tests")
        with Campaign.open(path) as campaign:
            campaign.record("init", {})
        return Path(path).read_bytes()


def words(line):
    split = shlex.split(line)
    return split if not split or split[0] in COMMANDS or split[0].startswith("-") else ["log", *split]


class GM:
    """Every roll must be given, unless `dice` is "roll"."""

    def __init__(self, path="campaign.db", dice="ask"):
        self.path = Path(path)
        self.env = {"TRACKER_DB": str(path), "TRACKER_DICE": dice}

    @classmethod
    def of(cls, game, path="campaign.db", dice="ask"):
        Path(path).write_bytes(new_campaign(game))
        return cls(path, dice)

    def tries(self, line, input=None):
        typed = words(line) if isinstance(line, str) else line
        return CliRunner().invoke(tracker, typed, input, self.env, catch_exceptions=False)

    def types(self, line, input=None):
        result = self.tries(line, input)
        assert result.exit_code == 0, f"{line}\n{result.stderr}"
        return result.stdout

    def given(self, *lines):
        for line in lines:
            self.types(line)
        return self

    when = given

    def refused(self, line, input=None):
        """The error, having checked that it is a clean one and that nothing was stored."""
        before = self.path.is_file() and self.path.read_bytes()
        result = self.tries(line, input)
        assert result.exit_code in (1, 2), f"{line}\n{result.stdout}"
        error, hint = result.stderr.splitlines()[-2:]
        assert error.startswith("Error: ")
        assert hint.startswith("Hint: ")
        assert (self.path.is_file() and self.path.read_bytes()) == before
        return result.stderr

    def json(self, line):
        return json.loads(self.types(f"{line} --json"))

    def logs(self, line):
        """The number of the ruling made."""
        return self.json(line)["ruling"]

    def __getitem__(self, name):
        return SimpleNamespace(**self.json("status")["characters"][name])

    def pitch(self, route, number=1):
        return SimpleNamespace(**self.json("status")["routes"][route]["pitches"][number - 1])

    def state(self, line="status"):
        report = self.json(line)
        return {key: report[key] for key in ("clock", "characters", "routes")}

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
            return db.execute(statement, values).fetchall()

    def process(self, line, **options):
        """The command in a process of its own."""
        options = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "stdin": subprocess.DEVNULL,
            **options,
        }
        env = {**os.environ, **self.env, **options.pop("env", {})}
        return subprocess.Popen([*TRACKER, *words(line)], env=env, encoding="utf-8", **options)
