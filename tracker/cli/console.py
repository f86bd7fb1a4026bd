"""What one run of the command has to hand: the campaign, the terminal, and where output goes."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import Any, NoReturn, Self

import click
import msgspec

from tracker.campaign import Campaign, Outcome
from tracker.campaign.persistence.past import Progress
from tracker.errors import BadInput, TrackerError
from tracker.model.dice import MissingRoll, Roll
from tracker.model.judging import Ruleset
from tracker.model.wording import UNPRINTABLE, listed, quoted
from tracker.rules import BUILT_IN, ruleset_named
from tracker.store.file import NoCampaign
from tracker.text.lines import Line

STYLES: dict[str, dict[str, str | bool]] = {
    "heading": {"bold": True},
    "outcome": {"fg": "green"},
    "alarm": {"fg": "red", "bold": True},
    "faint": {"dim": True},
    "struck": {"dim": True, "strikethrough": True},
}
APP = "climb-tracker"  # the name of the package, and of the user's settings folder
LINES_AT_ONCE = 500
PATIENCE = 0.3  # seconds before a progress bar appears


def in_colour(err: bool = False) -> bool:
    stream = sys.stderr if err else sys.stdout
    return (
        stream is not None
        and stream.isatty()
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
    )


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


class Output(msgspec.Struct):
    path: str | None  # None for standard output
    force: bool


class Console:
    def __init__(self) -> None:
        self.named: str | None = None  # by --db
        self.opened: Campaign | None = None
        self.words: list[str] = []
        self.in_shell = False
        self.everything = False  # whether a preview shows every change
        self.previewed: set[tuple[int, int]] = set()  # the head and the number of each that was shown
        self.told_so_far: list[Line] = []  # what came of the dice, before the last question

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self.opened:
            self.opened.close()
            self.opened = None

    @property
    def chosen(self) -> str | None:
        return self.named or os.environ.get("TRACKER_DB")

    @property
    def path(self) -> str:
        return os.path.expanduser(self.chosen or "campaign.db")

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            self.opened = Campaign.open(self.path)
            referee = self.opened.referee
            referee.ask = asks_for_dice()
            if self.at_terminal:
                referee.prompt, referee.confirm = self.prompt, self.confirm
        return self.opened

    def missing_hint(self) -> str:
        from difflib import get_close_matches

        hint = "Name a file with --db."
        if not os.path.exists(self.path):
            hint = self.pointed(f"Start one: tracker init --ruleset {BUILT_IN[0]}")
        here = [name for name in os.listdir() if name.endswith(".db") and name != self.path]
        if nearest := get_close_matches(os.path.basename(self.path), here, cutoff=0):
            return f"In this folder: {listed([f'--db {quoted(name)}' for name in nearest], 'or')}. {hint}"
        return hint

    @property
    def at_terminal(self) -> bool:
        return sys.stdin is not None and sys.stdin.isatty()

    def prompt(self, missing: MissingRoll) -> Roll | None:
        from tracker.text.results import so_far

        die, lines = missing.die, so_far(missing)
        known = len(self.told_so_far) if lines[: len(self.told_so_far)] == self.told_so_far else 0
        self.say(lines[known:], err=True)
        self.told_so_far = lines
        how = "name it" if die.rows else f"roll {die}"
        question = f"{die.name}: {how}, for {missing.need} [Enter rolls it]"
        while True:
            answer = click.prompt(question, default="", show_default=False, err=True)
            try:
                return die.parse(answer, missing.occurrence) if answer.strip() else None
            except TrackerError as error:
                click.echo(
                    defused(f"{error.message} {error.hint.replace(f'--roll {die.name}=', '')}"), err=True
                )

    def show_preview(self, outcome: Outcome, err: bool) -> None:
        from tracker.text.preview import preview

        self.previewed.add((outcome.head, outcome.target.after.number))
        self.say([*preview(outcome, self.campaign.story().whole_cast(), self.everything), Line()], err)

    def confirm(self, outcome: Outcome) -> bool:
        if outcome.again:
            self.say([Line("Someone else has written meanwhile. Here it is again:", "alarm")], err=True)
        self.show_preview(outcome, err=True)
        return click.confirm("Go ahead?", err=True)

    @property
    def typed(self) -> str:
        return " ".join(["tracker", *map(quoted, self.words)])

    def say(self, lines: Iterable[Line], err: bool = False) -> None:
        colour, rest = in_colour(err), iter(lines)
        while batch := list(islice(rest, LINES_AT_ONCE)):
            click.echo("\n".join(map(styled, batch) if colour else [line.text for line in batch]), err=err)

    def say_json(self, report: object) -> None:
        click.echo(msgspec.json.format(msgspec.json.encode(report)).decode())

    def stream_json(self, key: str, reports: Iterable[object]) -> None:
        """One object with one list in it, which may be too long to hold in memory."""
        items = (
            f"{',' if nth else ' '} {msgspec.json.encode(each).decode()}" for nth, each in enumerate(reports)
        )
        self.say(map(Line, chain([f'{{"{key}": ['], items, ["]}"])))

    @contextmanager
    def progress(self, label: str, streaming: bool = False) -> Iterator[Progress]:
        """A bar on a terminal, once the work has proved slow. `streaming` work may be printing there."""
        began, watched = time.monotonic(), os.isatty(2) and not (streaming and os.isatty(1))
        with ExitStack() as stack:
            bars: list[Any] = []

            def advance(share: float) -> None:
                if watched and not bars and time.monotonic() - began > PATIENCE:
                    bars.append(
                        stack.enter_context(click.progressbar(length=1000, label=label, file=sys.stderr))
                    )
                for bar in bars:
                    bar.update(max(int(share * 1000) - bar.pos, 0))

            yield advance
            for bar in bars:
                bar.update(1000 - bar.pos)

    @contextmanager
    def reading_all(self, label: str, streaming: bool = False) -> Iterator[None]:
        with self.progress(label, streaming) as progress, self.campaign.reporting(progress):
            yield

    def deliver(self, output: Output, chunks: Iterable[bytes], kind: str, private: bool) -> None:
        """Only this campaign's own earlier output of that kind, unedited, is replaced unasked."""
        if (path := output.path) is None:
            for chunk in chunks:
                click.echo(chunk, nl=False)
            return
        from tracker.files import write_file

        def may_replace(digest: str) -> bool:
            if output.force or (self.opened and self.opened.wrote(kind, digest)):
                return True
            question = f"{defused(path)} exists, and is not as this campaign last wrote it. Replace it?"
            return self.at_terminal and click.confirm(question, err=True)

        digest = write_file(os.path.expanduser(path), chunks, may_replace, self.path if private else None)
        if self.opened:
            self.opened.remember_output(kind, digest)
        self.say([Line(f"Wrote {defused(path)}.", "faint")], err=True)

    def pointed(self, advice: str) -> str:
        """A suggested command must reach the same campaign."""
        if self.in_shell:
            return re.sub(r"(^|: )tracker ", r"\1", advice)
        if not self.named or "--db" in advice:
            return advice
        return re.sub(r"(^|: )tracker ", lambda match: f"{match[0]}--db {quoted(self.path)} ", advice)

    def stopped(self) -> None:
        """After Ctrl-C. A write is whole or absent, but which may be for the GM to look up."""
        advice = self.pointed("To see what was stored: tracker history")
        click.echo(f"\nStopped. {advice if self.has_written else 'Nothing was stored.'}", err=True)

    @property
    def has_written(self) -> bool:
        return self.opened is not None and self.opened.has_written

    def complain(self, error: TrackerError) -> None:
        label = styled(Line("Error:", "alarm")) if in_colour(err=True) else "Error:"
        hint = self.pointed(
            self.missing_hint() if isinstance(error, NoCampaign) else error.hint or "tracker status"
        )
        click.echo(f"{label} {defused(error.message)}\nHint: {defused(hint)}", err=True)

    def fail(self, error: TrackerError) -> NoReturn:
        self.complain(error)
        raise click.exceptions.Exit(2 if isinstance(error, BadInput) else 1)


def game_at(console: Console) -> Ruleset[Any]:
    """Help needs no campaign: without one, it describes the first game."""
    try:
        return console.campaign.ruleset
    except NoCampaign:
        return ruleset_named(BUILT_IN[0])
