"""`tracker session`."""

import click

from tracker.cli.console import Console
from tracker.cli.recording import Actions
from tracker.cli.usage import json_option
from tracker.text.lines import headed


@click.group("session", cls=Actions, example="tracker session list")
def command() -> None:
    """Start and list sessions. Play before the first start is session 1."""


@command.command("list", example="tracker session list")
@json_option
@click.pass_obj
def list_all(console: Console, as_json: bool) -> None:
    """List the sessions."""
    sessions = console.campaign.sessions()
    if as_json:
        keys = "number", "title", "ruling", "started_at", "date"
        console.say_json({"sessions": [{key: getattr(each, key) for key in keys} for each in sessions]})
        return
    rows = [[str(each.number), each.date, f"#{each.ruling}", each.title] for each in sessions]
    heading = ["Session", "Date", "From", "Title"]
    theirs = {each.ruling: str(each.number) for each in console.campaign.story(players=True).sessions}
    if any(theirs.get(each.ruling) != str(each.number) for each in sessions):
        heading.append("In the players' recaps")
        for row, each in zip(rows, sessions, strict=True):
            row.append(f"session {theirs[each.ruling]}" if each.ruling in theirs else "secret")
    console.say(headed(heading, rows))
