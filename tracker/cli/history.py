"""`tracker history`."""

from itertools import chain

import click

from tracker.campaign import Ruling
from tracker.campaign.reports import ruling_report
from tracker.cli import completion
from tracker.cli.commands import Command, json_option
from tracker.cli.desk import Desk
from tracker.telling.lines import Line
from tracker.telling.story import SessionHeadings, one_line


@click.command("history", cls=Command, example="tracker history --who Bram")
@click.option(
    "--who",
    metavar="WHO",
    help="Only the rulings that involve this character.",
    shell_complete=completion.characters,
)
@click.option("--route", metavar="ROUTE", help="Only those on this route.", shell_complete=completion.routes)
@click.option("--session", type=int, metavar="S", help="Only those of this session.")
@click.option("--all", "undone", is_flag=True, help="Undone rulings too, struck through.")
@json_option
@click.pass_obj
def command(
    desk: Desk, who: str | None, route: str | None, session: int | None, undone: bool, as_json: bool
) -> None:
    """List the rulings, a line each."""
    campaign = desk.campaign
    rulings = campaign.history(who, route, session, undone)
    contested = {each.ruling for each in campaign.contests()}
    cast, headings = campaign.cast(), SessionHeadings(campaign.sessions())

    def lines(ruling: Ruling) -> list[Line]:
        return [*headings.before(ruling), one_line(ruling, cast, ruling.number in contested)]

    with desk.reading_all("Reading", streaming=True):
        if as_json:
            desk.stream_json(
                "rulings", (ruling_report(each) | {"contested": each.number in contested} for each in rulings)
            )
        else:
            desk.say(chain.from_iterable(map(lines, rulings)))
