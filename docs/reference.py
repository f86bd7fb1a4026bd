"""The command reference, from each command's help in each game. What they have in common is said once."""

import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from tracker.campaign import Campaign
from tracker.cli.console import Console
from tracker.cli.root import tracker
from tracker.model.judging import Action
from tracker.model.wording import listed
from tracker.rules import BUILT_IN, ruleset_named

USUAL = 8  # an option that so many commands have is described once
OPENING = """# Commands

This page is made from each command's `--help`, which describes the campaign's own game. Here, where the
games differ, each has a line.
{overview}
Many commands take these options:
{usual}
Almost any action can lead to a fall, or let something fall due, so it takes these rolls beside its own:

{aftermath}"""

Item = tuple[str, str, str]  # a section of some help; an option, key or command, if it is one; and the text
Help = dict[Item, list[str]]  # the games that have each


class Notes(click.HelpFormatter):
    """Keeps the items of a command's help, and lays nothing out."""

    def __init__(self) -> None:
        super().__init__(width=1000)
        self.heading, self.items = "About", list[Item]()

    @contextmanager
    def section(self, name: str) -> Iterator[None]:
        self.heading = name
        yield

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        args = args.replace("[ROLL...] ", "").replace("[COMMAND]", "COMMAND")  # versions of click differ
        self.items.append(("Usage", "", f"{prog} {args}"))

    def write(self, string: str) -> None:
        if text := " ".join(string.split()):
            self.items.append((self.heading, "", text))

    def write_text(self, text: str) -> None:
        for paragraph in text.split("\n\n"):
            self.write(paragraph)

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        for term, text in rows:
            text, _, rolls = text.partition(" The rolls: ")
            self.items += [(self.heading, term.strip(), text), *[("Rolls", "", rolls)] * bool(rolls)]


def contexts(ctx: click.Context) -> Iterator[click.Context]:
    yield ctx
    for name in ctx.command.list_commands(ctx) if isinstance(ctx.command, click.Group) else ():
        yield from contexts(
            ctx.command.get_command(ctx, name).make_context(name, [], ctx, resilient_parsing=True)
        )


def help_in(game: str) -> dict[str, list[Item]]:
    with tempfile.TemporaryDirectory() as folder, Console() as console:
        console.named, pages = os.path.join(folder, "campaign.db"), {}
        Campaign.create(console.named, game).close()
        root = click.Context(tracker, None, "tracker", console, resilient_parsing=True, help_option_names=[])
        for ctx in contexts(root):
            ctx.command.format_help(ctx, notes := Notes())
            pages[ctx.command_path] = notes.items
        return pages


def every_help() -> dict[str, Help]:
    helps: dict[str, Help] = defaultdict(lambda: defaultdict(list))
    for game in BUILT_IN:
        for path, items in help_in(game).items():
            for item in items:
                helps[path][item].append(game)
    order = list(helps)
    return {path: helps[path] for path in sorted(helps, key=lambda path: order.index(group_of(path)))}


def group_of(path: str) -> str:
    return " ".join(path.split()[:2])


def named(games: list[str]) -> str:
    return " and ".join(f"`{game}`" for game in games)


def as_text(text: str) -> str:
    """Outside its code, nothing in it is Markdown."""
    parts = text.split("`")
    parts[::2] = [part.replace("<", r"\<").replace("*", r"\*") for part in parts[::2]]
    return "`".join(parts)


def table(heading: str, rows: Iterable[tuple[str, str]]) -> str:
    cells = [[f"`{term}`", as_text(text)] for term, text in rows]
    lines = "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |\n" for row in cells)
    return f"\n| {heading} | |\n|---|---|\n{lines}" if lines else ""


def said(text: str, games: list[str], among: list[str]) -> str:
    return text if games == among else f"In {named(games)}: {text}"


def aftermath(game: str) -> list[str]:
    return [die.name for die in ruleset_named(game).dice_of(Action)]


def keys(help: Help, among: list[str]) -> str:
    """Those of every game, and then each game's own."""
    every = [(item[1:], games) for item, games in help.items() if item[0] == "Keys"]
    return table("Keys", [row for row, games in every if games == among]) + "".join(
        table(f"Keys in `{game}`", [row for row, games in every if game in games and games != among])
        for game in among
    )


def rolls(help: Help, among: list[str]) -> str:
    own: dict[str, list[str]] = defaultdict(list)
    for (heading, _, text), games in help.items():
        for game in games if heading == "Rolls" else ():
            names = [f"`{name}`" for name in text.rstrip(".").split(", ") if name not in aftermath(game)]
            own[listed(names)].append(game)
    told = [said(f"{text}.", games, among) for text, games in own.items() if text]
    return "\nIts own rolls:\n\n" + "".join(f"- {each}\n" for each in told) if told else ""


class Page:
    def __init__(self, helps: dict[str, Help]) -> None:
        counts = Counter(item for help in helps.values() for item in help if item[0] == "Options")
        self.usual = [item for item, count in counts.items() if count >= USUAL]
        self.shown: dict[str, str] = {}  # the command under which each table first was

    def once(self, path: str, what: str, text: str) -> str:
        if text.count("\n") > 9 and (first := self.shown.setdefault(text, path)) != path:
            return f"\nIts {what} are those of [`{first}`](#{first.replace(' ', '-')}).\n"
        return text

    def command(self, path: str, help: Help) -> str:
        among = [game for game in BUILT_IN if any(game in each for each in help.values())]
        sections: dict[str, list[tuple[str, str, list[str]]]] = defaultdict(list)
        for item, games in help.items():
            sections[item[0]] += [] if item in self.usual else [(*item[1:], games)]
        page = f"\n{'##' if path == group_of(path) else '###'} {path}\n"
        page += f"\nThis is only in {named(among)}.\n" * (len(among) < len(BUILT_IN))
        page += "".join(f"\n{said(as_text(text), games, among)}\n" for _, text, games in sections["About"])
        lines = [
            text + f"    # {', '.join(games)}" * (games != among)
            for _, text, games in sections["Usage"] + sections["Example"]
        ]
        page += "\n".join(["\n```sh", *lines, "```\n"])
        terms = [term for term, _, _ in sections["Options"]]
        options = sorted(sections["Options"], key=lambda option: terms.index(option[0]))
        rows = [(term, said(text, games, among)) for term, text, games in options]
        page += self.once(path, "options", table("Options", rows))
        if usual := [f"`{item[1].split()[0]}`" for item in self.usual if item in help]:
            page += f"\nIt {'also ' * bool(rows)}takes {listed(usual)}.\n"
        return page + self.once(path, "keys", keys(help, among)) + rolls(help, among)


def reference() -> str:
    page = Page(helps := every_help())
    overview = defaultdict[str, list[tuple[str, str]]](list)
    for heading, name, text in helps["tracker"]:
        overview[heading] += [(name, text)] * (bool(name) and heading != "Options")
    return OPENING.format(
        overview="".join(table(heading, rows) for heading, rows in overview.items()),
        usual=table("Options", [item[1:] for item in page.usual]),
        aftermath="".join(
            f"- In `{game}`: {listed([f'`{name}`' for name in aftermath(game)])}.\n" for game in BUILT_IN
        ),
    ) + "".join(page.command(path, help) for path, help in helps.items())
