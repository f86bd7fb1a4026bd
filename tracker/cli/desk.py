"""What one run of the command has to hand: the campaign, the terminal, and where output goes."""

import os
import re
import sys
from collections.abc import Iterable
from itertools import chain, islice
from typing import NoReturn, Self

import click
import msgspec

from tracker.campaign import Campaign
from tracker.errors import BadInput, TrackerError
from tracker.model.dice import MissingRoll, Roll
from tracker.model.names import UNPRINTABLE, quoted
from tracker.store.file import NoCampaign
from tracker.telling.lines import Line

STYLES: dict[str, dict[str, str | bool]] = {
    "heading": {"bold": True},
    "outcome": {"fg": "green"},
    "alarm": {"fg": "red", "bold": True},
    "faint": {"dim": True},
    "struck": {"dim": True, "strikethrough": True},
}
LINES_AT_ONCE = 500


def in_colour(err: bool = False) -> bool:
    stream = sys.stderr if err else sys.stdout
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def styled(line: Line) -> str:
    return click.style(line.text, **STYLES[line.tone]) if line.tone in STYLES else line.text  # type: ignore[arg-type]


def defused(text: str) -> str:
    """An error may quote anything that was typed."""
    return re.sub(UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)


def asks_for_dice() -> bool | None:
    mode = os.environ.get("TRACKER_DICE", "").strip().lower()
    if mode not in ("", "ask", "roll"):
        raise BadInput(f"TRACKER_DICE is '{mode}', not ask or roll.", "Change it, or unset it.")
    return mode == "ask" if mode else None


class Desk:
    def __init__(self) -> None:
        self.named: str | None = None  # by --db
        self.opened: Campaign | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self.opened:
            self.opened.close()

    @property
    def chosen(self) -> str | None:
        return self.named or os.environ.get("TRACKER_DB")

    @property
    def path(self) -> str:
        return os.path.expanduser(self.chosen or "campaign.db")

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            try:
                self.opened = Campaign.open(self.path)
            except NoCampaign as error:
                if not self.chosen and (
                    here := sorted(name for name in os.listdir() if name.endswith(".db"))
                ):
                    error.hint = f"Add --db {quoted(here[0])} to use that file. {error.hint}"
                raise
            self.opened.ask = asks_for_dice()
            self.opened.prompt = self.prompt if self.at_terminal else None
        return self.opened

    @property
    def at_terminal(self) -> bool:
        return sys.stdin is not None and sys.stdin.isatty()

    def prompt(self, missing: MissingRoll) -> Roll | None:
        die = missing.die
        how = "name it" if die.table else f"roll {die}"
        question = f"{die.name}: {how}, for {missing.need} [Enter rolls it]"
        while True:
            answer = click.prompt(question, default="", show_default=False, err=True)
            try:
                return die.parse(answer, missing.occurrence) if answer.strip() else None
            except TrackerError as error:
                click.echo(defused(error.message), err=True)

    def say(self, lines: Iterable[Line]) -> None:
        colour, rest = in_colour(), iter(lines)
        while batch := list(islice(rest, LINES_AT_ONCE)):
            click.echo("\n".join(map(styled, batch) if colour else [line.text for line in batch]))

    def say_json(self, report: object) -> None:
        click.echo(msgspec.json.format(msgspec.json.encode(report)).decode())

    def stream_json(self, key: str, reports: Iterable[object]) -> None:
        """One object with one list in it, which may be too long to hold in memory."""
        items = (
            f"{',' if nth else ' '} {msgspec.json.encode(each).decode()}" for nth, each in enumerate(reports)
        )
        self.say(map(Line, chain([f'{{"{key}": ['], items, ["]}"])))

    def pointed(self, advice: str) -> str:
        """A suggested command must reach the same campaign."""
        if not self.named or "--db" in advice:
            return advice
        return re.sub(r"(^|: )tracker ", lambda match: f"{match[0]}--db {quoted(self.path)} ", advice)

    def fail(self, error: TrackerError) -> NoReturn:
        label = styled(Line("Error:", "alarm")) if in_colour(err=True) else "Error:"
        hint = self.pointed(error.hint or "tracker status")
        click.echo(f"{label} {defused(error.message)}\nHint: {defused(hint)}", err=True)
        raise click.exceptions.Exit(2 if isinstance(error, BadInput) else 1)
