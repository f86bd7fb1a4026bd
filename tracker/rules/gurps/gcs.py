"""GURPS Character Sheet files, JSON versions 2 to 5."""

import re

from tracker.model.found import FoundCharacter
from tracker.rules.gurps import features
from tracker.rules.gurps.features import title_of
from tracker.rules.gurps.sheet import basic_lift, encumbrance_level
from tracker.rules.gurps.traits import SKILLS, default_climbing, hauled_weight, pounds, read_traits, skill_key
from tracker.rules.shared.exports import Row, at, in_pounds, name_in, number, rows_in, too_old, unreadable

NEWEST = 5
ATTRIBUTES = {**{id: id for id in ("st", "dx", "ht", "hp", "fp", "basic_speed")}, "basic_move": "move"}

Scores = dict[str, float]


def is_kind(row: Row, kind: str, letter: str) -> bool:
    """Version 5 has no `type`: an id's first letter gives the kind."""
    return bool(row["type"] == kind if "type" in row else str(row.get("id", letter)).startswith(letter))


def check_kind(data: Row) -> None:
    version = number(data.get("version"), "The version") or 0
    if not is_kind(data, "character", "A") or not data.keys() & {"profile", "attributes"}:
        raise unreadable(
            "It is not a character sheet.", "Import a character's .gcs file, and not a library or template."
        )
    if version < 2:
        raise too_old(f"It is version {version}")
    if version > NEWEST:
        raise unreadable(
            f"It is GCS version {version}, and the newest known is {NEWEST}.",
            "Unless there is a newer tracker, type it in: tracker character add --help",
        )


def scores_in(data: Row, part: str) -> Scores:
    """Each attribute's `value`, or each pool's `current`."""
    return {
        id: score
        for each in rows_in(data.get("attributes"))
        if (score := number(at(each, "calc", part), (id := str(each.get("attr_id"))[:40]).upper()))
        is not None
    }


def level_of(skill: Row, scores: Scores, encumbrance: int) -> float | None:
    """Before encumbrance. The level has that taken off already, and the relative level doesn't."""
    level = number(at(skill, "calc", "level"), f"The level of {title_of(skill)}")
    relative = re.fullmatch(r"(\w+)([+-]\d{1,3})", str(at(skill, "calc", "rsl")))
    if not level or level < 0:
        return None
    if not (multiplier := number(skill.get("encumbrance_penalty_multiplier"), "A skill's penalty")):
        return level
    if relative and (score := scores.get(relative[1].lower())):
        return score + int(relative[2])
    return level + encumbrance * multiplier


def torso_dr(data: Row) -> float | None:
    body = at(data, "settings", "body_type") or at(data, "settings", "hit_locations")
    dr = next(
        (at(each, "calc", "dr") for each in rows_in(at(body, "locations")) if each.get("id") == "torso"), None
    )
    parts = [dr.get("all"), dr.get("crushing")] if isinstance(dr, dict) else [dr]
    return max(sum(number(part, "The torso's DR") or 0 for part in parts), 0) or None


def bonus(data: Row, total: str, attribute: str, limitation: str | None = None) -> float:
    """Early version 2 saves no totals."""
    if "calc" not in data:
        return features.attribute_bonus(data, attribute, limitation)
    return number(at(data, "calc", total), f"The {total}") or 0


def rested_dodge(data: Row, scores: Scores) -> int | None:
    if "basic_speed" not in scores:
        return None
    return max(int(scores.get("dodge", scores["basic_speed"] + 3) + bonus(data, "dodge_bonus", "dodge")), 1)


def rested_lift(data: Row, scores: Scores) -> float:
    strength = int(
        scores.get("lifting_st", scores["st"]) + bonus(data, "lifting_st_bonus", "st", "lifting_only")
    )
    if at(data, "settings", "damage_progression") == "knowing_your_own_strength":
        return round(2 * 10 ** (min(strength, 100) / 10))
    return basic_lift(max(strength, 0))


def character(data: Row) -> FoundCharacter:
    check_kind(data)
    scores, current = scores_in(data, "value"), scores_in(data, "current")
    if not scores.keys() >= {"st", "dx"}:
        raise unreadable("It has no computed ST and DX.", "Open it in a current GCS, and save it again.")
    found = FoundCharacter(
        name_in(at(data, "profile", "name")), {key: scores.get(id) for id, key in ATTRIBUTES.items()}
    )
    # GCS saves Dodge and Basic Lift halved while a pool is low, and one with a maximum of 0 always is.
    spent = [pool for pool in ("hp", "fp") if current.get(pool, 0) < scores.get(pool, 0) and pool in current]
    rested = not spent and 0 not in (scores.get("hp"), scores.get("fp"))
    dodges, saved_lift = at(data, "calc", "dodge"), pounds(at(data, "calc", "basic_lift"))
    dodge = number(dodges[0], "Dodge") if rested and isinstance(dodges, list) and dodges else None
    lift = saved_lift if rested and saved_lift else rested_lift(data, scores)
    load = round(
        sum(pounds(at(each, "calc", "extended_weight")) for each in rows_in(data.get("equipment"))), 3
    )
    found.values |= {
        "dodge": dodge or rested_dodge(data, scores),
        "load": in_pounds(load) or "0lb",
        "encumbrance": encumbrance_level(load, lift),
        "weight": hauled_weight(at(data, "profile", "weight"), load),
        "dr": torso_dr(data),
        **dict.fromkeys(SKILLS.values()),
    }
    skills = list(rows_in(data.get("skills"), "children"))
    for skill in skills:
        if (key := skill_key(title_of(skill))) and is_kind(skill, "skill", "s"):
            level = level_of(skill, scores, encumbrance_level(load, saved_lift or lift))
            found.values[key] = level or found.values[key]
    default_climbing(features.climbing_bonuses(data), found)
    traits = [title_of(each) for each in features.traits_in(data) if not each.get("children")]
    read_traits(traits, list(map(title_of, skills)), found)
    found.unused += features.climbing_situations(data)
    found.carried += carried(data.get("equipment"))
    found.remarks += ["DR is the torso's."] if found.values["dr"] else []
    found.remarks += [
        f"It was saved at {current[pool]} of {scores[pool]} {pool.upper()}, and is read as at full."
        for pool in spent
    ]
    return found


def carried(equipment: object, containers: float = 1) -> list[tuple[str, float]]:
    """GCS leaves out a quantity of 0, and that of a version 2 container."""
    items = []
    for each in rows_in(equipment):
        quantity = number(each.get("quantity", int("children" in each)), f"The quantity of {title_of(each)}")
        count = containers * (quantity or 0)
        items += [(title_of(each), count), *carried(each.get("children"), count)]
    return items
