"""`tracker explain`."""

import click

from tracker.campaign.reports import ruling_report
from tracker.cli.commands import RULING, Command, json_option
from tracker.cli.desk import Desk
from tracker.telling.explain import explain


@click.command("explain", cls=Command, example="tracker explain 7")
@click.argument("number", type=RULING, metavar="N")
@json_option
@click.pass_obj
def command(desk: Desk, number: int, as_json: bool) -> None:
    """Show a ruling's dice, modifiers and their sources, rules, and revisions."""
    campaign = desk.campaign
    revisions, corrections = campaign.explain(number)
    if as_json:
        reports = [ruling_report(each) for each in revisions]
        desk.say_json(reports[-1] | {"revisions": reports, "corrections": corrections})
    else:
        desk.say(explain(revisions, corrections, campaign.cast(), campaign.ruleset))
