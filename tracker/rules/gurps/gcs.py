"""GURPS Character Sheet files, JSON versions 2 to 5."""

import re
from typing import Any

from tracker.model.found import FoundCharacter
from tracker.rules.gurps.sheet import basic_lift, encumbrance_level
from tracker.rules.gurps.traits import SKILLS, advantages_among, skill_key
from tracker.rules.shared.exports import at, name_in, number, rows_in, too_old, unreadable

NEWEST = 5
ATTRIBUTES = {
    "st": "st",
    "dx": "dx",
    "ht": "ht",
    "hp": "hp",
    "fp": "fp",
    "basic_speed": "basic_speed",
    "basic_move": "move",
}
POUNDS_IN = {
    "": 1,
    "lb": 1,
    "#": 1,
    "oz": 1 / 16,
    "tn": 2000,
    "kg": 2,
    "g": 0.002,
    "t": 2000,
}  # as the game has them


def pounds(weight: object) -> float:
    match = re.fullmatch(r"(-?[\d,]*\.?\d+) ?([a-z#]*)", str(weight or 0).strip())
    if not match or match[2] not in POUNDS_IN:
        raise unreadable(f"'{str(weight)[:40]}' is not a weight.")
    return (number(match[1].replace(",", ""), "A weight") or 0) * POUNDS_IN[match[2]]


def is_kind(row: dict[str, Any], kind: str, letter: str) -> bool:
    """Version 5 has no `type`: an id's first letter gives the kind."""
    return bool(row["type"] == kind if "type" in row else str(row.get("id", letter)).startswith(letter))


def level_of(skill: dict[str, Any], scores: dict[str, float | None], encumbrance: int) -> float | None:
    """Before encumbrance. The level has that taken off already, and the relative level doesn't."""
    level = number(at(skill, "calc", "level"), f"The level of {skill['name']}")
    relative = re.fullmatch(r"(\w+)([+-]\d{1,3})", str(at(skill, "calc", "rsl")))
    if not level or level < 0:
        return None
    if not (multiplier := number(skill.get("encumbrance_penalty_multiplier"), "A skill's penalty")):
        return level
    if relative and (score := scores.get(relative[1].lower())):
        return score + int(relative[2])
    return level + encumbrance * multiplier


def torso_dr(data: dict[str, Any]) -> float | None:
    body = at(data, "settings", "body_type") or at(data, "settings", "hit_locations")
    dr = next(
        (at(each, "calc", "dr") for each in rows_in(at(body, "locations")) if each.get("id") == "torso"), None
    )
    parts = [dr.get("all"), dr.get("crushing")] if isinstance(dr, dict) else [dr]
    return sum(number(part, "The torso's DR") or 0 for part in parts) or None


def character(data: dict[str, Any]) -> FoundCharacter:
    version = number(data.get("version"), "The version") or 0
    if not is_kind(data, "character", "A") or "profile" not in data:
        raise unreadable(
            "It is not a character sheet.", "Import a character's .gcs file, and not a library or template."
        )
    if version < 2:
        raise too_old(f"It is version {version}")
    if version > NEWEST:
        raise unreadable(
            f"It is GCS version {version}, and the newest known is {NEWEST}.", "Upgrade the tracker."
        )
    attributes = {
        str(each.get("attr_id")): at(each, "calc", "value") for each in rows_in(data.get("attributes"))
    }
    scores = {id: number(attributes.get(id), id.upper()) for id in ATTRIBUTES}
    if not (strength := scores["st"]) or not scores["dx"]:
        raise unreadable("It has no computed ST and DX.", "Open it in a current GCS, and save it again.")
    load = round(
        sum(pounds(at(each, "calc", "extended_weight")) for each in rows_in(data.get("equipment"))), 3
    )
    encumbrance = encumbrance_level(load, pounds(at(data, "calc", "basic_lift")) or basic_lift(strength))
    dodges = at(data, "calc", "dodge")
    values: dict[str, object] = {key: scores[id] for id, key in ATTRIBUTES.items()}
    values |= {"dodge": number(dodges[0], "Dodge") if isinstance(dodges, list) and dodges else None}
    values |= {
        "load": load,
        "encumbrance": encumbrance,
        "dr": torso_dr(data),
        **dict.fromkeys(SKILLS.values()),
    }
    for skill in rows_in(data.get("skills"), "children"):
        if (key := skill_key(name_in(skill.get("name")))) and is_kind(skill, "skill", "s"):
            values[key] = level_of(skill, scores, encumbrance) or values[key]
    traits = rows_in(data.get("traits") or data.get("advantages"), "children")
    values |= advantages_among(name_in(each.get("name")) for each in traits if not each.get("children"))
    remarks = ["DR is the torso's."] if values["dr"] else []
    return FoundCharacter(name_in(at(data, "profile", "name")), values, remarks=remarks)
