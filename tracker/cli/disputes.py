"""`tracker contest`, `tracker uphold` and `tracker reveal`."""

import click

from tracker.campaign import Ruling
from tracker.campaign.reports import ruling_report
from tracker.cli import completion
from tracker.cli.commands import RULING, json_option
from tracker.cli.desk import Desk
from tracker.cli.writing import Done, Voice, Writing
from tracker.model.names import find
from tracker.model.readers import cast_of
from tracker.telling.lines import Line
from tracker.telling.story import headline

reason_option = click.option("--reason", metavar="TEXT", default="", help="Why, for the record.")


def done(desk: Desk, what: str, ruling: Ruling, advice: str = "") -> Done:
    lines = [Line(f"{what} {headline(ruling, desk.campaign.cast())}", "heading")]
    return Done([ruling.number], lines + [Line(advice, "faint")] * bool(advice), ruling_report(ruling))


@click.command(cls=Writing, example='tracker contest 7 --by Bram --reason "the chalk was forgotten"')
@click.argument("number", type=RULING, metavar="N")
@click.option(
    "--by", metavar="WHO", help="The character whose player objects.", shell_complete=completion.characters
)
@reason_option
@json_option
def contest(desk: Desk, voice: Voice, number: int, by: str | None, reason: str) -> Done:
    """Mark a ruling as disputed, and play on."""
    ruling = desk.campaign.contest(number, by, reason)
    return done(
        desk, "Contested", ruling, f"Settle it later with uphold {number}, amend {number} or undo {number}."
    )


@click.command(cls=Writing, example='tracker uphold 6 --reason "there was no chalk"')
@click.argument("number", type=RULING, metavar="N")
@reason_option
@json_option
def uphold(desk: Desk, voice: Voice, number: int, reason: str) -> Done:
    """Close a dispute, and change nothing."""
    return done(desk, "Upheld", desk.campaign.uphold(number, reason))


@click.command(cls=Writing, example="tracker reveal 9")
@click.argument("what", metavar="N|NAME")
@json_option
def reveal(desk: Desk, voice: Voice, what: str) -> Done:
    """Make a secret ruling, character or route public."""
    if what.removeprefix("#").isdecimal():
        number = RULING.convert(what, None, None)
    else:
        names = cast_of(desk.campaign.scene()).names
        number = find(what, {name: id for id, name in names.items()}, "character")
    ruling = desk.campaign.reveal(number)
    return done(desk, "Revealed", ruling, desk.campaign.withheld(number))
