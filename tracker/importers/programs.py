"""Which program made a character's JSON. Each game reads the exports that are for it."""

from typing import Any

from tracker.errors import FileProblem
from tracker.model.found import FoundCharacter
from tracker.model.judging import Ruleset
from tracker.rules import every_ruleset
from tracker.rules.shared.exports import Row, at, name_in, not_a_sheet, other_game

TYPE_IT_IN = "Type in what bears on climbing: tracker character add --help"


def program_of(data: Row) -> str:
    if "profile" in data or "version" in data:
        return "gcs"
    system = name_in(at(data, "_stats", "systemId") or at(data, "flags", "exportSource", "system"))
    if not system or "items" not in data:
        raise not_a_sheet()
    return f"foundry:{system.lower()}"


def character(data: Row, ruleset: Ruleset[Any]) -> FoundCharacter:
    if (program := program_of(data)) in ruleset.programs:
        return ruleset.read_export(program, data)
    if titles := [game.title for game in every_ruleset() if program in game.programs]:
        raise other_game(titles[0], ruleset)
    raise FileProblem(
        f"It is for Foundry's '{program.partition(':')[2][:40]}' system, which no game here reads.",
        TYPE_IT_IN,
    )
