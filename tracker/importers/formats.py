"""Which kind of file some bytes are, and what it holds. A library is loaded only when it is needed."""

import os
import re
from collections.abc import Collection
from functools import partial

from tracker.errors import BadInput, FileProblem
from tracker.files import decoded
from tracker.importers import delimited, programs, records
from tracker.importers.header import worth_of
from tracker.importers.headings import Headings
from tracker.importers.records import FoundRoute
from tracker.importers.tables import Table, table_in
from tracker.model.found import FoundCharacter
from tracker.model.game import Key
from tracker.model.judging import AnyScene
from tracker.model.parsers import choice, label
from tracker.rules.shared.exports import json_in, too_old

LARGEST_FILE = 16 * 2**20
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how they begin
UNDER_A_HEADER = r"(?m)^(?=[^\n|]*\|)(?=[^\n-]*-)[ \t>|:-]+$"  # Markdown's |---|--:|
ROUTE_KEYS = {"landing": Key(choice("hard", "soft"), ""), "pitch": Key(label, "")}


def kind_of(file: str, data: bytes, table: str | None) -> tuple[str, str]:
    """With its text, if it has any."""
    extension = os.path.splitext(file)[1].lower()
    if len(data) > LARGEST_FILE:
        raise FileProblem(
            f"It is over {LARGEST_FILE // 2**20} MiB, which is the limit.",
            "Save a copy without its pictures, or with only what is needed.",
        )
    if extension == ".numbers":
        raise FileProblem("It is a Numbers file.", "Export it from Numbers to Excel or CSV, and import that.")
    if data.startswith(WORKBOOKS):
        return "workbook", ""
    text = decoded(file, data)
    if re.search(UNDER_A_HEADER, text) and extension not in (".gcs", ".json", ".toml"):
        return "markdown", text
    if text.lstrip().startswith("<") and extension != ".md":
        if extension == ".gcs" or "<character " in text[:500]:
            raise too_old("It is XML")
        raise FileProblem(
            "It is XML or HTML, which can't be imported.", "Save a table as .xlsx, .ods or CSV."
        )
    is_json = extension in (".gcs", ".json") or text.lstrip().startswith("{")
    kind = "json" if is_json else "toml" if extension == ".toml" else "delimited"
    if table is not None and kind != "delimited":
        raise BadInput("--table is for a file of tables, and this is not one.", "Leave it out.")
    return kind, text


def table_of(kind: str, data: bytes, text: str, headings: Headings, wanted: str | None) -> Table:
    if kind == "delimited":
        return table_in([delimited.grid(text, partial(worth_of, headings=headings))], headings, wanted)
    if kind == "markdown":
        from tracker.importers import markdown

        # Markdown sees no table in one that is fenced or ruled unevenly, but its bars still part it.
        barred = "\n".join(line if "|" in line else "" for line in text.split("\n"))
        found = markdown.grids(text) or [delimited.grid(barred, partial(worth_of, headings=headings))]
        return table_in(found, headings, wanted)
    from tracker.importers import workbook

    grids, unread = workbook.grids(data)
    if unread and not any(worth_of(grid, headings)[0] > 0 for grid in grids):
        raise unread[0]
    table = table_in(grids, headings, wanted)
    table.remarks += [f"{each.message} It is passed over." for each in unread]
    return table


def read_characters(
    file: str, data: bytes, scene: AnyScene, table: str | None = None, given: Collection[str] = ()
) -> tuple[list[FoundCharacter], list[str]]:
    """With remarks on the file as a whole. Nothing is checked of the keys that the GM has `given`."""
    (kind, text), game = kind_of(file, data, table), scene.ruleset
    if kind == "json":
        return [programs.character(json_in(text), game)], []
    headings = Headings("character", game.sheet_keys, scene, given, records.columns_read_by(game.name))
    if kind == "toml":
        from tracker.importers import toml

        found = toml.characters(text, headings)
    else:
        found = table_of(kind, data, text, headings, table)
    return [records.character(each, game.name) for each in found.records], found.remarks


def read_routes(
    file: str, data: bytes, scene: AnyScene, table: str | None = None
) -> tuple[list[FoundRoute], list[str]]:
    kind, text = kind_of(file, data, table)
    if kind == "json":
        raise FileProblem(
            "It is JSON, and routes are read from a table or TOML.", "tracker route import --help"
        )
    headings = Headings("route", {**scene.ruleset.pitch_keys, **ROUTE_KEYS}, scene)
    if kind == "toml":
        from tracker.importers import toml

        return toml.routes(text, headings)
    found = table_of(kind, data, text, headings, table)
    return records.routes(found, headings), found.remarks
