"""`tracker undo`."""

from functools import partial
from typing import Any

import click

from tracker.cli.commands import RULING, json_option
from tracker.cli.desk import Desk
from tracker.cli.writing import Done, Voice, Writing, corrected, correction_options, keep_option


@click.command(
    "undo",
    cls=Writing,
    params=[keep_option(), *correction_options()],
    example='tracker undo --reason "wrong die"',
)
@click.argument("number", type=RULING, metavar="[N]", required=False)
@json_option
def command(desk: Desk, voice: Voice, number: int | None, **params: Any) -> Done:
    """Take back a ruling, and judge what followed again with the same dice.

    With no N, it is the newest that stands. If later rulings change, you are shown how, and asked first.
    """
    return corrected(desk, voice, params, partial(desk.campaign.undo, number))
