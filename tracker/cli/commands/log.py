"""`tracker log`. Its commands are the actions of the campaign's game."""

import click

from tracker.campaign.input.choices import SECTIONS
from tracker.cli.recording import Actions


@click.group("log", cls=Actions, sections=SECTIONS, example="tracker log climb Bram Crag")
def command() -> None:
    """Record what someone does.

    The commands and their options are those of the campaign's game. A roll that you don't give is rolled
    for you. A bare number is the main test, and NAME=VALUE is any roll: `climb bram 33 endurance=2`.
    Several names, `party` or a group make one ruling each: `climb ada,bram 33,45`.
    """
