"""The GM's own files of characters and routes: a module for each format."""

import os
from typing import Any

from tracker.errors import FileProblem
from tracker.files import read_text
from tracker.model.ruleset import Ruleset
from tracker.sheets import foundry, gcs, spreadsheet, toml
from tracker.sheets.found import LARGEST_FILE, FoundCharacter, FoundRoute, json_in


def text_of(path: str) -> tuple[str, str]:
    """The file's text, and which kind of file it is."""
    extension = os.path.splitext(path)[1].lower()
    if extension in (".xlsx", ".xls", ".ods", ".numbers"):
        raise FileProblem(f"{path} is a workbook.", 'Save the sheet as "CSV UTF-8", and import that.')
    text = read_text(path, LARGEST_FILE)
    if text.lstrip().startswith("<"):
        raise gcs.too_old(f"{path} is XML")
    if extension in (".gcs", ".json") or text.lstrip().startswith("{"):
        return text, "json"
    return text, "toml" if extension == ".toml" else "table"


def read_characters(path: str, ruleset: Ruleset[Any]) -> list[FoundCharacter]:
    text, kind = text_of(path)
    if kind != "json":
        return toml.characters(text, ruleset) if kind == "toml" else spreadsheet.characters(text, ruleset)
    data = json_in(text)
    return [(gcs.character if "profile" in data or "version" in data else foundry.character)(data, ruleset)]


def read_routes(path: str, ruleset: Ruleset[Any]) -> list[FoundRoute]:
    text, kind = text_of(path)
    if kind == "json":
        raise FileProblem(
            f"{path} is JSON, and routes are read from CSV or TOML.", "tracker route import --help"
        )
    return toml.routes(text, ruleset) if kind == "toml" else spreadsheet.routes(text, ruleset)
