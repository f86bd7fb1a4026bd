"""Scripts: commands, one a line, recorded all together or not at all."""

import re

import click

from tracker.campaign import Ruling
from tracker.cli.commands import Group, usage_problem
from tracker.cli.desk import Desk
from tracker.cli.recording import Recording
from tracker.cli.root import COMMANDS
from tracker.errors import BadInput, FileProblem, TrackerError
from tracker.telling.lines import Line

LARGEST_SCRIPT = 32 * 2**20
LONGEST_LINE = 20_000

# As in a shell, except that the apostrophes of 30' and Ada's are text, and a word processor's quotes count.
QUOTED = (
    r""""(?P<double>(?:[^"\\]|\\.)*)"|(?<![\w.])'(?P<single>[^']*)'|“(?P<curly>[^”]*)”|\\(?P<escaped>.)"""
)
WORD = re.compile(rf"""(?P<comment>#.*)|(?:{QUOTED}|(?<=[\w.])'|[^\s"'“])+|(?P<stray>\S)""")


def unquoted(match: re.Match[str]) -> str:
    text = match[match.lastgroup or 0]
    return re.sub(r'\\(["\\])', r"\1", text) if match.lastgroup == "double" else text


def words_of(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"It is over {LONGEST_LINE:,} characters long.", "Put one command on each line.")
    words = []
    for match in WORD.finditer(line):
        if match["comment"]:
            break
        if match["stray"]:
            raise BadInput(f"A {match['stray']} is opened and never closed.", "Close the quotation.")
        words.append(re.sub(QUOTED, unquoted, match[0]) if match.lastgroup else match[0])
    return words


def read_script(path: str) -> list[str]:
    try:
        with click.open_file(path, encoding="utf-8-sig") as file:
            text: str = file.read(LARGEST_SCRIPT + 1)
    except OSError as error:
        raise FileProblem(f"Can't read {path}: {error.strerror}.", "Check the file's name.") from error
    except UnicodeDecodeError as error:
        raise FileProblem(f"{path} is not UTF-8 text.", "Save it as plain text, encoded as UTF-8.") from error
    if len(text) > LARGEST_SCRIPT:
        raise FileProblem(f"{path} is over {LARGEST_SCRIPT // 2**20} MiB.", "Split it into several scripts.")
    return text.split("\n")


class Script:
    def __init__(self, ctx: click.Context, lines: list[str], telling: bool) -> None:
        self.root = ctx.find_root()
        self.desk: Desk = ctx.obj
        self.lines = lines
        self.told: list[Line] | None = [] if telling else None
        self.commands: dict[tuple[str, ...], tuple[Recording, click.Context]] = {}

    def play(self) -> list[int]:
        """The numbers of the rulings recorded."""
        return self.desk.campaign.atomically(self.play_lines)

    def play_lines(self) -> list[int]:
        if self.told:
            self.told.clear()
        numbers = []
        for number, line in enumerate(self.lines, 1):
            try:
                numbers += [ruling.number for ruling in self.play_line(words_of(line))]
            except (TrackerError, click.UsageError) as cause:
                error = cause if isinstance(cause, TrackerError) else usage_problem(cause)
                error.within(f"Line {number}")
                raise error from None
        return numbers

    def play_line(self, words: list[str]) -> list[Ruling]:
        if words[:1] == ["tracker"]:
            del words[0]
        if not words:
            return []
        if f"log {words[0].lower()}" in self.desk.campaign.ruleset.actions:
            words.insert(0, "log")
        if (name := tuple(words[:2])) not in self.commands:
            self.commands[name] = self.find(list(name))
        command, parent = self.commands[name]
        ctx = command.make_context(command.name, words[2:], parent, help_option_names=[])
        return command.record(self.desk.campaign, ctx.params, self.told)

    def find(self, words: list[str]) -> tuple[Recording, click.Context]:
        ctx, found = self.root, self.root.command
        if words[0].lower() not in COMMANDS:
            words = ["log", words[0]]
        for word in words:
            if isinstance(found, Group) and (inner := found.resolve_command(ctx, [word])[1]):
                found = inner
                ctx = click.Context(found, ctx, word) if isinstance(found, Group) else ctx
        if not isinstance(found, Recording):
            raise BadInput(
                f"'{' '.join(words)}' can't be in a script.",
                "A script holds only commands that record: log, character, route, rules and session.",
            )
        return found, ctx
