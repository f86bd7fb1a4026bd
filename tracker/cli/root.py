"""The top-level command: finding the campaign, loading one subcommand, and reporting errors."""

from importlib import import_module
from typing import Any

import click

from tracker.cli.commands import Group, usage_problem
from tracker.cli.desk import Desk
from tracker.errors import BadInput, TrackerError

# Each is a module here with a `command` in it, imported only when it is used.
COMMANDS = (
    *("init", "demo", "character", "route", "rules", "session"),
    *("log", "run", "undo", "status", "replay", "history", "explain"),
)


def without_db(args: list[str]) -> tuple[list[str], str | None]:
    """Take --db from wherever it is: the campaign decides which options the rest of the line can have."""
    rest, path, words = [], None, iter(args)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word == "--db" or word.startswith("--db="):
            path = word[5:] if "=" in word else next(words, "")
            if not path:
                raise BadInput("--db needs the path of a campaign file.", "tracker --db campaign.db status")
        else:
            rest.append(word)
    return rest, path


class Root(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return import_module(f"tracker.cli.{name}").command if name in COMMANDS else None

    def unknown(self, ctx: click.Context, name: str) -> TrackerError:
        if name in self.commands_of("log", ctx):
            return BadInput(
                f"'{name}' is not a command, but it is something to log.", f"tracker log {name} --help"
            )
        return super().unknown(ctx, name)

    def commands_of(self, group: str, ctx: click.Context) -> list[str]:
        command = self.get_command(ctx, group)
        return command.list_commands(ctx) if isinstance(command, Group) else []

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.obj = desk = ctx.with_resource(Desk())
        try:
            args, desk.named = without_db(args)
            return super().parse_args(ctx, args or ["--help"])
        except (TrackerError, click.UsageError) as error:
            desk.fail(error if isinstance(error, TrackerError) else usage_problem(error))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (TrackerError, click.UsageError) as error:
            ctx.obj.fail(error if isinstance(error, TrackerError) else usage_problem(error))


@click.group(
    cls=Root,
    example="tracker demo",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "--db",
    metavar="PATH",
    expose_value=False,
    help="The campaign file, anywhere in the line. Default: TRACKER_DB, or else campaign.db.",
)
@click.version_option(package_name="climb-tracker")
def tracker() -> None:
    """Track a party's climbs: positions, fatigue, injuries, and the pitons and ropes left on each route."""
