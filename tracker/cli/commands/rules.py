"""`tracker rules`."""

import click

from tracker.cli.console import Console
from tracker.cli.recording import Actions
from tracker.cli.usage import json_option
from tracker.model.parsers import cast_of
from tracker.text.lines import headed


@click.group("rules", cls=Actions, invoke_without_command=True, example="tracker rules")
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    """Show or change the settings: the numbers that the games' own rules leave open."""
    if ctx.invoked_subcommand:
        return
    console: Console = ctx.obj
    scene, changed = console.campaign.scene(), console.campaign.house_rules()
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
        console.say_json({"settings": settings})
        return
    cast = cast_of(scene)
    rows = [
        [name, cast.value(name, each["value"]), each["source"], each["meaning"]]
        for name, each in settings.items()
    ]
    console.say(headed(["Setting", "Value", "From", "Meaning"], rows))
