"""The character sheet, and what follows from it."""

from collections.abc import Mapping
from typing import Any

from tracker.errors import BadInput
from tracker.model.game import Key, Sheet, remembered
from tracker.model.parsers import choice, pounds, whole
from tracker.model.routes import Scalar
from tracker.rules.shared.settings import SHARED_KEYS

# The saving throw at level 1, and the best that it gets.
SAVES = {
    "fighter": (14, 4),
    "thief": (15, 5),
    "assassin": (15, 5),
    "ranger": (14, 4),
    "paladin": (12, 2),
    "cleric": (15, 4),
    "druid": (15, 4),
    "magic-user": (15, 5),
    "monk": (15, 5),
}
LEVELS_BEHIND_A_THIEF = {"thief": 0, "monk": 0, "assassin": 2}
ARMOUR = {"none": 0, "leather": 0, "ring": -15, "chain": -15, "plate": -40}

KEYS = {
    "class": Key(choice(*SAVES), f"{', '.join(SAVES)}.", "fighter"),
    "level": Key(whole(0, 100), "The character's level; 0 for a hireling.", 1),
    "hp": Key(whole(1, 10_000), "Hit points when unhurt. Required."),
    "strength": Key(whole(1, 30), "An attribute.", 10),
    "dexterity": Key(whole(1, 30), "An attribute.", 10),
    "armour": Key(choice(*ARMOUR), f"{', '.join(ARMOUR)}.", "none"),
    "load": Key(pounds, "What they carry, as 80lb or 40kg.", 0),
    "save": Key(whole(1, 30), "The saving throw, in place of the class's."),
    "climb_walls": Key(whole(0, 200), "The Climb Walls chance, in place of the class's; 0 is none."),
    **SHARED_KEYS,
}
DEFAULTS = {name: key.default for name, key in KEYS.items()}


def saving_throw(profession: str, level: int) -> int:
    first, best = SAVES[profession]
    return max(first - (level - 1), best)


def climb_walls(profession: str, level: int) -> int:
    as_thief = level - LEVELS_BEHIND_A_THIEF.get(profession, level)
    return min(84 + as_thief, 99) if as_thief > 0 else 0


@remembered
def whole_sheet(given: Mapping[str, Scalar]) -> Sheet:
    if "hp" not in given:
        raise BadInput("A Swords & Wizardry character needs hp.", "Add their hit points, as in hp=9.")
    sheet: dict[str, Any] = {**DEFAULTS, **given}
    sheet["save"] = given.get("save", saving_throw(sheet["class"], sheet["level"]))
    sheet["climb_walls"] = given.get("climb_walls", climb_walls(sheet["class"], sheet["level"]))
    return sheet
