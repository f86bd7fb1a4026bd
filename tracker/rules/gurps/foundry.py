"""An actor of Foundry's GURPS system."""

from functools import partial
from typing import Any

from tracker.model.found import FoundCharacter
from tracker.rules.gurps.traits import SKILLS, advantages_among, skill_key
from tracker.rules.shared.exports import at, foundry_actor, name_in, number, rows_in, unreadable

SCORES = {
    **{key: ("attributes", key.upper(), "import") for key in ("st", "dx", "ht")},
    **{key: (key.upper(), "max") for key in ("hp", "fp")},
    "basic_speed": ("basicspeed", "value"),
    "move": ("basicmove", "value"),
}


def read(system: object, items: list[dict[str, Any]], found: FoundCharacter) -> None:
    values = found.values
    values |= {key: number(at(system, *path), key.upper()) or None for key, path in SCORES.items()}
    if values["dx"] is None:
        raise unreadable("The actor has no imported attributes.", "Import its sheet in Foundry first.")
    levels = {number(each.get("level"), "Encumbrance"): each for each in rows_in(at(system, "encumbrance"))}
    encumbrance = next((level for level, each in levels.items() if each.get("current") is True), 0) or 0
    torso = next((each for each in rows_in(at(system, "hitlocations")) if each.get("where") == "Torso"), None)
    dr = str(at(torso, "import"))
    values |= {"dodge": number(at(levels.get(0), "dodge"), "Dodge"), "encumbrance": encumbrance}
    values |= {
        "dr": int(dr) or None if dr.isdecimal() and len(dr) < 9 else None,
        **dict.fromkeys(SKILLS.values()),
    }
    for skill in rows_in(at(system, "skills"), "contains"):
        key = skill_key(name_in(skill.get("name")))
        if key and (level := number(skill.get("import"), f"The level of {skill['name']}")):
            values[key] = level + (encumbrance if key == "climbing" else 0)  # which had been taken off
    values |= advantages_among(name_in(each.get("name")) for each in rows_in(at(system, "ads"), "contains"))
    found.remarks += ["DR is the torso's."] if values["dr"] else []


character = partial(foundry_actor, read=read)
