"""Which program made a character's JSON. Each game reads the exports that are for it."""

from typing import Any

from tracker.model.found import FoundCharacter
from tracker.model.judging import Ruleset
from tracker.rules import every_ruleset
from tracker.rules.shared.exports import at, name_in, other_game, unreadable


def program_of(data: dict[str, Any]) -> str:
    if "profile" in data or "version" in data:
        return "gcs"
    system = name_in(at(data, "_stats", "systemId") or at(data, "flags", "exportSource", "system"))
    if not system or "items" not in data:
        raise unreadable(
            "It is not a GCS sheet, or a Foundry actor that names its game.", "Use Export Data on the actor."
        )
    return f"foundry:{system}"


def character(data: dict[str, Any], ruleset: Ruleset[Any]) -> FoundCharacter:
    if (program := program_of(data)) not in ruleset.programs:
        titles = [game.title for game in every_ruleset() if program in game.programs]
        raise other_game(titles[0] if titles else f"Foundry's '{program.partition(':')[2]}' system", ruleset)
    return ruleset.read_export(program, data)
