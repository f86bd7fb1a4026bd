"""How far a failing climber got, what may hold them, and the damage if nothing does."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from tracker.model.dice import Die
from tracker.model.units import Feet, as_books_count, full_parts_of, parts_of
from tracker.model.working import Term, total_of
from tracker.rules.shared import falls
from tracker.rules.shared.drops import Drop
from tracker.rules.shared.fields import Figure, rolled
from tracker.rules.shared.hit_points import Climber, HitPointTable
from tracker.rules.shared.legs import Leg
from tracker.rules.sw.harm import hurt
from tracker.rules.sw.sheet import whole_sheet

SAVE, PITON, ROPE, PARTNER = (Die(name, sides=20) for name in ("save", "piton", "rope", "partner"))
HEIGHT = Die("height")
DAMAGE = Die("damage", count=0, sides=6)
DICE = (SAVE, HEIGHT, PITON, ROPE, PARTNER, DAMAGE)

STRETCH = 10  # feet to a side of the height die, and to a die of damage
MONK_FALLS = {5: 20, 8: 40, 11: float("inf")}  # from that level, so far


def saves(
    table: HitPointTable,
    rule: str,
    die: Die,
    who: Climber,
    stake: Term,
    mods: Iterable[Term] = (),
    of: str = "",
) -> bool:
    """`stake` says what the save is for, and cites it. A bonus lowers the number needed."""
    terms = [Term(whole_sheet(who.sheet)["save"], f"{who.name}'s save {stake.label}:", stake.sources)]
    terms += [Term(-mod.value, mod.label) for mod in mods]
    need = total_of(terms)
    roll, saved = table.roll(
        die, who, lambda roll: int(roll) >= need, f"{who.name}'s save {stake.label}, {need} or over", of
    )
    table.show(rule, terms, need, roll=roll, outcome="saved" if saved else "failed")
    return saved


def covered(table: HitPointTable, climber: Climber, leg: Leg) -> Feet:
    """How much of the pitch a failing climber got through."""
    if (sides := parts_of(leg.left, STRETCH)) <= 1:
        return leg.left
    roll, tens = table.roll(
        replace(HEIGHT, sides=sides), climber, int, f"the tens of feet that {climber.name} covered"
    )
    table.show("height", roll=roll, outcome=f"on a d{sides}, for the tens of feet covered")
    return tens * STRETCH


def roll_damage(table: HitPointTable, faller: Climber, distance: Feet, mods: Iterable[Term]) -> int:
    distance = as_books_count(distance, table.state.units)
    sheet, dice = whole_sheet(faller.sheet), full_parts_of(distance, STRETCH)
    if not dice:
        return 0
    if sheet["class"] == "monk" and any(
        sheet["level"] >= level and distance <= far for level, far in MONK_FALLS.items()
    ):
        table.show("monk", outcome=f"A monk of level {sheet['level']} lands unhurt")
        return 0
    saved = saves(table, "damage", SAVE, faller, Term(0, "against the fall"), mods)
    terms = [Term(dice, "Damage dice"), Term(-int(saved), "for the save")]
    if not (count := total_of(terms)):
        table.show("damage", terms, 0, outcome="no damage")
        return 0
    roll, damage = table.roll(DAMAGE.of(count), faller, int, f"the damage of {faller.name}'s fall")
    table.show("damage", terms, count, roll=roll)
    return damage


def land(
    table: HitPointTable, faller: Climber, damage: Figure | None, mods: Iterable[Term], drop: Drop
) -> None:
    hurt(
        table,
        faller,
        roll_damage(table, faller, drop.distance, mods) if damage is None else rolled(table, faller, damage),
    )


class Fall(falls.Fall, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = DICE

    def land(self, table: HitPointTable, faller: Climber, drop: Drop) -> None:
        land(table, faller, self.damage, self.mods, drop)
