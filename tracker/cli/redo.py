"""`tracker redo`."""

from functools import partial
from typing import Any

import click

from tracker.cli.commands import RULING, json_option
from tracker.cli.desk import Desk
from tracker.cli.writing import Done, Voice, Writing, corrected, correction_options


@click.command("redo", cls=Writing, params=correction_options(), example="tracker redo")
@click.argument("number", type=RULING, metavar="[N]", required=False)
@json_option
def command(desk: Desk, voice: Voice, number: int | None, **params: Any) -> Done:
    """Bring back an undone ruling. With no N, it is the one undone last."""
    return corrected(desk, voice, params, partial(desk.campaign.redo, number))
