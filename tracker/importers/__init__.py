"""The GM's own files of characters and routes: a module for each format."""

import os
from typing import Any

from tracker.errors import FileProblem
from tracker.files import read_text
from tracker.importers import programs, spreadsheet, toml
from tracker.model.found import FoundCharacter
from tracker.model.judging import Ruleset
from tracker.rules.shared.exports import LARGEST_FILE, FoundRoute, json_in, too_old


def text_of(path: str) -> tuple[str, str]:
    """The file's text, and which kind of file it is."""
    extension = os.path.splitext(path)[1].lower()
    if extension in (".xlsx", ".xls", ".ods", ".numbers"):
        raise FileProblem(f"{path} is a workbook.", 'Save the sheet as "CSV UTF-8", and import that.')
    text = read_text(path, LARGEST_FILE)
    if text.lstrip().startswith("<"):
        raise too_old(f"{path} is XML")
    if extension in (".gcs", ".json") or text.lstrip().startswith("{"):
        return text, "json"
    return text, "toml" if extension == ".toml" else "table"


def read_characters(path: str, ruleset: Ruleset[Any]) -> list[FoundCharacter]:
    text, kind = text_of(path)
    if kind != "json":
        return toml.characters(text, ruleset) if kind == "toml" else spreadsheet.characters(text, ruleset)
    return [programs.character(json_in(text), ruleset)]


def read_routes(path: str, ruleset: Ruleset[Any]) -> list[FoundRoute]:
    text, kind = text_of(path)
    if kind == "json":
        raise FileProblem(
            f"{path} is JSON, and routes are read from CSV or TOML.", "tracker route import --help"
        )
    return toml.routes(text, ruleset) if kind == "toml" else spreadsheet.routes(text, ruleset)
