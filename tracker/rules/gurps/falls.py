"""Falling damage, from the Basic Set."""

import math
from collections.abc import Iterable

from tracker.model.dice import Die
from tracker.model.units import YARD, Feet, full_parts_of, show_number
from tracker.model.working import Term, total_of
from tracker.rules.gurps import harm
from tracker.rules.gurps.sheet import whole_sheet
from tracker.rules.gurps.success import succeeds, three_dice
from tracker.rules.shared.drops import Drop
from tracker.rules.shared.fields import Figure, rolled
from tracker.rules.shared.hit_points import Climber, HitPointTable

ACROBATICS, CATFALL, PARTNER = map(three_dice, ("acrobatics", "catfall", "partner"))
DAMAGE = Die("damage", count=0, sides=6)
DICE = (ACROBATICS, CATFALL, DAMAGE, *harm.DICE, PARTNER)

GOOD_LANDING = 5  # yards
TERMINAL_VELOCITY = 60

# From so many yards, this velocity.
VELOCITIES = {
    1: 5, 2: 7, 3: 8, 4: 9, 5: 10, 6: 11, 7: 12, 8: 13, 9: 14, 10: 15, 12: 16, 13: 17, 15: 18, 16: 19, 18: 20,
    20: 21, 22: 22, 24: 23, 26: 24, 28: 25, 30: 26, 33: 27, 35: 28, 38: 29, 40: 30, 43: 31, 46: 32, 49: 33,
    52: 34, 55: 35, 58: 36, 62: 37, 65: 38, 68: 39, 72: 40, 76: 41, 80: 42, 83: 43, 87: 44, 91: 45, 96: 46,
    100: 47, 104: 48, 109: 49,
}  # fmt: skip
TABLE_ENDS = 112


def velocity(yards: int) -> int:
    if yards > TABLE_ENDS:
        return min(max(round(math.sqrt(21.4 * yards)), VELOCITIES[109]), TERMINAL_VELOCITY)
    return max(speed for least, speed in VELOCITIES.items() if least <= yards)


def damage_dice(hundredths: int) -> tuple[int, int]:
    """The number of dice, and what is added to them."""
    if hundredths < 100:
        return 1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1
    return (hundredths + 50) // 100, 0


def yards_that_hurt(table: HitPointTable, faller: Climber, distance: Feet, mods: Iterable[Term]) -> int:
    sheet = whole_sheet(faller.sheet)
    terms = [Term(full_parts_of(distance + YARD / 2, YARD), "Yards fallen")]
    if not total_of(terms):
        return 0
    if sheet["catfall"]:
        terms.append(Term(-GOOD_LANDING, "for Catfall"))
    elif sheet["acrobatics"] is not None and not faller.helpless:
        landed = succeeds(
            table, "landing", ACROBATICS, faller, [Term(sheet["acrobatics"], "Acrobatics"), *mods]
        )
        terms.append(Term(-GOOD_LANDING * landed, "for Acrobatics"))
    yards = max(total_of(terms), 0)
    table.show("landing", terms, yards, outcome=f"velocity {velocity(yards)}" if yards else "no damage")
    return yards


def roll_damage(
    table: HitPointTable, faller: Climber, distance: Feet, soft: bool, mods: Iterable[Term]
) -> int:
    if not (yards := yards_that_hurt(table, faller, distance, mods)):
        return 0
    sheet, speed = whole_sheet(faller.sheet), velocity(yards)
    catlike = sheet["catfall"] and not faller.helpless
    catlike = catlike and succeeds(table, "landing", CATFALL, faller, [Term(sheet["dx"], "DX for Catfall")])
    hundredths = sheet["hp"] * speed * (1 if soft else 2)
    count, minus = damage_dice(hundredths)
    _, shown = table.roll(
        DAMAGE.of(count), faller, int, f"the damage of {faller.name}'s fall, before any minus"
    )
    formula = f"HP {sheet['hp']} × {speed} / 100{'' if soft else ' × 2 for a hard landing'} ="
    table.show(
        "damage", [Term(hundredths / 100, formula)], outcome=f"{count}d{show_number(minus) if minus else ''}"
    )
    damage = max(shown + minus, 0)
    terms = [Term(shown, "Rolled"), Term(damage - shown, "for less than a die")]
    if catlike:
        terms.append(Term(damage // 2 - damage, "halved by Catfall"))
    table.show("damage", terms, total_of(terms))
    return total_of(terms)


def land(
    table: HitPointTable, faller: Climber, damage: Figure | None, mods: Iterable[Term], soft: bool, drop: Drop
) -> None:
    soft = soft or (drop.route is not None and drop.route.landing == "soft")
    harm.strike(
        table,
        faller,
        roll_damage(table, faller, drop.distance, soft, mods)
        if damage is None
        else rolled(table, faller, damage),
    )
