"""`tracker rules`."""

import click

from tracker.cli.commands import json_option
from tracker.cli.desk import Desk
from tracker.cli.recording import Actions
from tracker.model.readers import cast_of
from tracker.telling.lines import table


@click.group("rules", cls=Actions, invoke_without_command=True, example="tracker rules")
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    """Show or change the settings: the numbers that the games' own rules leave open."""
    if ctx.invoked_subcommand:
        return
    desk: Desk = ctx.obj
    scene, changed = desk.campaign.scene(), desk.campaign.house_rules()
    settings = {
        name: {
            "value": scene.setting(name),
            "default": key.default,
            "source": f"set in #{changed[name]}" if name in changed else "our default",
            "meaning": key.help,
        }
        for name, key in scene.ruleset.settings.items()
    }
    if as_json:
        desk.say_json({"settings": settings})
        return
    cast = cast_of(scene)
    rows = [
        [name, cast.value(name, each["value"]), each["source"], each["meaning"]]
        for name, each in settings.items()
    ]
    desk.say(table(["Setting", "Value", "From", "Meaning"], rows))
