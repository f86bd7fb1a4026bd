"""`tracker amend`. Its options are those of the command that made the ruling."""

from functools import partial
from typing import Any

import click

from tracker.campaign import Request
from tracker.cli.commands import RULING, Command
from tracker.cli.desk import Desk
from tracker.cli.recording import ActionCommand, option_for
from tracker.cli.writing import Done, Voice, corrected, correction_options, keep_option
from tracker.errors import BadInput
from tracker.model.actions import Action, Field

EXAMPLE = 'tracker amend 7 --note "It was the left hand." --reason "misheard"'
HELP = """Change a ruling, and judge it and what followed again with the same dice.

It takes any option of the command that made ruling N; `tracker amend N --help` lists them. A roll replaces
those of its name, and --mod replaces all the modifiers. KEY=VALUE changes that key of a sheet alone. An empty
value, as in --damage "", takes an option away, and --no-down takes away --down.
"""


def amending_option(kind: type[Action], field: Field) -> click.Option:
    name = field.name.replace("_", "-")
    if field.arg.positional:
        return click.Option(
            [f"--{name}", field.name], metavar=field.arg.metavar, multiple=field.arg.many, help=field.arg.help
        )
    if field.arg.read is None:
        opposite = name.removeprefix("no-") if name.startswith("no-") else f"no-{name}"
        return click.Option([f"--{name}/--{opposite}", field.name], default=None, help=field.arg.help)
    return option_for(kind, field)


class Amending(ActionCommand):
    def __init__(self, desk: Desk, number: int) -> None:
        super().__init__(
            type(desk.campaign.ruling(number).action), desk.campaign.ruleset, "amend", HELP, EXAMPLE
        )
        self.number = number
        self.params = [
            *[amending_option(self.kind, field) for field in self.fields],
            click.Option(["--secret/--no-secret"], default=None, help="Keep it from the players."),
            keep_option(),
            *correction_options(),
            *self.params,
        ]

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [str(self.number), "[OPTIONS]"]

    def perform(self, desk: Desk, voice: Voice, params: dict[str, Any]) -> Done:
        with desk.asking(params["ask"]):
            return corrected(
                desk, voice, params, partial(desk.campaign.amend, self.number, self.request(params))
            )


class Amend(Command):
    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["N", "[OPTIONS]"]

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        if args[:1] in (["--help"], ["-h"]) or extra.get("resilient_parsing") or parent is None:
            return super().make_context(info_name, args, parent, **extra)
        if not args or args[0].startswith("-"):
            raise BadInput("amend needs a ruling's number first.", f"For example: {EXAMPLE}")
        if (number := RULING.convert(args[0], None, None)) == 1:
            parent.obj.campaign.amend(number, Request({}))  # which says why not
        return Amending(parent.obj, number).make_context(info_name, args[1:], parent, **extra)


command = Amend("amend", help=HELP, example=EXAMPLE, params=[keep_option(), *correction_options()])
