"""Falls: the fall test, the impact, and slopes that soften it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import ClassVar

from tracker.model.dice import Die
from tracker.model.units import as_books_count, full_parts_of
from tracker.model.working import Term, total_of
from tracker.rules.shared import falls
from tracker.rules.shared.drops import Drop
from tracker.rules.shared.fields import Figure, rolled
from tracker.rules.sohl import wounds
from tracker.rules.sohl.body import Climber
from tracker.rules.sohl.faces import SHEER, VERY_STEEP
from tracker.rules.sohl.mastery import SohlTable, Tester, d100

FALL, PARTNER = d100("fall"), d100("partner")
IMPACT = Die("impact", count=0)
DICE = (FALL, IMPACT, *wounds.DICE, PARTNER)


def softened(impact: int, on_slope: bool) -> int:
    return impact // 2 if on_slope else impact


@cache
def wound_levels(armours: tuple[int, ...], on_slope: bool) -> Callable[[int], tuple[int, ...]]:
    return lambda roll: tuple(wounds.level_from(softened(roll, on_slope) - armour) for armour in armours)


def roll_impact(tester: Tester, drop: Drop, mods: Iterable[Term]) -> int:
    table = tester.table
    ability = tester.best("agility", "jumping", "acrobatics")
    lands_well = tester.passes("fall", FALL, ability, mods, title="Fall test")
    if lands_well and drop.steepest < VERY_STEEP:
        table.show("slope", outcome=f"No impact, on a slope of {drop.steepest:g}°")
        return 0
    terms = [
        Term(
            max(
                full_parts_of(as_books_count(drop.distance, table.state.units), table.setting("impact_per")),
                1,
            ),
            "Impact dice",
        )
    ]
    if lands_well:
        terms.append(Term(-table.setting("fall_test_dice"), "for the fall test"))
    if (count := total_of(terms)) <= 0:
        table.show("impact", terms, 0, outcome="no impact")
        return 0
    die = Die(IMPACT.name, count, table.setting("impact_die"))
    read = wound_levels(wounds.armours_worn(tester), drop.steepest < SHEER)
    table.hinge((die, read, *tester.character.sheet.items()))
    roll, _ = table.roll(die, tester.character, read, f"the impact of {tester.character.name}'s fall")
    table.show("impact", terms, count, roll=roll)
    return int(roll)


def land(tester: Tester, damage: Figure | None, mods: Iterable[Term], drop: Drop) -> None:
    """`damage` is the GM's own figure for the impact, which stands however short the fall."""
    table = tester.table
    if damage is None and (
        not drop.distance or as_books_count(drop.distance, table.state.units) < table.setting("harmless_fall")
    ):
        return
    table.afflict(tester.character, "prone")
    impact = roll_impact(tester, drop, mods) if damage is None else rolled(table, tester.character, damage)
    if (landed := softened(impact, drop.steepest < SHEER)) != impact:
        halving = Term(landed - impact, f"halved by a slope of {drop.steepest:g}°")
        table.show("slope", [Term(impact, "Impact"), halving], landed)
    wounds.strike(tester, landed)


class Fall(falls.Fall, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = DICE

    def land(self, table: SohlTable, faller: Climber, drop: Drop) -> None:
        land(Tester(table, faller), self.damage, self.mods, drop)
