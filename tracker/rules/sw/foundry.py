"""An actor of Foundry's Swords & Wizardry system."""

import html
import re
from functools import partial

from tracker.model.found import FoundCharacter
from tracker.rules.shared.exports import (
    Row,
    at,
    figure,
    foundry_actor,
    in_pounds,
    name_in,
    number,
    unreadable,
)
from tracker.rules.sw.traits import armour_named, read_class, read_hit_dice

SCORES = {
    "hp": ("hp", "max"),
    "strength": ("abilities", "str", "value"),
    "dexterity": ("abilities", "dex", "value"),
    "save": ("save", "value"),
}
ARMOUR = {"leather": 2, "ring": 3, "chain": 4, "plate": 6}  # by its effect on AC; a shield's is 1
GEAR = ("item", "weapon", "armor")
COINS, COINS_TO_A_POUND = ("pp", "gp", "sp", "cp"), 10


def amount(item: Row, key: str) -> float:
    return number(at(item, "system", key), f"The {key} of {name_in(item.get('name'))[:40]}") or 0


def armour_of(item: Row) -> str | None:
    """Its name first, since magic raises its effect."""
    name, effect = name_in(item.get("name")).lower(), abs(amount(item, "effectOnAC"))
    if re.search(r"shield|\bring of\b|cloak|bracers", name):
        return None
    return armour_named(name) or [None, *[kind for kind, least in ARMOUR.items() if effect >= least]][-1]


def load(system: object, gear: list[Row]) -> float:
    """The system works it out afresh, so an export may say 0."""
    if saved := number(at(system, "carryWeight", "value"), "The weight carried"):
        return saved
    coins = sum(number(at(system, "treasure", coin), f"The {coin}") or 0 for coin in COINS)
    items = sum(amount(each, "weight") * (amount(each, "quantity") or 1) for each in gear)
    return items + coins // COINS_TO_A_POUND


def climbing_in(*texts: object) -> list[str]:
    """What a monster's entry says of it."""
    plain = ". ".join(html.unescape(re.sub(r"<[^<>]*>", " ", name_in(text))) for text in texts)
    clauses = [name_in(each) for each in re.split(r"[.;,]", plain)]
    return [f"'{each[:80]}'" for each in clauses if re.search(r"\b(climb|fl(y|ies|ight)\b)", each.lower())][
        :3
    ]


def read(actor: Row, items: list[Row], found: FoundCharacter) -> None:
    system, values, is_monster = actor["system"], found.values, actor.get("type") == "npc"
    if actor.get("type") == "container":
        raise unreadable("The actor is a container.", "Export a character or an NPC.")
    gear = [item for item in items if item.get("type") in GEAR]
    worn = [kind for item in gear if item["type"] == "armor" and (kind := armour_of(item))]
    walls = [
        at(item, "system", "target") for item in items if name_in(item.get("name")).lower() == "climb walls"
    ]
    walls.append(at(system, "thievingSkills", "climbWalls", "value"))
    values |= {"class": None, "level": figure(at(system, "level", "value"))}
    read_class(name_in(at(system, "class")), found)
    values |= {key: figure(at(system, *path)) or None for key, path in SCORES.items()}
    values |= {
        "load": None if is_monster else in_pounds(load(system, gear)),
        "armour": max(worn, key=ARMOUR.__getitem__, default=None),
        "climb_walls": figure(walls[0]) or None,
    }
    read_hit_dice(str(at(system, "hd") or ""), found)
    if is_monster:
        values["npc"] = True
        moves = at(system, "moveRate", "value"), at(system, "moveRate", "special")
        found.unused += climbing_in(*moves, at(system, "special"), at(system, "description"))
    found.carried += [(name_in(each.get("name")), amount(each, "quantity") or 1) for each in gear]


character = partial(foundry_actor, read=read)
