"""Commands that change the campaign: each is one transaction, or a part of a script's."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import click
from msgspec import Struct

from tracker.campaign import Outcome
from tracker.campaign.outcome import NeedsYes
from tracker.campaign.reports import Report, outcome_report
from tracker.cli.commands import RULING, Command
from tracker.cli.desk import Desk
from tracker.telling.lines import Line

Voice = Literal["text", "json", "quiet"]


class Done(Struct):
    """What a command did, told only in the voice that was asked for."""

    rulings: list[int] = []
    lines: list[Line] = []
    report: Report = {}

    @property
    def last(self) -> int | None:
        return self.rulings[-1] if self.rulings else None

    def add(self, more: "Done") -> None:
        self.rulings += more.rulings
        self.lines += more.lines
        self.report = more.report


class Writing(Command):
    """Unless `perform` is overridden, the callback is given the desk, the voice and the parameters."""

    def perform(self, desk: Desk, voice: Voice, params: dict[str, Any]) -> Done:
        assert self.callback
        done: Done = self.callback(
            desk, voice, **{key: value for key, value in params.items() if key != "as_json"}
        )
        return done

    def invoke(self, ctx: click.Context) -> None:
        desk: Desk = ctx.obj
        voice: Voice = "json" if ctx.params["as_json"] else "text"
        try:
            done = desk.campaign.atomically(lambda: self.perform(desk, voice, ctx.params))
        except NeedsYes as unagreed:
            desk.show_preview(unagreed.outcome, err=voice == "json")
            unagreed.hint = f"To go ahead: {desk.typed} --yes"
            raise
        if voice == "json":
            desk.say_json(done.report | {"rulings": done.rulings})
        else:
            desk.say(done.lines)


def correction_options(hidden: bool = False) -> list[click.Parameter]:
    option = partial(click.Option, hidden=hidden)
    return [
        option(["--reason"], metavar="TEXT", default="", help="Why, for the record."),
        option(["--yes", "-y"], is_flag=True, help="Change later rulings without asking."),
        option(["--dry-run"], is_flag=True, help="Show what would change, and store nothing."),
        option(["--all", "everything"], is_flag=True, help="Show every changed ruling."),
        option(["--roll-for"], metavar="N:NAME=VALUE", multiple=True, help="A roll that ruling N now needs."),
    ]


def keep_option() -> click.Option:
    return click.Option(["--keep"], is_flag=True, help="Leave later rulings as they were played.")


def corrected(desk: Desk, voice: Voice, params: dict[str, Any], correct: Callable[..., Outcome]) -> Done:
    """Make a correction on the terms given, and tell it unless the GM has just been shown it."""
    from tracker.telling.preview import PAST, preview

    desk.everything = params["everything"]
    rolls_for: dict[int, list[str]] = {}
    for ruling, _, roll in (word.partition(":") for word in params["roll_for"]):
        rolls_for.setdefault(RULING.convert(ruling, None, None), []).append(roll)
    terms = {term: params[term] for term in ("reason", "keep", "yes", "dry_run") if term in params}
    with desk.reading_all("Judging again"):
        outcome = correct(**terms, rolls_for=rolls_for)
    number = outcome.target.after.number
    done = Done([number] if outcome.stored else [], report=outcome_report(outcome) if voice == "json" else {})
    if voice == "text" and outcome.head in desk.previewed:
        done.lines = [Line(f"{PAST[outcome.kind]} #{number}.")]
    elif voice == "text":
        done.lines = preview(outcome, desk.campaign.cast(), desk.everything)
        done.lines += [] if outcome.stored else [Line(), Line("A dry run: nothing was stored.", "faint")]
    if voice == "text" and outcome.stored and outcome.kind == "undo":
        done.lines.append(Line(desk.pointed(f"To bring it back: tracker redo {number}"), "faint"))
    return done
