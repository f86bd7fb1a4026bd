"""`tracker demo`."""

import os
from itertools import count

import click

from tracker.campaign import Campaign
from tracker.campaign.reports import state_report
from tracker.cli.commands import Command, json_option
from tracker.cli.desk import Desk
from tracker.cli.replay import tell_story
from tracker.cli.script import Script, read_script
from tracker.model.names import quoted
from tracker.rules import GAMES, ruleset_named
from tracker.shipped import shipped
from tracker.telling.lines import Line
from tracker.telling.status import status

SUGGESTION = "# next: "


def unused(path: str) -> str:
    stem, extension = os.path.splitext(path)
    names = (f"{stem}-{nth}{extension}" if nth > 1 else path for nth in count(1))
    return next(name for name in names if not os.path.lexists(name))


@click.command("demo", cls=Command, example="tracker demo")
@click.option("--ruleset", metavar="|".join(GAMES), default=next(iter(GAMES)), help="The game to show.")
@json_option
@click.pass_context
def command(ctx: click.Context, ruleset: str, as_json: bool) -> None:
    """Play a sample session into a new file, and show it.

    The file is demo.db, or the one that you name. If that exists, a number is added to the name.
    """
    desk: Desk = ctx.obj
    game = ruleset_named(ruleset.lower()).name
    lines = read_script(shipped("fixtures", "demo", f"{game}.txt"))
    desk.named = unused(desk.path if desk.chosen else "demo.db")
    with Campaign.drafting(desk.path, game, "Demo") as draft:
        desk.opened = draft
        Script(ctx, lines, "quiet").play()
    desk.opened = None
    scene = desk.campaign.scene()
    if as_json:
        desk.say_json({"path": desk.path, **state_report(scene)})
        return
    desk.say(tell_story(desk.campaign))
    desk.say([Line(), *status(scene), Line(), Line(f"That campaign is in {desk.path}. Try:", "heading")])
    prefix = f"  tracker --db {quoted(desk.path)} "
    desk.say(Line(prefix + line.removeprefix(SUGGESTION)) for line in lines if line.startswith(SUGGESTION))
