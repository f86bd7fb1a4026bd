"""Commands that record a ruling. Their arguments, options and help come from the actions themselves."""

import re
from collections.abc import Mapping
from typing import Any

import click

from tracker.campaign import Request
from tracker.campaign.input import choices, options, other_games
from tracker.campaign.input.groups import takes_groups
from tracker.cli import completion
from tracker.cli.console import game_at
from tracker.cli.usage import RULING, Group
from tracker.cli.writing import Writing, correction_options, request_from
from tracker.errors import BadInput, TrackerError
from tracker.model.arguments import Field, fields_of
from tracker.model.game import Key
from tracker.model.judging import Action, Ruleset


def option_for(kind: type[Action], field: Field) -> click.Option:
    arg = field.arg
    if arg.read is None:
        return click.Option([field.label, f"field_{field.name}"], is_flag=True, default=None, help=arg.help)
    return click.Option(
        [field.label, f"field_{field.name}"],
        metavar=arg.metavar,
        multiple=arg.many,
        help=arg.help,
        shell_complete=completion.option_of(kind, field),
    )


def describe_keys(keys: Mapping[str, Key]) -> list[tuple[str, str]]:
    rows = []
    for name, key in keys.items():
        default = {True: "yes", False: "no"}[key.default] if isinstance(key.default, bool) else key.default
        if "." not in name:
            rows.append((name, key.help if default is None else f"{key.help} Default: {default}."))
    return rows


class ActionCommand(Writing):
    """Reads an action's fields and rolls from a command line."""

    def __init__(self, kind: type[Action], ruleset: Ruleset[Any], name: str, help: str, example: str) -> None:
        self.kind, self.ruleset, self.fields = kind, ruleset, fields_of(kind)
        no_dice, rolls = (
            not ruleset.dice_of(kind),
            f"What the dice showed. The rolls: {', '.join(die.name for die in ruleset.dice_of(kind))}.",
        )
        params = [
            click.Option(
                ["--roll", "rolls"],
                metavar="[NAME=]VALUE",
                multiple=True,
                help=rolls,
                hidden=no_dice,
                shell_complete=completion.rolls_of(kind),
            ),
            click.Option(
                ["--ask"], is_flag=True, help="Ask for each roll that is not given.", hidden=no_dice
            ),
            click.Option(["--note"], metavar="TEXT", help="A note to keep with the ruling."),
            click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."),
            click.Argument(["words"], nargs=-1, shell_complete=completion.words_of(kind)),
        ]
        if takes_groups(kind):
            leaves_out = "Leave someone out of `party` or a group; may be repeated."
            complete = completion.characters
            params.insert(
                0,
                click.Option(
                    ["--except"], metavar="WHO", multiple=True, help=leaves_out, shell_complete=complete
                ),
            )
        super().__init__(name, params=params, help=help, example=example)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        if keys := choices.keys_of(self.kind, self.ruleset):
            with formatter.section("Keys"):
                formatter.write_dl(describe_keys(keys))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            other_games.refuse_foreign_option(self.ruleset, self.kind.verb, error.option_name)
            if error.option_name in ("--mod", "--damage"):
                what = "test" if error.option_name == "--mod" else "fall"
                raise BadInput(
                    f"{self.kind.verb} has no {what} for {error.option_name} to change.", "Leave it out."
                ) from None
            if re.fullmatch(r"-\d", error.option_name):
                raise BadInput(
                    "A bare negative number means nothing here.",
                    f"A modifier is --mod -10. See: tracker {self.kind.verb} --help",
                ) from None
            raise

    def submission(self, params: Mapping[str, Any]) -> tuple[str, Request]:
        """A field's parameter has a prefix, as an action too may have a `by`."""
        given = {
            field.name: value
            for field in self.fields
            if (value := params.get(f"field_{field.name}")) is not None
        }
        given |= {"except": params["except"]} if params.get("except") else {}
        return self.kind.verb, request_from(params, options=given)


def placing_options() -> list[click.Parameter]:
    inserts = "Insert it before that ruling, with the options of undo: --reason, --yes, --dry-run..."
    return [
        click.Option(["--secret"], is_flag=True, help="Keep it from the players."),
        click.Option(["--before"], type=RULING, help=inserts),
        *correction_options(hidden=True),
    ]


class Recording(ActionCommand):
    def __init__(self, kind: type[Action], ruleset: Ruleset[Any]) -> None:
        help = choices.description(kind)
        super().__init__(kind, ruleset, kind.verb.split()[-1], help, options.example_of(kind, ruleset))
        own = [option_for(kind, field) for field in self.fields if not field.arg.positional]
        self.params = [*own, *self.params, *placing_options()]

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        pieces = []
        for field in self.fields:
            piece = field.arg.metavar if field.arg.positional else f"{field.label} {field.arg.metavar}"
            if field.required or field.arg.positional:
                piece += "..." if field.arg.many else ""
                pieces.append(piece if field.required else f"[{piece}]")
        return [*pieces, *(["[ROLL...]"] if self.kind.dice else []), "[OPTIONS]"]


class Actions(Group):
    """A group whose commands include the campaign's actions of that name: `log climb`, `route add`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        verbs = [verb.split() for verb in game_at(ctx.obj).actions]
        return [*[verb[1] for verb in verbs if verb[0] == self.name], *self.commands]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name in self.commands:
            return self.commands[name]
        ruleset = game_at(ctx.obj)
        kind = ruleset.actions.get(f"{self.name} {name}")
        return Recording(kind, ruleset) if kind else None

    def unknown(self, ctx: click.Context, name: str) -> TrackerError:
        other_games.refuse_foreign_verb(ctx.obj.campaign.ruleset, f"{self.name} {name}")
        return super().unknown(ctx, name)
