"""`tracker session`."""

import click

from tracker.cli.commands import json_option
from tracker.cli.desk import Desk
from tracker.cli.recording import Actions
from tracker.telling.lines import table


@click.group("session", cls=Actions, example="tracker session list")
def command() -> None:
    """Start and list sessions. Play before the first start is session 1."""


@command.command("list", example="tracker session list")
@json_option
@click.pass_obj
def list_all(desk: Desk, as_json: bool) -> None:
    """List the sessions."""
    sessions = desk.campaign.sessions()
    if as_json:
        keys = "number", "title", "ruling", "started_at"
        desk.say_json({"sessions": [{key: getattr(each, key) for key in keys} for each in sessions]})
        return
    rows = [[str(each.number), each.started_at[:10], f"#{each.ruling}", each.title] for each in sessions]
    desk.say(table(["Session", "Date", "From", "Title"], rows))
