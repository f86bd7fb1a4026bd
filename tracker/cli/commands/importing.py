"""`tracker character import` and `tracker route import`."""

import os
from collections.abc import Mapping
from typing import Any

import click

from tracker.cli.console import Console
from tracker.cli.recording import placing_options
from tracker.cli.usage import json_option
from tracker.cli.writing import Done, Voice, Writing, request_from
from tracker.errors import BadInput
from tracker.model.wording import quoted, span
from tracker.text.lines import Line


def loaded(ctx: click.Context, param: click.Parameter, path: str) -> tuple[str, bytes]:
    """Once, and before the lock is taken: after a question the import starts again, and a pipe doesn't."""
    if ctx.resilient_parsing:
        return path, b""
    from tracker.files import reading
    from tracker.importers.formats import LARGEST_FILE

    with reading(path) as file:
        return path, file.read(LARGEST_FILE + 1)


def options() -> list[click.Parameter]:
    return [
        click.Option(["--table"], metavar="TITLE|N", help="Which tab of a workbook, or table of a note."),
        click.Option(["--dry-run"], is_flag=True, help="Show what would change, and store nothing."),
        *[each for each in placing_options() if each.name != "dry_run"],
    ]


class Importing(Writing):
    def perform(self, console: Console, voice: Voice, params: Mapping[str, Any]) -> Done:
        from tracker.importers.applying import import_characters, import_routes
        from tracker.importers.telling import import_report, tell_import

        campaign, how, (file, data) = console.campaign, request_from(params), params["file"]
        console.everything = params["everything"]
        if other := next((each for each in how.words if "=" not in each and os.path.isfile(each)), None):
            raise BadInput(
                "An import reads one file.",
                f"Give each a command of its own: tracker character import {quoted(other)}",
            )
        if self is characters:
            imported = import_characters(campaign, file, data, how, params["name"], params["table"])
        else:
            imported = import_routes(campaign, file, data, how, params["table"])
        if voice != "text":
            return Done(imported.rulings, report=import_report(imported))
        lines = tell_import(imported, campaign, console.everything, console.previewed)
        if imported.rulings[1:]:  # a bare undo takes back only the last
            lines.append(Line(f"To take it all back: tracker undo {span(imported.rulings)}", "faint"))
        return Done(
            imported.rulings,
            [Line(console.pointed(each.text), "faint") if each.tone == "faint" else each for each in lines],
        )


@click.command("import", cls=Importing, params=options(), example="tracker character import party.csv")
@click.argument("file", callback=loaded)
@click.argument("words", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--name", metavar="NAME", help="Whose sheet it is, if the file has no name or another.")
@json_option
def characters() -> None:
    """Read characters from a table, TOML, a GCS sheet or a Foundry actor: all of them, or none.

    A table is CSV, .xlsx, .ods or in a Markdown note. It has a name column, and a column for any key of
    `character add`. Someone already in the campaign gets only what has changed in the file since it was last
    read. KEY=VALUE overrides the file.
    """


@click.command("import", cls=Importing, params=options(), example="tracker route import routes.csv")
@click.argument("file", callback=loaded)
@json_option
def routes() -> None:
    """Read routes from a table or TOML: all of them, or none.

    A table is CSV, .xlsx, .ods or in a Markdown note. It has a row for each pitch, from the foot up: a route
    column, a length column, and a column for the landing or any pitch key of `route add`.
    """
