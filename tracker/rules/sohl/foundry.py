"""An actor of Foundry's Song of Heroic Lands system: today's, and those of 2024."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from tracker.model.found import FoundCharacter
from tracker.rules.shared.exports import (
    Row,
    at,
    foundry_actor,
    in_pounds,
    name_in,
    number,
    rows_in,
    unreadable,
)
from tracker.rules.sohl.locations import LOCATIONS, part_of
from tracker.rules.sohl.sheet import skill_base

ATTRIBUTES = {"str": "strength", "end": "endurance", "dex": "dexterity", "agl": "agility", "wil": "will"}
SKILLS = {
    "clmb": "climbing", "shok": "shock", "srvl": "survival", "acro": "acrobatics",
    "jump": "jumping", "lgdm": "legerdemain", "pysn": "physician",
}  # fmt: skip
SHORT_PARTS = {
    "shoulder": "shld", "upper-arm": "upa", "elbow": "elb", "forearm": "fra",
    "thorax": "thrx", "abdomen": "abdmn", "pelvis": "plvis", "thigh": "thgh",
}  # fmt: skip
POUNDS_TO_A_POINT = 4  # of encumbrance
ARM_HARNESS_PIECES, ARM_HARNESS = 3, 5


def shortcode(location: str) -> str:
    part = part_of(location)
    return f"{location[0] if part != location else ''}{SHORT_PARTS.get(part, part)}loc"


# Armour names what it covers in words, or by shortcode.
PLACES = {spelling: place for place in LOCATIONS for spelling in (place.replace("-", " "), shortcode(place))}


def coded(items: list[Row], *types: str) -> dict[str, Any]:
    systems = [item["system"] for item in items if item.get("type") in types]
    return {name_in(at(each, "shortcode") or at(each, "abbrev")): each for each in systems}


def score(traits: dict[str, Any], code: str) -> float | None:
    return number(at(traits, code, "scoreBase") or at(traits, code, "textValue"), f"The attribute {code}")


def mastery(skill: object, traits: dict[str, Any]) -> float | None:
    """A skill that has never been opened is its skill base times its multiplier."""
    if (level := number(at(skill, "masteryLevelBase"), "A mastery level")) is not None or skill is None:
        return level
    codes = re.findall(r"(?:@|attr\.)(\w+)", name_in(at(skill, "skillBaseFormula")))
    scores = [int(value) for code in codes if (value := score(traits, code))]
    if len(scores) != 2:
        return None
    return skill_base(*scores) * (number(at(skill, "initSkillMult"), "A skill's multiplier") or 0)


def carried(items: Iterable[Row]) -> Iterator[Row]:
    for item in items:
        if name_in(item.get("type")).endswith("gear") and at(item, "system", "isCarried") is not False:
            yield item
            yield from carried(rows_in(at(item, "system", "nestedItems")))


def is_worn(item: Row) -> bool:
    worn = at(item, "system", "isWorn")
    return item["type"] == "armorgear" and bool(at(item, "system", "isEquipped") if worn is None else worn)


def amount(item: Row, *path: str, usually: float = 0) -> float:
    found = number(at(item, "system", *path), f"The {path[-1]} of {name_in(item.get('name'))[:40]}")
    return usually if found is None else found


def pounds_of(gear: Iterable[Row]) -> float:
    return round(sum(amount(each, "weightBase") * amount(each, "quantity", usually=1) for each in gear), 6)


def encumbrance(gear: list[Row], walking: object) -> int:
    """As the system's own sheet has it, which is with no modifier for Strength."""
    worn, weapons = list(filter(is_worn, gear)), [each for each in gear if each["type"] == "weapongear"]
    own_rate = re.fullmatch(r"floor\(wt ?/ ?([1-9]\d{0,3})\)", name_in(at(walking, "encumbrance")))
    load = pounds_of(each for each in gear if not is_worn(each)) // int(
        own_rate[1] if own_rate else POUNDS_TO_A_POINT
    )
    bulk = sum(amount(each, "encumbrance") or amount(each, "encumbranceBase") for each in (*worn, *weapons))
    arm_pieces = sum(at(each, "system", "encumbranceGroup") == "arm" for each in worn)
    return max(int(load + bulk + ARM_HARNESS * (arm_pieces >= ARM_HARNESS_PIECES)), 0)


def natural_armour(body: object) -> dict[str, int]:
    """By each location's place here, or else by its own name."""
    locations = list(rows_in(at(body, "structure", "locations")))
    locations += [
        each for part in rows_in(at(body, "structure", "parts")) for each in rows_in(part.get("locations"))
    ]
    natural = {}
    for each in locations:
        name, code = name_in(each.get("name")).lower(), name_in(each.get("shortcode"))
        blunt = number(at(each, "protectionBase", "blunt"), f"The protection of {name[:40]}")
        natural[PLACES.get(name) or PLACES.get(code) or name] = int(blunt or 0)
    return natural


def read_armour(body: object, gear: list[Row], found: FoundCharacter) -> None:
    """Worn layers over natural armour. Where a beast lacks a human's part, it has its commonest."""
    natural = natural_armour(body)
    hide = max(Counter(natural.values()).most_common(1)[0][0], 0) if natural else 0
    blunt = {place: natural.get(place, hide) for place in LOCATIONS}
    for item in filter(is_worn, gear):
        covered = at(item, "system", "locations")
        groups = covered.values() if isinstance(covered, dict) else [covered]
        names = {name_in(each).lower() for group in groups if isinstance(group, list) for each in group}
        for name in sorted(names - {""}):
            if name in PLACES:
                blunt[PLACES[name]] += int(amount(item, "protectionBase", "blunt"))
            else:
                found.remarks.append(f"Armour on '{name[:40]}' is left out: that is not a location here.")
    if hide and natural.keys() != LOCATIONS.keys():
        found.remarks.append(f"Falls here hurt a human's locations. Those that it lacks have armour {hide}.")
    found.values["armour"] = hide or None
    found.values |= {
        f"armour.{place}": None if max(each, 0) == hide else max(each, 0) for place, each in blunt.items()
    }


def body_weight(body: object, traits: dict[str, Any]) -> float | None:
    """A figure, or a formula such as (9 * str) + 50."""
    if stated := number(at(body, "weight", "base"), "The body's weight"):
        return stated
    formula = re.fullmatch(
        r"\(?(\d{1,4})\*str\)?\+(\d{1,5})", name_in(at(body, "weight", "calc")).replace(" ", "")
    )
    if formula and (strength := score(traits, "str")):
        return int(formula[1]) * strength + int(formula[2])
    return score(traits, "wt")


def unused(body: object, profiles: list[Row]) -> Iterator[str]:
    if (scale := number(at(body, "bodyScaleBase"), "The body scale")) not in (None, 1):
        yield f"body scale {scale}"
    if (fatigue := name_in(at(body, "personalFatigue"))).replace(" ", "") not in ("", "enc+5"):
        yield f"personal fatigue of {fatigue[:40]}"
    if any(each.get("medium") == "aerial" and each.get("feetPerRound") for each in profiles):
        yield "flight"


def read(actor: Row, items: list[Row], found: FoundCharacter) -> None:
    traits, skills, gear = coded(items, "attribute", "trait"), coded(items, "skill"), list(carried(items))
    if not traits.keys() & ATTRIBUTES:
        raise unreadable(
            "The actor has no attributes.", "Export a character, and not a vehicle or a structure."
        )
    # The body and its movement were once an item's.
    owners = [at(actor, "system", "body"), *[each["system"] for each in (actor, *items)]]
    body = next((each for each in owners if at(each, "structure")), owners[0])
    profiles = [profile for owner in owners for profile in rows_in(at(owner, "movementProfiles"))]
    walking = next((each for each in profiles if each.get("medium", "terrestrial") == "terrestrial"), None)
    feet = number(walking.get("feetPerRound"), "Move") if walking else score(traits, "mov")
    weight = body_weight(body, traits)
    found.values |= {key: score(traits, code) for code, key in ATTRIBUTES.items()}
    found.values |= {key: mastery(skills.get(code), traits) for code, key in SKILLS.items()}
    found.values |= {
        "move": f"{feet}ft" if feet else None,  # files of 2024 may say 0
        "encumbrance": encumbrance(gear, walking),
        "weight": in_pounds(max(round(weight + pounds_of(gear)), 1)) if weight else None,
    }
    read_armour(body, gear, found)
    found.unused += unused(body, profiles)
    found.carried += [(name_in(each.get("name")), amount(each, "quantity", usually=1)) for each in gear]


character = partial(foundry_actor, read=read)
