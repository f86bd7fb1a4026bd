"""`tracker history`."""

from itertools import chain

import click

from tracker.campaign import Ruling
from tracker.campaign.reports import Report, ruling_report
from tracker.cli import completion
from tracker.cli.console import Console
from tracker.cli.usage import Command, json_option, players_option
from tracker.text.headings import SessionHeadings
from tracker.text.lines import Line
from tracker.text.story import one_line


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
@players_option
@json_option
@click.pass_obj
def command(
    console: Console,
    who: str | None,
    route: str | None,
    session: int | None,
    undone: bool,
    players: bool,
    as_json: bool,
) -> None:
    """List the rulings, a line each."""
    story = console.campaign.story(players)
    rulings = console.campaign.history(who, route, session, undone, players, brief=not as_json)
    contested = {ruling.number for ruling, _ in console.campaign.objections(players)}
    cast, headings = story.whole_cast(), SessionHeadings(story.sessions)

    def lines(ruling: Ruling) -> list[Line]:
        return [*headings.before(ruling), one_line(ruling, cast, ruling.number in contested)]

    def report(ruling: Ruling) -> Report:
        """A ruling's data is full of numbers, whose gaps would give secrets away."""
        told = {"text": one_line(ruling, cast).text} if players else ruling_report(ruling)
        return told | {"contested": ruling.number in contested}

    with console.reading_all("Reading", streaming=True):
        if as_json:
            console.stream_json("rulings", map(report, rulings))
        else:
            console.say(chain.from_iterable(map(lines, rulings)))
