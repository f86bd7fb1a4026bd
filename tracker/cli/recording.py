"""Commands that record a ruling. Their arguments, options and help come from the actions themselves."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import click

from tracker.campaign import Request, choices, games, requests
from tracker.campaign.reports import ruling_report
from tracker.cli import completion
from tracker.cli.commands import RULING, Group
from tracker.cli.desk import Desk, game_at
from tracker.cli.writing import Done, Voice, Writing, corrected, correction_options
from tracker.errors import BadInput, TrackerError
from tracker.model.actions import Action, Field, fields_of
from tracker.model.names import counted
from tracker.model.readers import cast_of, looks_like_roll
from tracker.model.ruleset import Key, Ruleset
from tracker.telling.story import reminders, tell

Options = dict[str, object]


def option_for(kind: type[Action], field: Field) -> click.Option:
    arg = field.arg
    if arg.read is None:
        return click.Option([field.label, field.name], is_flag=True, default=None, help=arg.help)
    return click.Option(
        [field.label, field.name],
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
        self.takes_rolls = not kind.sets_up and any(field.name == "who" for field in self.fields)
        no_dice, rolls = (
            not kind.dice,
            f"What the dice showed. The rolls: {', '.join(die.name for die in kind.dice)}.",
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
            games.refuse_foreign_option(self.ruleset, self.kind.verb, error.option_name)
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

    def options_and_rolls(self, params: Mapping[str, Any]) -> tuple[Options, list[str]]:
        words, rolls = list[str](), list(params["rolls"])
        for word in params["words"]:
            if self.takes_rolls and looks_like_roll(word):
                rolls.append(word)
            elif self.takes_rolls and len(words) == 1 and words[0].endswith(","):
                words[0] += word  # ada, bram
            else:
                words.append(word)
        options = {
            field.name: params[field.name] for field in self.fields if params.get(field.name) is not None
        }
        return options | requests.place_words(self.fields, words), rolls


def one_each(options: Options, rolls: list[str]) -> list[tuple[Options, list[str]]]:
    """`climb ada,bram 33,45` is two rulings."""
    who = options.get("who")
    if not (isinstance(who, str) and "," in who):
        return [(options, rolls)]
    each = [(options | {"who": name}, list[str]()) for name in who.split(",") if name] or [(options, [])]
    for name, values in map(requests.roll_parts, rolls):
        if len(values) != len(each):
            raise BadInput(
                f"{counted(len(values), 'value')} can't be shared among {len(each)} characters.",
                "Give one each, in order, as in 33,45. Leave a gap for one not rolled, as in ,45.",
            )
        for (_, own), value in zip(each, values, strict=True):
            own += [f"{name}={value}"] if value else []
    return each


def placing_options() -> list[click.Parameter]:
    inserts = "Insert it before that ruling, with the options of undo: --reason, --yes, --dry-run..."
    return [
        click.Option(["--secret"], is_flag=True, help="Keep it from the players."),
        click.Option(["--before"], type=RULING, help=inserts),
        *correction_options(hidden=True),
    ]


def record(desk: Desk, voice: Voice, params: dict[str, Any], verb: str, request: Request) -> Done:
    """At the end of the story, or where `placing_options` say."""
    campaign = desk.campaign
    if params["before"] is not None:
        return corrected(desk, voice, params, partial(campaign.insert, params["before"], verb, request))
    if params["dry_run"] or params["reason"]:
        raise BadInput("--dry-run and --reason go with --before.", "For a remark on a ruling, use --note.")
    ruling = campaign.referee.record(campaign.ruleset.actions[verb], request)
    if voice == "text":
        scene = campaign.scene()
        return Done([ruling.number], [*tell(ruling, cast_of(scene), scene), *reminders(ruling, scene)])
    return Done([ruling.number], report=ruling_report(ruling) if voice == "json" else {})


class Recording(ActionCommand):
    def __init__(self, kind: type[Action], ruleset: Ruleset[Any]) -> None:
        help = choices.description(kind)
        super().__init__(kind, ruleset, kind.verb.split()[-1], help, requests.example_of(kind, ruleset))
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

    def perform(self, desk: Desk, voice: Voice, params: dict[str, Any]) -> Done:
        done = Done()
        with desk.asking(params["ask"]):
            for options, rolls in one_each(*self.options_and_rolls(params)):
                request = Request(options, rolls, params["note"], params["secret"])
                done.add(record(desk, voice, params, self.kind.verb, request))
        return done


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
        games.refuse_foreign_verb(ctx.obj.campaign.ruleset, f"{self.name} {name}")
        return super().unknown(ctx, name)
