"""`tracker odds`. Its options are those of the campaign's `log climb`."""

from typing import Any

import click

from tracker.campaign.reports import odds_report
from tracker.cli.console import Console, game_at
from tracker.cli.recording import ActionCommand, option_for
from tracker.cli.usage import Command
from tracker.model import parsers

EXAMPLE = "tracker odds Bram Crag"
HELP = """Work out the exact chances of a climb, and store nothing.

It takes the options of `log climb`. With one name it also shows the alternatives, and what a fall would do.
With several, or `party`, it is a plan: who should lead, and how the others would then follow.
"""


class Weighing(ActionCommand):
    def __init__(self, console: Console) -> None:
        ruleset = game_at(console)
        super().__init__(ruleset.actions["log climb"], ruleset, "odds", HELP, EXAMPLE)
        own = [option_for(self.kind, field) for field in self.fields if not field.arg.positional]
        self.params = [
            *own,
            *[param for param in self.params if param.name in ("except", "as_json", "words")],
        ]

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["WHO...", "[ROUTE]", "[OPTIONS]"]

    def invoke(self, ctx: click.Context) -> None:
        from tracker.text.odds import tell_odds

        console: Console = ctx.obj
        party, scene = console.campaign.weigh(self.submission(ctx.params)[1]), console.campaign.scene()
        if ctx.params["as_json"]:
            console.say_json(odds_report(party, scene))
        else:
            console.say(tell_odds(party, parsers.cast_of(scene)))


class Odds(Command):
    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        assert parent
        return Weighing(parent.obj).make_context(info_name, args, parent, **extra)


command = Odds("odds", help=HELP, example=EXAMPLE)
