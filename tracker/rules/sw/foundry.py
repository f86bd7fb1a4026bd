"""An actor of Foundry's Swords & Wizardry system."""

import re
from functools import partial
from typing import Any

from tracker.model.found import FoundCharacter
from tracker.rules.shared.exports import at, foundry_actor, name_in, number
from tracker.rules.sw.sheet import SAVES

SCORES = {
    "level": ("level", "value"),
    "hp": ("hp", "max"),
    "strength": ("abilities", "str", "value"),
    "dexterity": ("abilities", "dex", "value"),
    "load": ("carryWeight", "value"),
    "save": ("save", "value"),
}
ARMOUR = {"leather": 2, "ring": 3, "chain": 4, "plate": 6}  # by its effect on AC; a shield's is 1


def armour_of(item: dict[str, Any]) -> str | None:
    """Its name first, since magic raises its effect."""
    name, effect = (
        name_in(item.get("name")).lower(),
        abs(number(at(item, "system", "effectOnAC"), "effectOnAC") or 0),
    )
    if re.search(r"shield|\bring of\b|cloak|bracers", name):
        return None
    by_name = [kind for kind in ARMOUR if re.search(rf"\b{kind}", name)]
    return [None, *(by_name or [kind for kind, least in ARMOUR.items() if effect >= least])][-1]


def read(system: object, items: list[dict[str, Any]], found: FoundCharacter) -> None:
    written = name_in(at(system, "class"))
    spelt = re.sub(r"magic[ _-]?user|\bmage\b|wizard", "magic-user", written.lower())
    classes = sorted((kind for kind in SAVES if kind in spelt), key=spelt.index)
    if len(classes) != 1:
        found.remarks.append(
            f"The class '{written[:40]}' is taken as {classes[0] if classes else 'fighter'}."
        )
    worn = [kind for item in items if item.get("type") == "armor" and (kind := armour_of(item))]
    walls = [
        at(item, "system", "target") for item in items if name_in(item.get("name")).lower() == "climb walls"
    ]
    walls.append(at(system, "thievingSkills", "climbWalls", "value"))
    found.values |= {"class": classes[0] if classes else None}
    found.values |= {key: number(at(system, *path), key) or None for key, path in SCORES.items()}
    found.values["armour"] = max(worn, key=ARMOUR.__getitem__, default=None)
    found.values["climb_walls"] = number(walls[0], "Climb Walls") or None


character = partial(foundry_actor, read=read)
