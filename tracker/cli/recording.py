"""Commands that record a ruling. Their arguments, options and help come from the actions themselves."""

from collections.abc import Mapping
from typing import Any

import click
from msgspec import Struct

from tracker.campaign import Campaign, Ruling, requests
from tracker.campaign.reports import ruling_report
from tracker.cli.commands import Command, Group
from tracker.cli.desk import Desk
from tracker.errors import BadInput, TrackerError
from tracker.model.actions import Action, Field, fields_of
from tracker.model.names import counted
from tracker.model.readers import cast_of, looks_like_roll
from tracker.model.ruleset import Ruleset
from tracker.rules import GAMES, ruleset_named
from tracker.store.file import NoCampaign
from tracker.telling.lines import Line
from tracker.telling.story import tell


class Request(Struct):
    """One ruling's worth of a command line."""

    options: dict[str, object]
    rolls: list[str]


def option_for(field: Field) -> click.Option:
    arg = field.arg
    if arg.read is None:
        return click.Option([field.label, field.name], is_flag=True, default=None, help=arg.help)
    return click.Option([field.label, field.name], metavar=arg.metavar, multiple=arg.many, help=arg.help)


def common_options(kind: type[Action]) -> list[click.Parameter]:
    no_dice = not kind.dice
    roll_help = f"What the dice showed. The rolls: {', '.join(die.name for die in kind.dice)}."
    return [
        click.Option(
            ["--roll", "rolls"], metavar="[NAME=]VALUE", multiple=True, help=roll_help, hidden=no_dice
        ),
        click.Option(["--ask"], is_flag=True, help="Ask for each roll that is not given.", hidden=no_dice),
        click.Option(["--note"], metavar="TEXT", help="A note to keep with the ruling."),
        click.Option(["--secret"], is_flag=True, help="Mark it as secret from the players."),
        click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."),
        click.Argument(["words"], nargs=-1),
    ]


def one_each(request: Request, names: list[str]) -> list[Request]:
    """`climb ada,bram 33,45` is two rulings."""
    each = [Request(request.options | {"who": name}, []) for name in names]
    for name, values in requests.roll_pairs(request.rolls):
        if len(values) != len(names):
            raise BadInput(
                f"{counted(len(values), 'value')} can't be shared among {len(names)} characters.",
                "Give one each, in order, as in 33,45. Leave a gap for one not rolled, as in ,45.",
            )
        for single, value in zip(each, values, strict=True):
            single.rolls += [f"{name}={value}"] if value else []
    return each


class Recording(Command):
    def __init__(self, kind: type[Action], ruleset: Ruleset[Any]) -> None:
        self.kind, self.ruleset, self.fields = kind, ruleset, fields_of(kind)
        options = [option_for(field) for field in self.fields if not field.arg.positional]
        super().__init__(
            kind.verb.split()[-1],
            params=[*options, *common_options(kind)],
            help=next(base.__doc__ for base in kind.__mro__ if base.__doc__),
            example=requests.example_of(kind, ruleset),
        )

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        pieces = []
        for field in self.fields:
            piece = field.arg.metavar if field.arg.positional else f"{field.label} {field.arg.metavar}"
            if field.required or field.arg.positional:
                piece += "..." if field.arg.many else ""
                pieces.append(piece if field.required else f"[{piece}]")
        return [*pieces, *(["[ROLL...]"] if self.kind.dice else []), "[OPTIONS]"]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        keys = {"character": self.ruleset.sheet_keys, "route": self.ruleset.pitch_keys}.get(
            self.kind.verb.split()[0]
        )
        if keys:
            with formatter.section("Keys"):
                formatter.write_dl(describe_keys(keys))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            requests.refuse_foreign_option(self.ruleset, self.kind.verb, error.option_name)
            raise

    def requests(self, params: Mapping[str, Any]) -> list[Request]:
        words, rolls = list(params["words"]), list(params["rolls"])
        if any(field.name == "who" for field in self.fields) and not self.kind.sets_up:
            rolls += [word for word in words if looks_like_roll(word)]
            words = [word for word in words if not looks_like_roll(word)]
        options = {field.name: params[field.name] for field in self.fields if not field.arg.positional}
        request = Request(options | requests.place_words(self.fields, words), rolls)
        who = request.options.get("who")
        if isinstance(who, str) and "," in who.strip(","):
            return one_each(request, [name for name in who.split(",") if name])
        return [request]

    def record(self, campaign: Campaign, params: Mapping[str, Any], told: list[Line] | None) -> list[Ruling]:
        """Call this inside `atomically`. Each ruling is told into `told`, with the totals that it left."""
        rulings, usual = [], campaign.ask
        campaign.ask = params["ask"] or usual
        try:
            for each in self.requests(params):
                rulings.append(
                    campaign.record(
                        self.kind.verb, each.options, each.rolls, params["note"], params["secret"]
                    )
                )
                if told is not None:
                    scene = campaign.scene()
                    told += tell(rulings[-1], cast_of(scene), scene)
        finally:
            campaign.ask = usual
        return rulings

    def invoke(self, ctx: click.Context) -> None:
        desk: Desk = ctx.obj
        told: list[Line] = []

        def work() -> list[Ruling]:
            told.clear()
            return self.record(desk.campaign, ctx.params, told)

        rulings = desk.campaign.atomically(work)
        if ctx.params["as_json"]:
            desk.say_json(ruling_report(rulings[-1]) | {"rulings": [each.number for each in rulings]})
        else:
            desk.say(told)


def describe_keys(keys: Mapping[str, Any]) -> list[tuple[str, str]]:
    rows = []
    for name, key in keys.items():
        default = {True: "yes", False: "no"}[key.default] if isinstance(key.default, bool) else key.default
        if "." not in name:
            rows.append((name, key.help if default is None else f"{key.help} Default: {default}."))
    return rows


def game_at(desk: Desk) -> Ruleset[Any]:
    """Help needs no campaign: without one, it describes the first game."""
    try:
        return desk.campaign.ruleset
    except NoCampaign:
        return ruleset_named(next(iter(GAMES)))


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
        requests.refuse_foreign_verb(ctx.obj.campaign.ruleset, f"{self.name} {name}")
        return super().unknown(ctx, name)
