"""Commands and groups that show an example, and whose mistakes get an Error and a Hint."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import click

from tracker.errors import BadInput, TrackerError
from tracker.model.parsers import ruling_number
from tracker.model.wording import did_you_mean

# What word processors and phones make of the two hyphens before an option's name.
AUTOCORRECTED = r"^-?[\u2010-\u2015\u2212]{1,2}-?(?=[A-Za-z][A-Za-z-]*(=|$))"
CURLY = {"“": "”", "‘": "’"}

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
players_option = click.option("--players", is_flag=True, help="Show only what the players can see.")
output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=lambda ctx, param, path: None if path == "-" else path,
    help="Write to that file, and not to standard output.",
)
force_option = click.option(
    "--force", is_flag=True, help="Let -o replace a file that has been edited, or is another's."
)


def as_ours(error: TrackerError | click.UsageError) -> TrackerError:
    if isinstance(error, TrackerError):
        return error
    return BadInput(error.format_message(), f"{error.ctx.command_path if error.ctx else 'tracker'} --help")


def as_ruling(typed: object) -> int:
    return ruling_number(str(typed))


RULING = click.types.FuncParamType(as_ruling)
RULING.name = "N"


def without_curly_quotes(args: list[str]) -> list[str]:
    """A terminal takes a phone's quotation marks for letters, and so parts what is between them."""
    for first, word in enumerate(args):
        if word[:1] in CURLY and " " not in word:
            for last in range(first, len(args)):
                if len(text := " ".join(args[first : last + 1])) > 2 and text.endswith(CURLY[word[0]]):
                    return [*args[:first], text[1:-1], *without_curly_quotes(args[last + 1 :])]
    return args


def telling(names: list[str], help: str, text: Callable[[click.Context], str]) -> click.Option:
    """Click's own --help and --version look for a translation, which takes 2 ms of every command."""

    def tell(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
        if wanted and not ctx.resilient_parsing:
            click.echo(text(ctx))
            ctx.exit()

    return click.Option(names, is_flag=True, is_eager=True, expose_value=False, callback=tell, help=help)


HELP = telling(["-h", "--help"], "Show this message and exit.", click.Context.get_help)


class Command(click.Command):
    def __init__(self, *args: Any, example: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.example = example

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if ctx.resilient_parsing else self.as_meant(args))

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        return HELP if ctx.help_option_names else None

    def as_meant(self, args: list[str]) -> list[str]:
        """No option may be lost, least of all --secret, to autocorrect or to a forgotten value."""
        options = {
            name: not param.is_flag
            for param in self.params
            if isinstance(param, click.Option)
            for name in (*param.opts, *param.secondary_opts)
        }
        meant, wanting = list[str](), ""
        args = without_curly_quotes(args)
        for at, typed in enumerate(args):
            if typed == "--" and not wanting:
                return [*meant, *args[at:]]
            word = typed if typed.isascii() else re.sub(AUTOCORRECTED, "--", typed)
            if wanting and word in options and word.startswith("--"):
                raise BadInput(
                    f"{wanting} needs a value, and {word} is an option.",
                    f"If you mean it as text, write {wanting}={typed}.",
                )
            meant.append(typed if wanting else word)
            wanting = word if options.get(word) and not wanting else ""
        return meant

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            formatter.write(f"  {self.example}\n")


class Group(Command, click.Group):
    command_class = Command

    def __init__(self, *args: Any, sections: Mapping[str, str] = {}, **kwargs: Any) -> None:
        """`sections` has the commands under each heading of the help. Any others go under the last."""
        super().__init__(*args, **kwargs)
        self.sections = {heading: names.split() for heading, names in sections.items()} or {"Commands": []}

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        names, placed = self.list_commands(ctx), [name for names in self.sections.values() for name in names]
        others, width = [name for name in names if name not in placed], max(map(len, names))
        for nth, (heading, own) in enumerate(self.sections.items(), 1):
            listed = [name for name in own if name in names] + others * (nth == len(self.sections))
            rows = [
                (
                    name.ljust(width),
                    self.command_named(ctx, name).get_short_help_str(formatter.width - 6 - width),
                )
                for name in listed
            ]
            with formatter.section(heading):
                formatter.write_dl(rows)

    def unknown(self, ctx: click.Context, name: str) -> TrackerError:
        guess = did_you_mean(name, self.list_commands(ctx))
        return BadInput(
            f"'{name}' is not a command of {ctx.command_path}.{guess}", f"{ctx.command_path} --help"
        )

    def command_named(self, ctx: click.Context, name: str) -> click.Command:
        if command := self.get_command(ctx, name.lower()):
            return command
        raise self.unknown(ctx, name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        return args[0].lower(), self.command_named(ctx, args[0]), args[1:]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(
            ctx, args if args or self.invoke_without_command or ctx.resilient_parsing else ["--help"]
        )
