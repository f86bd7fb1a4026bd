"""The top-level command: finding the campaign, loading one subcommand, and reporting errors."""

import sys
from contextlib import suppress
from importlib import import_module
from itertools import islice
from typing import Any

import click

from tracker.campaign.input.other_games import refuse_foreign_verb
from tracker.cli.console import APP, Console, game_at
from tracker.cli.usage import Group, as_ours, telling
from tracker.errors import BadInput, FileProblem, TrackerError
from tracker.model.wording import did_you_mean


def own_modules(*names: str) -> dict[str, tuple[str, str]]:
    return {name: (name, "command") for name in names}


# Where each command is defined. Only the one that is used is imported.
COMMANDS = {
    **own_modules("init", "demo", "character", "route", "rules", "session"),
    **own_modules("log", "run", "play", "status", "odds", "replay", "history", "explain"),
    **own_modules("undo", "redo", "amend"),
    **{name: ("disputes", name) for name in ("contest", "uphold", "reveal")},
    **own_modules("recap", "serve"),
    **{name: ("archive", f"{name}_command") for name in ("export", "import", "verify", "backup")},
}
TEXT_OPTIONS = ("--note", "--reason", "--cause", "--name", "--text", "--title")  # any word may follow these
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports those signals


def without_db(args: list[str]) -> tuple[list[str], str | None]:
    """Take --db from wherever it is: the campaign decides which options the rest of the line can have."""
    rest, path, words = [], None, iter(args)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word in TEXT_OPTIONS:
            rest += [word, *islice(words, 1)]
        elif word == "--db" or word.startswith("--db="):
            path = word[5:] if "=" in word else next(words, "")
            if not path:
                raise BadInput("--db needs the path of a campaign file.", "tracker --db campaign.db status")
        else:
            rest.append(word)
    return rest, path


def rearranged(args: list[str]) -> list[str]:
    """`help log` is `log --help`, and --json may come first."""
    if args and args[0].lower() in ("help", "--json"):
        return [*args[1:], "--json" if args[0] == "--json" else "--help"]
    return args or ["--help"]


def abandon_output() -> None:
    """Or Python would try again to flush it, as it exits."""
    with suppress(OSError):
        sys.stdout.close()


class Root(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        """`tracker climb` is short for `tracker log climb`."""
        module, attribute = COMMANDS.get(name, COMMANDS["log"])
        command: Group = getattr(import_module(f"tracker.cli.commands.{module}"), attribute)
        return command if name in COMMANDS else command.get_command(ctx, name)

    def verbs(self, ctx: click.Context) -> list[str]:
        return [verb.removeprefix("log ") for verb in game_at(ctx.obj).actions if verb.startswith("log ")]

    def unknown(self, ctx: click.Context, name: str) -> TrackerError:
        refuse_foreign_verb(game_at(ctx.obj), f"log {name}")
        guess = did_you_mean(name, [*COMMANDS, *self.verbs(ctx)])
        return BadInput(f"'{name}' is not a command.{guess}", "tracker help")

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        verbs = [CompletionItem(verb) for verb in self.verbs(ctx) if verb.startswith(incomplete)]
        return [*verbs, *super().shell_complete(ctx, incomplete)]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        console: Console = ctx.obj or ctx.with_resource(Console())
        ctx.obj = console
        try:
            rest, named = without_db(args)
            if not console.in_shell:
                console.words, console.named = list(args), named
            return super().parse_args(ctx, rest if ctx.resilient_parsing else rearranged(rest))
        except (TrackerError, click.UsageError) as error:
            console.fail(as_ours(error))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (TrackerError, click.UsageError) as error:
            ctx.obj.fail(as_ours(error))
        except (click.Abort, KeyboardInterrupt):
            ctx.obj.stopped()
            ctx.exit(INTERRUPTED)
        except OSError as error:
            abandon_output()
            if isinstance(error, BrokenPipeError):
                ctx.exit(PIPE_CLOSED)
            stored = ctx.obj.has_written
            hint = (
                "It was recorded all the same: tracker history"
                if stored
                else "Free some space, or send it elsewhere."
            )
            ctx.obj.fail(FileProblem(f"Can't write the output: {error.strerror}.", hint))


def version(ctx: click.Context) -> str:
    from importlib import metadata

    return f"tracker, version {metadata.version(APP)}"


@click.group(
    cls=Root,
    params=[telling(["--version"], "Show the version and exit.", version)],
    example="tracker demo",
    sections={
        "Setting up": "demo init character route rules",
        "Playing": "session log status odds play serve run",
        "Settling disputes": "explain contest uphold undo redo amend",
        "Telling the story": "history replay recap reveal",
        "Keeping it safe": "backup verify export import",
    },
    context_settings={"max_content_width": 100},
)
@click.option(
    "--db",
    metavar="PATH",
    expose_value=False,
    help="The campaign file, anywhere in the line. Default: TRACKER_DB, or else campaign.db.",
)
def tracker() -> None:
    """Track a party's climbs: positions, fatigue, injuries, and the pitons and ropes left on each route."""
