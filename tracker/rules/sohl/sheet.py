"""The character sheet, and what follows from it."""

from collections.abc import Mapping
from typing import Any

from tracker.model.game import Key, Sheet, remembered
from tracker.model.parsers import length, whole
from tracker.model.routes import Scalar
from tracker.rules.shared.settings import SHARED_KEYS
from tracker.rules.sohl.locations import LOCATIONS, PAIRED, part_of

ATTRIBUTES = ("strength", "endurance", "dexterity", "agility", "will")
SKILLS = ("survival", "acrobatics", "jumping", "legerdemain", "physician")

mastery_level = whole(0, 300)
ARMOUR_AT = Key(whole(0, 1000), "The protection at one location.")

KEYS = {
    **dict.fromkeys(ATTRIBUTES, Key(whole(1, 60), "An attribute.", 10)),
    "climbing": Key(mastery_level, "A skill; by default 3 × the skill base of agility and dexterity."),
    "shock": Key(mastery_level, "A skill; by default 3 × the skill base of strength and endurance."),
    **dict.fromkeys(SKILLS, Key(mastery_level, "A skill; 0 is not known.", 0)),
    "move": Key(length, "Move, as a length.", 50),
    "encumbrance": Key(whole(0, 300), "Comes off Climbing, Agility, Acrobatics and Jumping.", 0),
    "personal_fatigue": Key(
        whole(0, 300), "What a test of a difficult climb costs; by default encumbrance + 5."
    ),
    "armour": Key(whole(0, 1000), "Blunt protection. For one location: armour.thorax=4, armour.knee=2.", 0),
    **{f"armour.{place}": ARMOUR_AT for place in (*LOCATIONS, *sorted(PAIRED))},
    **SHARED_KEYS,
}
DEFAULTS = {name: key.default for name, key in KEYS.items() if "." not in name}


def skill_base(first: int, second: int) -> int:
    """The mean of two attributes, rounded up only if the first is the greater."""
    return (first + second + (first > second)) // 2


@remembered
def whole_sheet(given: Mapping[str, Scalar]) -> Sheet:
    sheet: dict[str, Any] = {**DEFAULTS, **given}
    if sheet["climbing"] is None:
        sheet["climbing"] = 3 * skill_base(sheet["agility"], sheet["dexterity"])
    if sheet["shock"] is None:
        sheet["shock"] = 3 * skill_base(sheet["strength"], sheet["endurance"])
    if sheet["personal_fatigue"] is None:
        sheet["personal_fatigue"] = sheet["encumbrance"] + 5
    return sheet


def armour_at(sheet: Sheet, location: str) -> int:
    return int(sheet.get(f"armour.{location}", sheet.get(f"armour.{part_of(location)}", sheet["armour"])))
