"""`tracker status`."""

import click
from msgspec.structs import replace

from tracker.campaign.reports import state_report
from tracker.cli import completion
from tracker.cli.console import Console
from tracker.cli.usage import RULING, Command, json_option, players_option
from tracker.model.parsers import cast_of, character
from tracker.text.status import disputes, status


@click.command("status", cls=Command, example="tracker status Bram")
@click.argument("who", nargs=-1, metavar="[WHO]", shell_complete=completion.characters)
@click.option("--at", type=RULING, help="As things stood just after that ruling.")
@click.option("--all", "retired", is_flag=True, help="The retired too.")
@players_option
@json_option
@click.pass_obj
def command(
    console: Console, who: tuple[str, ...], at: int | None, retired: bool, players: bool, as_json: bool
) -> None:
    """Show everyone's position, fatigue and injuries, and each route's aids."""
    scene = console.campaign.scene(at, players)
    id = character(" ".join(who), scene) if who else None
    if not as_json:
        cast = replace(cast_of(scene), numbered=not players)
        console.say(
            [*status(scene, id, cast, retired), *disputes(console.campaign.objections(players), cast)]
        )
        return
    report = state_report(scene)
    if id is not None:
        name = scene.character(id).name
        report["characters"] = {name: report["characters"][name]}
    console.say_json(report)
