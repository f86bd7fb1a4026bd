"""`tracker status`."""

import click

from tracker.campaign.reports import state_report
from tracker.cli import completion
from tracker.cli.commands import RULING, Command, json_option
from tracker.cli.desk import Desk
from tracker.model.readers import cast_of, character
from tracker.telling.status import disputes, status


@click.command("status", cls=Command, example="tracker status Bram")
@click.argument("who", nargs=-1, metavar="[WHO]", shell_complete=completion.characters)
@click.option("--at", type=RULING, help="As things stood just after that ruling.")
@json_option
@click.pass_obj
def command(desk: Desk, who: tuple[str, ...], at: int | None, as_json: bool) -> None:
    """Show everyone's position, fatigue and injuries, and each route's aids."""
    scene = desk.campaign.scene(at)
    id = character(" ".join(who), scene) if who else None
    if not as_json:
        desk.say([*status(scene, id), *disputes(desk.campaign.contests(), cast_of(scene))])
        return
    report = state_report(scene)
    if id is not None:
        name = scene.character(id).name
        report["characters"] = {name: report["characters"][name]}
    desk.say_json(report)
