"""Scripts: commands, one a line, recorded all together or not at all."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import Any

import click

from tracker.campaign.outcome import NeedsYes
from tracker.campaign.persistence.past import Progress, unwatched
from tracker.cli.console import Console
from tracker.cli.recording import Recording
from tracker.cli.usage import Group, as_ours
from tracker.cli.writing import Done, Voice, Writing
from tracker.errors import BadInput, TrackerError
from tracker.files import read_text

LARGEST_SCRIPT = 32 * 2**20
LONGEST_LINE = 20_000

# As in a shell, except that #3 and the apostrophes of 30' and Ada's are text, and curly quotes count.
# A backslash is text too, as in C:\maps, unless it comes before a quotation mark, a # or a space.
QUOTED = (
    r""""(?P<double>(?:\\"|[^"])*+)"|(?<![\w.])'(?P<single>[^']*)'|“(?P<curly>[^”]*)”"""
    r"""|\\(?P<escaped>["'#]|[ ](?![-–—]))"""
)
WORD = re.compile(rf"""(?P<comment>\#(?!\d).*)|(?:{QUOTED}|(?<=[\w.])'|[^\s"'“])+|(?P<stray>\S)""")
SPECIAL = re.compile(r"""["'“#\\]""")
OPTION = r"(?<!\S)(--|[–—]-?)"


def unquoted(match: re.Match[str]) -> str:
    text = match[match.lastgroup or 0]
    if match.lastgroup == "escaped" and text == " " and "\\" in match.string.replace("\\ ", ""):
        return match[0]  # the end of a folder's path
    return text.replace('\\"', '"') if match.lastgroup == "double" else text


def refuse_lost_words(words: list[str], comment: str) -> None:
    """A # may be part of the text, as in #gm-notes, and then the rest of the line is no comment."""
    tag = re.match(r"#\S+", comment)
    in_text = "note" in [word.lower() for word in words[:3]] or "--note" in words[-2:]
    if re.search(f"{OPTION}secret", comment) or (tag and (in_text or re.search(f"{OPTION}[a-z]", comment))):
        raise BadInput(
            f"'{comment[:60]}' could be a comment, or a part of the command.",
            "Put text that has a # in quotes. Or put the comment on a line of its own.",
        )


def words_of(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"It is over {LONGEST_LINE:,} characters long.", "Put one command on each line.")
    if not SPECIAL.search(line):
        return line.split()
    words: list[str] = []
    for match in WORD.finditer(line):
        if match["comment"]:
            if words:
                refuse_lost_words(words, match["comment"])
            break
        if match["stray"]:
            raise BadInput(f"A {match['stray']} is opened and never closed.", "Close the quotation.")
        words.append(re.sub(QUOTED, unquoted, match[0]) if match.lastgroup else match[0])
    return words


def is_plain(word: str) -> bool:
    """No dash or quotation mark starts it."""
    return word[:1].isalnum()


def read_script(path: str) -> list[str]:
    return read_text(path, LARGEST_SCRIPT).split("\n")


class Script:
    def __init__(
        self, ctx: click.Context, lines: list[str], voice: Voice, progress: Progress = unwatched
    ) -> None:
        self.root = ctx.find_root()
        self.console: Console = ctx.obj
        self.lines, self.voice, self.progress = lines, voice, progress
        self.commands: dict[tuple[str, ...], tuple[click.Command, click.Context]] = {}
        self.options = lru_cache(maxsize=1000)(self.read_options)

    def play(self) -> Done:
        return self.console.campaign.atomically(self.play_lines)

    def play_lines(self) -> Done:
        done = Done()
        for number, line in enumerate(self.lines, 1):
            if number % 1000 == 0:
                self.progress(number / len(self.lines))
            try:
                if words := words_of(line):
                    done.add(self.play_line(words[words[0] == "tracker" :] or words))
            except (TrackerError, click.UsageError) as cause:
                error = as_ours(cause)
                error.within(f"Line {number}")
                error.hint = "Add --yes to that line." if isinstance(error, NeedsYes) else error.hint
                raise error from None
        return done

    def play_line(self, words: list[str]) -> Done:
        path, args = [words[0]], words[1:]
        command, parent = self.find(*path)
        if isinstance(command, Group) and args:
            path.append(args.pop(0))
            command, parent = self.find(*path)
        if isinstance(command, Recording):
            # Click takes as long over a line as the rules do, and many lines end in the same options.
            names = list(takewhile(is_plain, args))
            params = self.options(tuple(path), tuple(args[len(names) :]))
            return command.perform(self.console, self.voice, params | {"words": (*names, *params["words"])})
        if isinstance(command, Writing) or command.name == "amend":
            ctx = command.make_context(path[-1], args, parent, help_option_names=[])
            if isinstance(ctx.command, Writing):
                return ctx.command.perform(self.console, self.voice, ctx.params)
        raise BadInput(
            f"'{' '.join(path)}' can't be in a script.",
            "A script holds only commands that change the campaign.",
        )

    def read_options(self, path: tuple[str, ...], args: tuple[str, ...]) -> dict[str, Any]:
        """Those that say anything."""
        command, parent = self.find(*path)
        params = command.make_context(path[-1], list(args), parent, help_option_names=[]).params
        return {"words": ()} | {key: value for key, value in params.items() if value not in (None, ())}

    def find(self, *path: str) -> tuple[click.Command, click.Context]:
        """A command and its parent's context, looked up once however many lines use it."""
        if path not in self.commands:
            parent = self.root
            if len(path) > 1:
                parent = click.Context(self.find(path[0])[0], self.root, path[0])
            assert isinstance(parent.command, Group)
            self.commands[path] = parent.command.command_named(parent, path[-1]), parent
        return self.commands[path]
