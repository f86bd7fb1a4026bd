"""The shell behind `tracker play`: the same commands, in one process that stays open."""

import os
from collections.abc import Iterator
from contextlib import suppress

import click
from click.shell_completion import ShellComplete, split_arg_string
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from tracker.cli.console import APP, Console
from tracker.cli.root import rearranged
from tracker.cli.script import words_of
from tracker.cli.usage import Group, as_ours
from tracker.errors import BadInput, TrackerError
from tracker.model.parsers import cast_of
from tracker.model.wording import quoted
from tracker.text.lines import Line
from tracker.text.status import at_a_glance

LEAVING = ("quit", "exit")
OUTSIDE = ("init", "demo", "import", "play", "serve")
REFRESH_SECONDS = 1


def history() -> History:
    """Kept between sittings, for the GM alone: it holds their secrets."""
    path = os.path.join(click.get_app_dir(APP), "history")
    with suppress(OSError):
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        open(path, "a").close()
        return FileHistory(path)
    return InMemoryHistory()


class Words(Completer):
    """Click's own completion, so that the shell and the plain command offer the same."""

    def __init__(self, root: click.Context) -> None:
        self.click = ShellComplete(root.command, {"obj": root.obj}, "tracker", "")

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        start = text.rfind('"') if text.count('"') % 2 else text.rfind(" ") + 1
        typed = text[start:].lstrip('"')
        with suppress(TrackerError, click.ClickException):
            for item in self.click.get_completions(split_arg_string(text[:start]), typed):
                if item.type == "plain" and (start or item.value not in OUTSIDE):
                    yield Completion(quoted(item.value), start - len(text), item.value, item.help)


class Shell:
    def __init__(self, root: click.Context) -> None:
        self.root = root
        self.console: Console = root.obj
        self.console.in_shell = True

    def party_bar(self) -> str:
        """Read again every second, so it shows what others write."""
        try:
            scene = self.console.campaign.scene()
        except TrackerError as error:
            return error.message
        return at_a_glance(scene, cast_of(scene)) or "No characters yet: character add NAME"

    def run(self) -> None:
        session = PromptSession[str](
            "> ",
            history=history(),
            completer=Words(self.root),
            complete_while_typing=False,
            bottom_toolbar=self.party_bar,
            refresh_interval=REFRESH_SECONDS,
            reserve_space_for_menu=4,
        )
        self.console.say([Line("Tab completes, help lists the commands, and Ctrl-D leaves.", "faint")])
        while True:
            try:
                text = session.prompt()
                if text.strip().lower() in LEAVING:
                    return
                for line in text.splitlines():
                    self.obey(line)
            except EOFError:
                return
            except KeyboardInterrupt:
                continue

    def obey(self, line: str) -> None:
        console = self.console
        try:
            if words := words_of(line):
                self.dispatch(words[words[0] == "tracker" :])
        except (TrackerError, click.UsageError) as error:
            console.complain(as_ours(error))
        except (click.Abort, KeyboardInterrupt):
            console.stopped()
        except click.exceptions.Exit:
            pass

    def dispatch(self, words: list[str]) -> None:
        group = self.root.command
        assert isinstance(group, Group)
        self.console.words, self.console.previewed = words, set()
        name, *args = rearranged(words)
        if name in ("--help", "-h"):
            click.echo(self.root.get_help())
        elif name.lower() in OUTSIDE:
            raise BadInput(
                f"{name} can't be used from inside play.", "Leave with Ctrl-D, or use another terminal."
            )
        else:
            with group.command_named(self.root, name).make_context(name, args, self.root) as ctx:
                ctx.command.invoke(ctx)
