"""`tracker explain`."""

import click

from tracker.campaign.reports import ruling_report
from tracker.cli.console import Console
from tracker.cli.usage import RULING, Command, json_option
from tracker.text.explain import explain


@click.command("explain", cls=Command, example="tracker explain 7")
@click.argument("number", type=RULING, metavar="N")
@json_option
@click.pass_obj
def command(console: Console, number: int, as_json: bool) -> None:
    """Show a ruling's dice, modifiers and their sources, rules, and revisions."""
    campaign = console.campaign
    revisions, corrections = campaign.explain(number)
    if as_json:
        reports = [ruling_report(each) for each in revisions]
        console.say_json(reports[-1] | {"revisions": reports, "corrections": corrections})
    else:
        console.say(explain(revisions, corrections, campaign.story().whole_cast(), campaign.ruleset))
