"""Commands that change the campaign: each is one transaction, or a part of a script's."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

import click
from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign import Request, Result, Ruling
from tracker.campaign.outcome import NeedsYes
from tracker.campaign.reports import Report, results_report
from tracker.cli.console import Console
from tracker.cli.usage import Command
from tracker.model.parsers import ruling_number
from tracker.model.wording import span
from tracker.text.lines import Line
from tracker.text.results import passed_over, tell_result
from tracker.text.story import PAST, unneeded

Voice = Literal["text", "json", "quiet"]


class Done(Struct):
    """What a command did, told only in the voice that was asked for."""

    rulings: list[int] = []
    lines: list[Line] = []
    report: Report = {}

    def add(self, more: "Done") -> None:
        self.rulings += more.rulings
        self.lines += more.lines


def request_from(params: Mapping[str, Any], **more: Any) -> Request:
    """A command's parameters have the names of a request's keys."""
    rolls_for: dict[int, list[str]] = {}
    for ruling, _, roll in (word.partition(":") for word in params.get("roll_for", ())):
        rolls_for.setdefault(ruling_number(ruling), []).append(roll)
    keys = {key: params[key] for key in Request.__struct_fields__ if key in params}
    return replace(Request(**keys, **more), ask=params.get("ask") or None, rolls_for=rolls_for)


def told(console: Console, voice: Voice, results: list[Result]) -> Done:
    done = Done([each.ruling.number for each in results if each.stored])
    if voice == "json" and results:
        done.report = results_report(results)
    for result in results:
        done.lines += (
            lines_for(console, result)
            if voice == "text"
            else [*unneeded(result.ruling) * (not result.outcome), *passed_over(result)]
        )
    return done


def lines_for(console: Console, result: Result) -> list[Line]:
    number = result.outcome.span if result.outcome else result.ruling.number
    if (console.campaign.referee.began, result.ruling.number) in console.previewed:
        lines = [Line(f"{PAST[result.kind]} #{number}."), *passed_over(result)]
    else:
        lines = tell_result(result, console.campaign, console.everything)
    if not result.stored:
        return [*lines, Line(), Line("A dry run: nothing was stored.", "faint")]
    if result.kind == "undo":
        lines.append(Line(console.pointed(f"To bring it back: tracker redo {number}"), "faint"))
    return lines


def logged_with(console: Console, ruling: Ruling) -> list[int]:
    """Those just before it that are the same deed, at the same moment, by other characters."""
    numbers, actors = [], set(ruling.action.actors)
    for other in map(console.campaign.ruling, range(ruling.number - 1, 1, -1)):
        alike = (other.logged_at, other.action.verb) == (ruling.logged_at, ruling.action.verb)
        if not (alike and other.stands and other.action.actors and actors.isdisjoint(other.action.actors)):
            break
        numbers.append(other.number)
        actors.update(other.action.actors)
    return numbers


class Writing(Command):
    """Its name is its verb, and its parameters are its request."""

    def submission(self, params: Mapping[str, Any]) -> tuple[str, Request]:
        return str(self.name), request_from(params)

    def perform(self, console: Console, voice: Voice, params: Mapping[str, Any]) -> Done:
        console.everything = params.get("everything", False)
        verb, request = self.submission(params)
        done = told(console, voice, results := console.campaign.submit(verb, request))
        if verb == "undo" and request.ruling is None and (rest := logged_with(console, results[0].ruling)):
            done.lines.append(
                Line(
                    console.pointed(f"The rest of that group's rulings stand: tracker undo {span(rest)}"),
                    "faint",
                )
            )
        return done

    def invoke(self, ctx: click.Context) -> None:
        console: Console = ctx.obj
        voice: Voice = "json" if ctx.params["as_json"] else "text"
        try:
            with console.reading_all("Judging again"):
                done = console.campaign.atomically(lambda: self.perform(console, voice, ctx.params))
        except NeedsYes as unagreed:
            console.show_preview(unagreed.outcome, err=voice == "json")
            unagreed.hint = f"To go ahead: {console.typed} --yes"
            raise
        if voice == "json":
            console.say_json(done.report)
        else:
            console.say(done.lines)


def correction_options(hidden: bool = False, keep: bool = True) -> list[click.Parameter]:
    option = partial(click.Option, hidden=hidden)
    return [
        *[option(["--keep"], is_flag=True, help="Leave later rulings as they were played.")] * keep,
        option(["--reason"], metavar="TEXT", default="", help="Why, for the record."),
        option(["--yes", "-y"], is_flag=True, help="Change later rulings without asking."),
        option(["--dry-run"], is_flag=True, help="Show what would change, and store nothing."),
        option(["--all", "everything"], is_flag=True, help="Show every changed ruling."),
        option(["--roll-for"], metavar="N:NAME=VALUE", multiple=True, help="A roll that ruling N now needs."),
    ]
