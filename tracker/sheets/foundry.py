"""Actors exported from Foundry VTT."""

from typing import Any

from tracker.model.ruleset import Ruleset
from tracker.sheets import foundry_gurps, foundry_sohl, foundry_sw
from tracker.sheets.found import FoundCharacter, at, name_in, refuse_other_game, rows_in, unreadable

# By Foundry's id for the system: our game, its title, and its reader.
SYSTEMS = {
    "sohl": ("sohl", "Song of Heroic Lands", foundry_sohl.read),
    "swords-wizardry": ("sw", "Swords & Wizardry", foundry_sw.read),
    "gurps": ("gurps", "GURPS", foundry_gurps.read),
}


def character(data: dict[str, Any], ruleset: Ruleset[Any]) -> FoundCharacter:
    system = name_in(at(data, "_stats", "systemId") or at(data, "flags", "exportSource", "system"))
    if not system or "items" not in data:
        raise unreadable(
            "It is not a GCS sheet, or a Foundry actor that names its game.", "Use Export Data on the actor."
        )
    game, title, read = SYSTEMS.get(system, ("", f"Foundry's '{system}' system", foundry_sohl.read))
    refuse_other_game(game, title, ruleset)
    # Before version 10, `system` was called `data`.
    items = [item | {"system": item.get("system") or item.get("data")} for item in rows_in(data["items"])]
    found = FoundCharacter(name_in(data.get("name")), {})
    read(data.get("system") or data.get("data"), items, found)
    return found
