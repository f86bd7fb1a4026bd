"""`tracker redo`."""

import click

from tracker.cli.usage import RULING, json_option
from tracker.cli.writing import Writing, correction_options


@click.command("redo", cls=Writing, params=correction_options(keep=False), example="tracker redo")
@click.argument("ruling", type=RULING, metavar="[N]", required=False)
@json_option
def command() -> None:
    """Bring back an undone ruling. With no N, it is the one undone last."""
