"""`tracker init`."""

import os

import click

from tracker.campaign import Campaign
from tracker.cli.commands import Command, json_option
from tracker.cli.desk import Desk
from tracker.errors import BadInput, FileProblem
from tracker.model.names import listed, quoted
from tracker.rules import GAMES
from tracker.telling.lines import Line


@click.command("init", cls=Command, example='tracker init --ruleset sohl --name "The Raven Road"')
@click.option("--ruleset", metavar="|".join(GAMES), help="The game to play. It can't be changed later.")
@click.option("--name", metavar="TEXT", help="The campaign's name.")
@click.option("--units", metavar="ft|m", default="ft", help="The unit of lengths. Default: ft.")
@click.option("--dice", metavar="roll|ask", default="roll", help="Roll missing dice (the default), or ask.")
@json_option
@click.pass_obj
def command(desk: Desk, ruleset: str | None, name: str | None, units: str, dice: str, as_json: bool) -> None:
    """Start a campaign in a new file."""
    if ruleset is None:
        raise BadInput(
            f"init needs --ruleset: {listed(list(GAMES), 'or')}.",
            f"tracker init --ruleset {next(iter(GAMES))}",
        )
    if os.path.lexists(desk.path):
        raise FileProblem(
            f"{desk.path} already exists, and is never overwritten.",
            f"tracker --db another.db init --ruleset {quoted(ruleset)}",
        )
    with Campaign.create(desk.path, ruleset.lower(), name, units=units, dice=dice) as campaign:
        game = campaign.ruleset
    if as_json:
        desk.say_json({"ruling": 1, "path": desk.path, "ruleset": game.name})
    else:
        advice = desk.pointed(f"Next: tracker character add Ada {game.sheet_example}")
        desk.say([Line(f"Started a {game.title} campaign in {desk.path}.", "heading"), Line(advice, "faint")])
