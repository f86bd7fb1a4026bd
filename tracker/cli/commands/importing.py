"""`tracker character import` and `tracker route import`."""

import textwrap
from collections.abc import Mapping
from typing import Any

import click

from tracker.cli.console import Console
from tracker.cli.recording import placing_options
from tracker.cli.usage import json_option
from tracker.cli.writing import Done, Voice, Writing, request_from, told
from tracker.text.lines import INDENT, Line


class Importing(Writing):
    def perform(self, console: Console, voice: Voice, params: Mapping[str, Any]) -> Done:
        from tracker.importers.applying import import_characters, import_routes

        what, read = ("characters", import_characters) if self is characters else ("routes", import_routes)
        done, imported = Done(), read(console.campaign, params["file"], request_from(params))
        for each in imported:
            done.add(told(console, voice, each.results))
            done.lines += [] if each.results else [Line(f"{each.name} is unchanged.")]
            done.lines += [Line(INDENT + row, "faint") for row in textwrap.wrap(each.remark, 100)]
        last = done.rulings[-1] if done.rulings else None
        done.report = {"ruling": last, what: [each.name for each in imported], "rulings": done.rulings}
        return done


@click.command(
    "import", cls=Importing, params=placing_options(), example="tracker character import party.csv"
)
@click.argument("file")
@click.argument("words", nargs=-1, metavar="[KEY=VALUE]...")
@json_option
def characters() -> None:
    """Read characters from CSV, TOML, a GCS sheet or a Foundry actor: all of them, or none.

    A table has a name column, and a column for any key of `character add`. Someone already in the campaign
    has their sheet updated, and keeps their position and injuries. KEY=VALUE overrides the file.
    """


@click.command("import", cls=Importing, params=placing_options(), example="tracker route import routes.csv")
@click.argument("file")
@json_option
def routes() -> None:
    """Read routes from CSV or TOML: all of them, or none.

    A table has a row for each pitch, from the foot up: a route column, a length column, and a column for
    the landing or any pitch key of `route add`.
    """
