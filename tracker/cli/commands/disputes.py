"""`tracker contest`, `tracker uphold` and `tracker reveal`."""

import click

from tracker.cli import completion
from tracker.cli.usage import RULING, json_option
from tracker.cli.writing import Writing

reason_option = click.option("--reason", metavar="TEXT", default="", help="Why, for the record.")


@click.command(cls=Writing, example='tracker contest 7 --by Bram --reason "the chalk was forgotten"')
@click.argument("ruling", type=RULING, metavar="N")
@click.option(
    "--by", metavar="WHO", help="The character whose player objects.", shell_complete=completion.characters
)
@reason_option
@json_option
def contest() -> None:
    """Mark a ruling as disputed, and play on."""


@click.command(cls=Writing, example='tracker uphold 6 --reason "there was no chalk"')
@click.argument("ruling", type=RULING, metavar="N")
@reason_option
@json_option
def uphold() -> None:
    """Close a dispute, and change nothing."""


@click.command(cls=Writing, example="tracker reveal 9")
@click.argument("ruling", metavar="N|NAME")
@json_option
def reveal() -> None:
    """Make a secret ruling, character or route public."""
