"""Rewrite the command reference from the help, and each page's example output from a real run."""

import re
import shlex
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner
from freezegun import freeze_time

from docs.reference import reference
from tracker.cli.root import tracker

SEED = "manual 306"  # with which nobody falls in the first session
DOCS = Path(__file__).resolve().parent
REFERENCE = DOCS / "commands.md"
PAGES = [DOCS.parent / "README.md", *sorted(page for page in DOCS.rglob("*.md") if page != REFERENCE)]


def output(line: str) -> str:
    env = dict.fromkeys(["TRACKER_DB", "TRACKER_DICE"])
    return (
        CliRunner()
        .invoke(tracker, shlex.split(line), env=env, catch_exceptions=False, terminal_width=100)
        .output
    )


def shown(line: str) -> str:
    command, _, last = line.partition(" | tail -n ")
    return "".join(output(command).splitlines(keepends=True)[-int(last or 0) :])


def rerun(block: re.Match[str]) -> str:
    commands = re.findall(r"(?m)^\$ tracker (.*)", block[0])
    return "```console\n" + "".join(f"$ tracker {line}\n{shown(line)}" for line in commands) + "```"


def refreshed(page: Path) -> str:
    """A page's examples run in order, in one empty folder, and always with the same dice."""
    seed = patch("secrets.token_hex", return_value=SEED)
    with tempfile.TemporaryDirectory() as folder, chdir(folder), freeze_time("2027-01-02 19:30"), seed:
        return re.sub(r"(?ms)^```console\n.*?^```", rerun, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
    for each in PAGES:
        each.write_text(refreshed(each), encoding="utf-8")
