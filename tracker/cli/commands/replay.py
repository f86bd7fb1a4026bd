"""`tracker replay`."""

from collections.abc import Iterator
from itertools import chain

import click

from tracker.campaign import Campaign
from tracker.campaign.reports import state_report
from tracker.cli.console import Console
from tracker.cli.usage import RULING, Command, json_option
from tracker.model.wording import counted
from tracker.text.headings import SessionHeadings
from tracker.text.lines import Line
from tracker.text.status import status
from tracker.text.story import tell


def tell_story(campaign: Campaign, to: int | None = None, session: int | None = None) -> Iterator[Line]:
    story = campaign.story()
    cast, headings = story.whole_cast(), SessionHeadings(story.sessions)
    story.turn_to(span := None if session is None else story.session(session))
    for ruling in story.follow(span, to):
        if ruling.stands:
            yield from headings.before(ruling)
            yield from tell(ruling, cast, story.scene)


@click.command("replay", cls=Command, example="tracker replay --session 1")
@click.option("--to", type=RULING, help="Stop just after that ruling.")
@click.option("--session", type=int, metavar="S", help="Tell that session only, and end where it did.")
@click.option("--quiet", is_flag=True, help="Leave out the story.")
@json_option
@click.pass_obj
def command(console: Console, to: int | None, session: int | None, quiet: bool, as_json: bool) -> None:
    """Tell the story from its first event, and end with how things stand.

    It runs no rules and rolls no dice. A replay to the end also mends the stored state, if that differs.
    """
    with console.reading_all("Replaying"):
        scene, events = console.campaign.replay(to, session)
    if as_json:
        console.say_json(state_report(scene) | {"events": events})
        return
    if not quiet:
        with console.reading_all("Telling", streaming=True):
            console.say(chain(tell_story(console.campaign, to, session), [Line()]))
    console.say([*status(scene), Line(), Line(f"Replayed {counted(events, 'event')}.", "faint")])
