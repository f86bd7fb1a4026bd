"""`tracker undo`."""

import click

from tracker.cli.usage import json_option
from tracker.cli.writing import Writing, correction_options


@click.command("undo", cls=Writing, params=correction_options(), example='tracker undo --reason "wrong die"')
@click.argument("ruling", metavar="[N|N-M]", required=False)
@json_option
def command() -> None:
    """Take back a ruling, and judge what followed again with the same dice.

    With no N, it is the newest that stands, and N-M takes back a run as one correction.
    If later rulings change, you are shown how, and asked first.
    """
