"""Rewrite the command reference from the help, and each page's example output from a real run."""

import os
import re
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import click
from click.testing import CliRunner
from freezegun import freeze_time

from tracker.cli.console import Console
from tracker.cli.root import tracker
from tracker.rules import BUILT_IN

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


def command_paths(command: click.Command, ctx: click.Context, path: str = "") -> Iterator[str]:
    yield path
    if isinstance(command, click.Group):
        for name in command.list_commands(ctx):
            yield from command_paths(command.get_command(ctx, name), ctx, f"{path} {name}".strip())


def help_pages(game: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder, Console() as console:
        console.named = os.path.join(folder, "campaign.db")
        db = f"--db {shlex.quote(console.named)}"
        output(f"{db} init --ruleset {game}")
        paths = list(command_paths(tracker, click.Context(tracker, obj=console)))
        return {path: output(f"{db} {path} --help") for path in paths}


def reference() -> str:
    helps: dict[str, dict[str, list[str]]] = {}
    for game in BUILT_IN:
        for path, text in help_pages(game).items():
            helps.setdefault(path, {}).setdefault(text, []).append(game)
    page = "# Commands\n\nThis is the `--help` of every command. `make docs` writes it.\n"
    groups = list(helps)
    for path in sorted(helps, key=lambda path: groups.index(path.partition(" ")[0])):
        page += f"\n## tracker {path}".rstrip() + "\n"
        for text, games in helps[path].items():
            page += (
                ""
                if len(games) == len(BUILT_IN)
                else f"\nUnder {' and '.join(f'`{game}`' for game in games)}:\n"
            )
            page += f"\n```text\n{text}```\n"
    return page


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
    for each in PAGES:
        each.write_text(refreshed(each), encoding="utf-8")
