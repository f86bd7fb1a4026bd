"""Falls, damage, exhaustion and rest."""

from collections.abc import Iterable
from typing import ClassVar, cast

from tracker import plugin
from tracker.plugin import (
    DAY,
    HOUR,
    Amount,
    Climber,
    Damaged,
    Die,
    Drop,
    FatigueChanged,
    Figure,
    HitPointTable,
    Personal,
    Term,
    full_parts_of,
    heal,
    rolled,
    total_of,
)
from tracker_srd5.sheet import SKILLS, bonuses, check, whole_sheet

DAMAGE, WATER, PARTNER = Die("damage", count=0, sides=6), Die("water", sides=20), Die("partner", sides=20)
DICE = (DAMAGE, WATER, PARTNER)

MOST_DICE = 20
WATER_DC = 15
FATAL_EXHAUSTION = 6
LONG_REST = 8 * HOUR


class Body(plugin.Body, frozen=True):
    next_long_rest: int = 0  # the earliest that one can start


class LongRested(Personal, frozen=True, tag="long-rested.1"):
    ago: Amount

    minor: ClassVar[bool] = True

    def change(self, character: Climber) -> None:
        character.body = Body(character.body.injuries, character.clock - self.ago + DAY - LONG_REST)


def hp(character: Climber) -> int:
    return int(character.sheet["hp"]) - character.body.damage


def hurt(table: HitPointTable, victim: Climber, damage: int) -> None:
    """Hit Points stop at 0. If what is left over is their maximum or more, they die."""
    over = damage - hp(victim)
    if damage and not hp(victim):
        table.show("gm", outcome="Damage at 0 Hit Points is a failed death save")
    if taken := min(damage, hp(victim)):
        table.emit(Damaged(victim.id, table.new_id(), taken))
    if over >= int(victim.sheet["hp"]):
        table.relieve(victim, "unconscious")
        table.afflict(victim, "dead")
    elif damage and over >= 0 and "dead" not in victim.conditions:
        table.afflict(victim, "unconscious")


def restore(table: HitPointTable, patient: Climber, amount: int) -> None:
    was_down = hp(patient) == 0
    heal(table, patient, amount)
    if was_down:
        table.relieve(patient, "unconscious")


def roll_damage(table: HitPointTable, faller: Climber, drop: Drop, mods: Iterable[Term]) -> int:
    sheet = whole_sheet(faller.sheet)
    if not (dice := min(full_parts_of(drop.distance, 10), MOST_DICE)):
        return 0
    roll, damage = table.roll(DAMAGE.of(dice), faller, int, f"the damage of {faller.name}'s fall")
    table.show("falling", [Term(dice, "Damage dice")], dice, roll=roll)
    if faller.helpless:
        return damage
    # Each of these takes a Reaction, so there is only one.
    if sheet["slow_fall"]:
        terms = [Term(damage, "Damage"), Term(-5 * sheet["level"], "for Slow Fall")]
        table.show("slow-fall", terms, damage := max(total_of(terms), 0))
    elif drop.route and drop.route.landing == "soft" and (drop.chasm or not drop.end):
        best = max((bonuses(faller, skill) for skill in SKILLS), key=total_of)
        damage //= 2 if check(table, "water", WATER, faller, WATER_DC, [*best, *mods]) else 1
    return damage


def land(
    table: HitPointTable, faller: Climber, damage: Figure | None, mods: Iterable[Term], drop: Drop
) -> None:
    if damage := roll_damage(table, faller, drop, mods) if damage is None else rolled(table, faller, damage):
        hurt(table, faller, damage)
        table.afflict(faller, "prone")


class Fall(plugin.Fall, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = DICE

    def land(self, table: HitPointTable, faller: Climber, drop: Drop) -> None:
        land(table, faller, self.damage, self.mods, drop)


class Injury(plugin.Injury, frozen=True, kw_only=True):
    def judge(self, table: HitPointTable) -> None:
        hurt(table, table.character(self.who), self.own_damage(table))


class Heal(plugin.Heal, frozen=True, kw_only=True):
    def judge(self, table: HitPointTable) -> None:
        restore(table, table.character(self.who), self.hp)


class Fatigue(plugin.Fatigue, frozen=True, kw_only=True):
    """Add or remove levels of Exhaustion."""

    def judge(self, table: HitPointTable) -> None:
        character = table.character(self.who)
        if levels := self.add or -min(self.remove or 0, character.total_fatigue):
            table.emit(FatigueChanged(self.who, "exhaustion", levels))
        if character.total_fatigue >= FATAL_EXHAUSTION:
            table.afflict(character, "dead")


class Rest(plugin.Rest, frozen=True, kw_only=True):
    def recover(self, table: HitPointTable, rester: Climber) -> None:
        """A Long Rest takes eight hours, 16 after the last one ended. It takes 1 Hit Point to start one."""
        body = cast(Body, rester.body)
        began = max(rester.clock - rester.rested, body.next_long_rest)
        if hp(rester) and (spare := rester.clock - began - LONG_REST) >= 0:
            table.emit(LongRested(rester.id, spare % DAY))
            heal(table, rester, body.damage)
            if levels := min(1 + spare // DAY, rester.total_fatigue):
                table.emit(FatigueChanged(rester.id, "exhaustion", -levels))
        elif body.damage and rester.rested >= LONG_REST:
            table.show(
                "long-rest",
                outcome=f"{rester.name} {'has had a Long Rest too lately' if hp(rester) else 'is at 0'}",
            )
