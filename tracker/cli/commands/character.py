"""`tracker character`."""

import click

from tracker.campaign.reports import character_report, sheet_report
from tracker.cli import completion
from tracker.cli.commands import importing
from tracker.cli.console import Console
from tracker.cli.recording import Actions
from tracker.cli.usage import json_option
from tracker.model import parsers
from tracker.text.lines import INDENT, Line, columns
from tracker.text.status import party


@click.group("character", cls=Actions, example="tracker character list")
def command() -> None:
    """Add, change and look at characters."""


command.add_command(importing.characters)


@command.command(example="tracker character show Ada")
@click.argument("name", nargs=-1, required=True, metavar="NAME", shell_complete=completion.characters)
@json_option
@click.pass_obj
def show(console: Console, name: tuple[str, ...], as_json: bool) -> None:
    """Show a character's whole sheet, and how they are."""
    scene = console.campaign.scene()
    character, cast = scene.character(parsers.character(" ".join(name), scene)), parsers.cast_of(scene)
    if as_json:
        console.say_json(sheet_report(scene, character) | {"state": character_report(scene, character)})
        return
    rows = [
        [
            key,
            "none" if value is None else cast.value(key, value),
            "" if key in character.sheet else "(default)",
        ]
        for key, value in scene.ruleset.sheet(character.sheet).items()
    ]
    console.say([*party(scene, cast, [character]), Line(), *[Line(INDENT + row) for row in columns(rows)]])


@command.command("list", example="tracker character list")
@json_option
@click.pass_obj
def list_all(console: Console, as_json: bool) -> None:
    """List the characters, with what you gave of their sheets."""
    scene = console.campaign.scene()
    characters, cast = scene.state.characters.values(), parsers.cast_of(scene)
    if as_json:
        console.say_json({"characters": {each.name: sheet_report(scene, each) for each in characters}})
        return
    rows = columns([[each.name, cast.values(each.sheet)] for each in characters])
    advice = f"No characters yet. Add one: tracker character add Ada {scene.ruleset.sheet_example}"
    console.say(map(Line, rows or [console.pointed(advice)]))
