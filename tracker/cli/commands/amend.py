"""`tracker amend`. Its options are those of the command that made the ruling."""

from collections.abc import Mapping
from typing import Any

import click
from msgspec.structs import replace

from tracker.campaign import Request
from tracker.cli.console import Console
from tracker.cli.recording import ActionCommand, option_for
from tracker.cli.usage import RULING, Command
from tracker.cli.writing import correction_options
from tracker.errors import BadInput
from tracker.model.arguments import Field
from tracker.model.judging import Action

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
            [f"--{name}", f"field_{field.name}"],
            metavar=field.arg.metavar,
            multiple=field.arg.many,
            help=field.arg.help,
        )
    if field.arg.read is None:
        opposite = name.removeprefix("no-") if name.startswith("no-") else f"no-{name}"
        return click.Option(
            [f"--{name}/--{opposite}", f"field_{field.name}"], default=None, help=field.arg.help
        )
    return option_for(kind, field)


class Amending(ActionCommand):
    def __init__(self, console: Console, number: int) -> None:
        super().__init__(
            type(console.campaign.ruling(number).action), console.campaign.ruleset, "amend", HELP, EXAMPLE
        )
        self.number = number
        self.params = [
            *[amending_option(self.kind, field) for field in self.fields],
            click.Option(["--secret/--no-secret"], default=None, help="Keep it from the players."),
            *correction_options(),
            *self.params,
        ]

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [str(self.number), "[OPTIONS]"]

    def submission(self, params: Mapping[str, Any]) -> tuple[str, Request]:
        return "amend", replace(super().submission(params)[1], ruling=self.number)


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


command = Amend("amend", help=HELP, example=EXAMPLE, params=correction_options())
