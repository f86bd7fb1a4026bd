"""The character sheet, and what follows from it."""

import math
from collections.abc import Mapping
from typing import Any

from tracker.errors import Refusal
from tracker.model.game import Key, Sheet, remembered
from tracker.model.parsers import number, pounds, whole, yes_no
from tracker.model.routes import Scalar
from tracker.model.wording import listed
from tracker.rules.shared.hit_points import Climber
from tracker.rules.shared.settings import SHARED_KEYS

LOADS = (1, 2, 3, 6, 10)  # the most for each level of encumbrance, in Basic Lifts
MOVE_TENTHS = (10, 8, 6, 4, 2)
PREREQUISITE_LEVEL = 14
UNSKILLED = -5  # Climbing, from DX

skill = whole(-10, 100)

KEYS = {
    **dict.fromkeys(("st", "dx"), Key(whole(0, 1000), "An attribute.", 10)),
    "ht": Key(whole(1, 1000), "An attribute.", 10),
    "hp": Key(whole(1, 1000), "Hit Points; by default ST."),
    "fp": Key(whole(0, 1000), "Fatigue Points; by default HT. With 0, as a golem has, they never tire."),
    "basic_speed": Key(number(0, 500), "By default (DX + HT) / 4."),
    "move": Key(whole(0, 1000), "Basic Move in yards; by default Basic Speed, rounded down."),
    "dodge": Key(whole(0, 1000), "Before encumbrance; by default Basic Speed + 3, rounded down."),
    "encumbrance": Key(whole(0, 4), "Its level; by default worked out from the load."),
    "load": Key(pounds, "What they carry, as 80lb or 40kg.", 0),
    "climbing": Key(skill, "The level before encumbrance; by default DX − 5."),
    "acrobatics": Key(skill, "A skill, if known."),
    "lizard_climb": Key(
        skill, "A skill, if known. It needs Trained by a Master, and Acrobatics and Climbing at 14."
    ),
    "dr": Key(whole(0, 1000), "Damage Resistance of worn armour.", 0),
    **dict.fromkeys(
        ("trained_by_a_master", "claws", "catfall", "high_pain_threshold"),
        Key(yes_no, "An advantage.", False),
    ),
    "waive_prerequisites": Key(yes_no, "Allow Lizard Climb without them.", False),
    **SHARED_KEYS,
}
DEFAULTS = {name: key.default for name, key in KEYS.items()}


def basic_lift(st: float) -> float:
    lift = st * st / 5
    return round(lift) if lift >= 10 else lift


def encumbrance_level(load: float, lift: float) -> int:
    return sum(load > round(most * lift, 6) for most in LOADS[:-1])


def is_overloaded(sheet: Sheet) -> bool:
    return float(sheet["load"]) > round(LOADS[-1] * basic_lift(sheet["st"]), 6)


def missing_prerequisites(sheet: Sheet) -> list[str]:
    missing = [] if sheet["trained_by_a_master"] else ["Trained by a Master"]
    low = [name for name in ("acrobatics", "climbing") if (sheet[name] or 0) < PREREQUISITE_LEVEL]
    return missing + [f"{name.title()} at {PREREQUISITE_LEVEL}" for name in low]


@remembered
def whole_sheet(given: Mapping[str, Scalar]) -> Sheet:
    sheet: dict[str, Any] = {**DEFAULTS, **given}
    speed = given.get("basic_speed", (sheet["dx"] + sheet["ht"]) / 4)
    derived = {
        "hp": max(sheet["st"], 1),
        "fp": sheet["ht"],
        "basic_speed": speed,
        "move": int(speed),
        "dodge": int(speed) + 3,
        "encumbrance": encumbrance_level(sheet["load"], basic_lift(sheet["st"])),
        "climbing": sheet["dx"] + UNSKILLED,
    }
    sheet |= {**derived, **given}
    has_lizard_climb = sheet["lizard_climb"] is not None
    if has_lizard_climb and not sheet["waive_prerequisites"] and (missing := missing_prerequisites(sheet)):
        raise Refusal(
            f"Lizard Climb needs {listed(missing)}.",
            "Add what is missing, or allow it with waive_prerequisites=yes.",
        )
    return sheet


def halvings(character: Climber) -> list[str]:
    """Being under a third of HP is reeling, and of FP tired."""
    sheet = whole_sheet(character.sheet)
    lost = {"reeling": (character.body.damage, sheet["hp"]), "tired": (character.total_fatigue, sheet["fp"])}
    return [
        name
        for name, (gone, full) in lost.items()
        if (full and 3 * (full - gone) < full) or name in character.conditions
    ]


def halved(score: int, character: Climber) -> int:
    return math.ceil(score * 0.5 ** len(halvings(character)))


def move(character: Climber) -> int:
    """In yards."""
    sheet = whole_sheet(character.sheet)
    level: int = sheet["encumbrance"]
    return max(halved(sheet["move"], character) * MOVE_TENTHS[level] // 10, 1)
