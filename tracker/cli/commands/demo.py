"""`tracker demo`."""

import os
from itertools import count

import click

from tracker.campaign import Campaign
from tracker.campaign.reports import state_report
from tracker.cli.commands.replay import tell_story
from tracker.cli.console import Console
from tracker.cli.script import Script
from tracker.cli.usage import Command, json_option
from tracker.model.wording import quoted
from tracker.rules import BUILT_IN, ruleset_named
from tracker.text.lines import Line
from tracker.text.status import status

SUGGESTION = "# next: "


def unused(path: str) -> str:
    stem, extension = os.path.splitext(path)
    names = (f"{stem}-{nth}{extension}" if nth > 1 else path for nth in count(1))
    return next(name for name in names if not os.path.lexists(name))


@click.command("demo", cls=Command, example="tracker demo")
@click.option(
    "--ruleset", metavar="|".join([*BUILT_IN, "..."]), default=BUILT_IN[0], help="The game to show."
)
@json_option
@click.pass_context
def command(ctx: click.Context, ruleset: str, as_json: bool) -> None:
    """Play a sample session into a new file, and show it.

    The file is demo.db, or the one that you name. If that exists, a number is added to the name.
    """
    console: Console = ctx.obj
    game = ruleset_named(ruleset.lower())
    lines = game.demo().split("\n")
    console.named = unused(console.path if console.chosen else "demo.db")
    with Campaign.drafting(console.path, game.name, "Demo") as draft:
        console.opened = draft
        Script(ctx, lines, "quiet").play()
    console.opened = None
    scene = console.campaign.scene()
    if as_json:
        console.say_json({"path": console.path, **state_report(scene)})
        return
    console.say(tell_story(console.campaign))
    console.say(
        [Line(), *status(scene), Line(), Line(f"That campaign is in {console.path}. Try:", "heading")]
    )
    prefix = f"  tracker --db {quoted(console.path)} "
    console.say(Line(prefix + line.removeprefix(SUGGESTION)) for line in lines if line.startswith(SUGGESTION))
