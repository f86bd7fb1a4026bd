"""`tracker redo`."""

import click

from tracker.cli.usage import json_option
from tracker.cli.writing import Writing, correction_options


@click.command("redo", cls=Writing, params=correction_options(keep=False), example="tracker redo")
@click.argument("ruling", metavar="[N|N-M]", required=False)
@json_option
def command() -> None:
    """Bring back an undone ruling, or a run of them. With no N, it is what was undone last."""
