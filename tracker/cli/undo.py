"""`tracker undo`."""

import click

from tracker.cli.commands import RULING, Command, json_option
from tracker.cli.desk import Desk
from tracker.telling.lines import Line
from tracker.telling.story import one_line


@click.command("undo", cls=Command, example='tracker undo --reason "the wrong climber"')
@click.argument("number", type=RULING, metavar="[N]", required=False)
@click.option("--reason", metavar="TEXT", default="", help="Why, for the record.")
@json_option
@click.pass_obj
def command(desk: Desk, number: int | None, reason: str, as_json: bool) -> None:
    """Take back the newest standing ruling. It stays in `history --all`."""
    ruling = desk.campaign.undo(number, reason)
    if as_json:
        desk.say_json({"ruling": ruling.number, "standing": "undone"})
    else:
        desk.say([Line(f"Undid {one_line(ruling, desk.campaign.cast()).text}")])
