"""An actor of Foundry's Song of Heroic Lands system: today's, and those of 2024."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from tracker.model.found import FoundCharacter
from tracker.rules.shared.exports import at, foundry_actor, name_in, number, rows_in, unreadable
from tracker.rules.sohl.locations import LOCATIONS, part_of
from tracker.rules.sohl.sheet import skill_base

Item = dict[str, Any]

ATTRIBUTES = {"str": "strength", "end": "endurance", "dex": "dexterity", "agl": "agility", "wil": "will"}
SKILLS = {
    "clmb": "climbing", "shok": "shock", "srvl": "survival", "acro": "acrobatics",
    "jump": "jumping", "lgdm": "legerdemain", "pysn": "physician",
}  # fmt: skip
SHORT_PARTS = {
    "shoulder": "shld", "upper-arm": "upa", "elbow": "elb", "forearm": "fra",
    "thorax": "thrx", "abdomen": "abdmn", "pelvis": "plvis", "thigh": "thgh",
}  # fmt: skip


def shortcode(location: str) -> str:
    part = part_of(location)
    return f"{location[0] if part != location else ''}{SHORT_PARTS.get(part, part)}loc"


# Armour names what it covers in words, or by shortcode.
PLACES = {spelling: place for place in LOCATIONS for spelling in (place.replace("-", " "), shortcode(place))}


def coded(items: list[Item], *types: str) -> dict[str, Any]:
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


def carried(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        if name_in(item.get("type")).endswith("gear") and at(item, "system", "isCarried") is not False:
            yield item
            yield from carried(rows_in(at(item, "system", "nestedItems")))


def is_worn(item: Item) -> bool:
    worn = at(item, "system", "isWorn")
    return item["type"] == "armorgear" and bool(at(item, "system", "isEquipped") if worn is None else worn)


def amount(item: Item, *path: str, usually: float = 0) -> float:
    found = number(at(item, "system", *path), f"The {path[-1]} of {name_in(item.get('name'))[:40]}")
    return usually if found is None else found


def encumbrance(gear: list[Item], strength: float) -> int:
    pounds = sum(
        amount(each, "weightBase") * amount(each, "quantity", usually=1) for each in gear if not is_worn(each)
    )
    armour = sum(amount(each, "encumbrance") for each in gear if is_worn(each))
    return max(int(round(pounds, 6) // 4 + armour - 5 * ((strength - 10) // 2)), 0)


def protection(gear: list[Item], found: FoundCharacter) -> Counter[str]:
    blunt = Counter[str]()
    for item in filter(is_worn, gear):
        covered = at(item, "system", "locations")
        groups = covered.values() if isinstance(covered, dict) else [covered]
        for name in {name_in(each).lower() for group in groups if isinstance(group, list) for each in group}:
            if name in PLACES:
                blunt[PLACES[name]] += int(amount(item, "protectionBase", "blunt"))
            else:
                found.remarks.append(f"Armour on '{name[:40]}' is left out: that is not a location here.")
    return blunt


def move(system: object, items: list[Item], traits: dict[str, Any]) -> str | None:
    owners = [system, *[item["system"] for item in items]]
    profiles = [profile for owner in owners for profile in rows_in(at(owner, "movementProfiles"))]
    walking = [
        each.get("feetPerRound") for each in profiles if each.get("medium", "terrestrial") == "terrestrial"
    ]
    feet = number(walking[0], "Move") if walking else score(traits, "mov")
    return f"{feet}ft" if feet else None  # files of 2024 may say 0


def read(system: object, items: list[Item], found: FoundCharacter) -> None:
    traits, skills, gear = coded(items, "attribute", "trait"), coded(items, "skill"), list(carried(items))
    if not traits.keys() & ATTRIBUTES:
        raise unreadable(
            "The actor has no attributes.", "Export a character, and not a vehicle or a structure."
        )
    found.values |= {key: score(traits, code) for code, key in ATTRIBUTES.items()}
    found.values |= {key: mastery(skills.get(code), traits) for code, key in SKILLS.items()}
    found.values |= {
        "move": move(system, items, traits),
        "encumbrance": encumbrance(gear, score(traits, "str") or 10),
    }
    blunt = protection(gear, found)
    found.values |= {f"armour.{place}": blunt[place] or None for place in LOCATIONS}


character = partial(foundry_actor, read=read)
