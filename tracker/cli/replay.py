"""`tracker replay`."""

from collections.abc import Iterator
from itertools import chain

import click

from tracker.campaign import Campaign
from tracker.campaign.reports import state_report
from tracker.cli.commands import RULING, Command, json_option
from tracker.cli.desk import Desk
from tracker.model.names import counted
from tracker.telling.lines import Line
from tracker.telling.status import status
from tracker.telling.story import SessionHeadings, tell


def tell_story(campaign: Campaign, to: int | None = None, session: int | None = None) -> Iterator[Line]:
    cast, headings = campaign.cast(), SessionHeadings(campaign.sessions())
    for ruling, after in campaign.story(to, session):
        yield from headings.before(ruling)
        yield from tell(ruling, cast, after)


@click.command("replay", cls=Command, example="tracker replay --session 1")
@click.option("--to", type=RULING, help="Stop just after that ruling.")
@click.option("--session", type=int, metavar="S", help="Tell that session only, and end where it did.")
@click.option("--quiet", is_flag=True, help="Leave out the story.")
@json_option
@click.pass_obj
def command(desk: Desk, to: int | None, session: int | None, quiet: bool, as_json: bool) -> None:
    """Fold the events from the first, tell the story, and end with the state.

    It runs no rules and rolls no dice. A replay to the end also rebuilds the projections.
    """
    with desk.reading_all("Folding"):
        scene, events = desk.campaign.replay(to, session)
    if as_json:
        desk.say_json(state_report(scene) | {"events": events})
        return
    if not quiet:
        with desk.reading_all("Telling", streaming=True):
            desk.say(chain(tell_story(desk.campaign, to, session), [Line()]))
    desk.say([*status(scene), Line(), Line(f"Replayed {counted(events, 'event')}.", "faint")])
