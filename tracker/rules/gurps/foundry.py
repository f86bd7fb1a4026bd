"""An actor of Foundry's GURPS system."""

import re
from functools import partial
from typing import Any

from tracker.model.found import FoundCharacter
from tracker.rules.gurps.traits import (
    SKILLS,
    default_climbing,
    hauled_weight,
    read_traits,
    skill_key,
    weight_in,
)
from tracker.rules.shared.exports import Row, at, figure, foundry_actor, name_in, number, rows_in, unreadable

NESTED = ("contains", "collapsed")
SCORES = {
    **{key: (key.upper(), "max") for key in ("hp", "fp")},
    "basic_speed": ("basicspeed", "value"),
    "move": ("basicmove", "value"),
}
# An actor keeps an advantage's name, and not what it does.
CLIMBING_BONUSES = {"Flexibility": 3, "Double-Jointed": 5, "Brachiator": 2, "Perfect Balance": 1}


def imported(row: object) -> Any:
    """Version 1.0 renames it."""
    return at(row, "import") if at(row, "importedValue") is None else at(row, "importedValue")


def climbing_level(skill: Row, level: float, system: object, encumbrance: float) -> float:
    """Its level has the encumbrance of the day of its import taken off, which may since have been changed."""
    relative = re.fullmatch(
        r"([A-Za-z]+)([+-]\d{1,3})?", name_in(skill.get("relativelevel")).replace(" ", "")
    )
    if relative and (score := number(imported(at(system, "attributes", relative[1].upper())), relative[1])):
        return score + int(relative[2] or 0)
    return level + encumbrance


def climbing_bonuses(advantages: list[Row]) -> dict[str, float]:
    """Double-Jointed is the greater Flexibility, and may be only a note on it."""
    bonuses: dict[str, float] = {}
    for each in advantages:
        name = name_in(each.get("name")).title()
        if (
            "Double-Jointed"
            in f"{name} {name_in(each.get('notes')).title() * name.startswith('Flexibility')}"
        ):
            name = "Double-Jointed"
        bonuses |= {known: bonus for known, bonus in CLIMBING_BONUSES.items() if name.startswith(known)}
    if "Double-Jointed" in bonuses:
        bonuses.pop("Flexibility", None)
    return bonuses


def crushing_dr(system: object) -> int | None:
    """Of a DR written as 4/2, the lower is the one against crushing."""
    torso = next((each for each in rows_in(at(system, "hitlocations")) if each.get("where") == "Torso"), None)
    split = at(torso, "split", "cr")
    figures = re.findall(r"-?\d{1,8}", str(imported(torso) if split is None else split))
    return max(min(map(int, figures), default=0), 0) or None


def read_dodge(unencumbered: object, found: FoundCharacter) -> None:
    dodge, speed = figure(at(unencumbered, "dodge")), found.values["basic_speed"]
    if isinstance(dodge, int) and isinstance(speed, int | float) and dodge < int(speed) + 2:
        found.remarks.append(f"Its Dodge of {dodge} looks halved by harm, so Basic Speed + 3 is used.")
        dodge = None
    found.values["dodge"] = dodge


def read(actor: Row, items: list[Row], found: FoundCharacter) -> None:
    system, values = actor["system"], found.values
    values |= {key: figure(imported(at(system, "attributes", key.upper()))) for key in ("st", "dx", "ht")}
    if not any(values.values()):
        raise unreadable("The actor has no imported attributes.", "Import its sheet in Foundry first.")
    values |= {key: figure(at(system, *path)) for key, path in SCORES.items()}
    levels = {number(each.get("level"), "Encumbrance"): each for each in rows_in(at(system, "encumbrance"))}
    encumbrance = next((level for level, each in levels.items() if each.get("current") is True), 0) or 0
    read_dodge(levels.get(0), found)
    load = 0.0
    for each in rows_in(at(system, "equipment", "carried"), *NESTED):
        count = weight_in(each.get("count", 1)) or 0
        found.carried.append((name_in(each.get("name")), count))
        load += count * (weight_in(each.get("weight")) or 0)
    values |= {
        "encumbrance": encumbrance,
        "weight": hauled_weight(at(system, "traits", "weight"), load),
        "dr": crushing_dr(system),
        **dict.fromkeys(SKILLS.values()),
    }
    skills, advantages = (list(rows_in(at(system, part), *NESTED)) for part in ("skills", "ads"))
    for skill in skills:
        key = skill_key(name_in(skill.get("name")))
        if key and (level := number(imported(skill), f"The level of {skill['name']}")):
            values[key] = climbing_level(skill, level, system, encumbrance) if key == "climbing" else level
    default_climbing(climbing_bonuses(advantages), found)
    traits, learnt = ([name_in(each.get("name")) for each in rows] for rows in (advantages, skills))
    read_traits(traits, learnt, found)
    values |= {"npc": True} if actor.get("type") == "enemy" else {}
    found.remarks += ["DR is the torso's."] if values["dr"] else []


character = partial(foundry_actor, read=read)
