"""`tracker init`."""

import os

import click

from tracker.campaign import Campaign
from tracker.cli.console import Console
from tracker.cli.usage import Command, json_option
from tracker.errors import BadInput, FileProblem
from tracker.model.wording import listed, quoted
from tracker.rules import BUILT_IN, game_names
from tracker.text.lines import Line


@click.command("init", cls=Command, example='tracker init --ruleset sohl --name "The Raven Road"')
@click.option(
    "--ruleset", metavar="|".join([*BUILT_IN, "..."]), help="The game to play. It can't be changed later."
)
@click.option("--name", metavar="TEXT", help="The campaign's name.")
@click.option("--units", metavar="ft|m", default="ft", help="The unit of lengths. Default: ft.")
@click.option("--dice", metavar="roll|ask", default="roll", help="Roll missing dice (the default), or ask.")
@json_option
@click.pass_obj
def command(
    console: Console, ruleset: str | None, name: str | None, units: str, dice: str, as_json: bool
) -> None:
    """Start a campaign in a new file."""
    if ruleset is None:
        raise BadInput(
            f"init needs --ruleset: {listed(game_names(), 'or')}.",
            f"tracker init --ruleset {BUILT_IN[0]}",
        )
    if os.path.lexists(console.path):
        raise FileProblem(
            f"{console.path} already exists, and is never overwritten.",
            f"tracker --db another.db init --ruleset {quoted(ruleset)}",
        )
    with Campaign.create(console.path, ruleset.lower(), name, units=units, dice=dice) as campaign:
        game = campaign.ruleset
    if as_json:
        console.say_json({"ruling": 1, "path": console.path, "ruleset": game.name})
    else:
        advice = console.pointed(f"Next: tracker character add Ada {game.sheet_example}")
        console.say(
            [Line(f"Started a {game.title} campaign in {console.path}.", "heading"), Line(advice, "faint")]
        )
