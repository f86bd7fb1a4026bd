"""Armour, injury, fatigue, and the rolls that they force."""

from collections.abc import Iterable
from typing import ClassVar

from tracker.model.cast import Cast
from tracker.model.dice import Die
from tracker.model.events import FatigueChanged, Personal
from tracker.model.references import Amount
from tracker.model.working import Term
from tracker.rules.gurps.sheet import whole_sheet
from tracker.rules.gurps.success import Result, roll_against, three_dice
from tracker.rules.shared import calls
from tracker.rules.shared.fields import Mods
from tracker.rules.shared.hit_points import Climber, Damaged, HitPointTable

KNOCKDOWN, DEATH, CONSCIOUSNESS = map(three_dice, ("knockdown", "death", "consciousness"))
DICE = (KNOCKDOWN, DEATH, CONSCIOUSNESS)

FATIGUE = "fatigue"
CERTAIN_DEATH = 5  # multiples of HP below zero
BLUNT_TRAUMA = 5
MOST_SHOCK = 4


class Shocked(Personal, frozen=True, tag="shocked.1"):
    shock: Amount

    def change(self, character: Climber) -> None:
        character.shock = self.shock

    def tell(self, cast: Cast) -> str:
        return f"shock −{self.shock}"


def hp(character: Climber) -> int:
    return int(whole_sheet(character.sheet)["hp"]) - character.body.damage


def multiples_below_zero(character: Climber) -> int:
    return max(-hp(character), 0) // int(whole_sheet(character.sheet)["hp"])


def health(character: Climber, purpose: str) -> Term:
    return Term(whole_sheet(character.sheet)["ht"], f"HT {purpose}")


def strike(table: HitPointTable, victim: Climber, damage: int, mods: Iterable[Term] = ()) -> None:
    dr = whole_sheet(victim.sheet)["dr"]
    injury = damage - dr if damage > dr else damage // BLUNT_TRAUMA
    if dr and damage:
        trauma = f"{injury} of blunt trauma" if damage <= dr and injury else ""
        table.show("armour", [Term(damage, "Damage"), Term(-dr, "DR")], max(damage - dr, 0), outcome=trauma)
    injure(table, victim, injury, is_wound=True, mods=mods)


def injure(
    table: HitPointTable, victim: Climber, injury: int, is_wound: bool, mods: Iterable[Term] = ()
) -> None:
    if not injury:
        return
    already = multiples_below_zero(victim)
    table.emit(Damaged(victim.id, table.new_id(), injury))
    if multiples_below_zero(victim) >= CERTAIN_DEATH:
        table.afflict(victim, "dead")
    if (
        is_wound
        and 2 * injury > whole_sheet(victim.sheet)["hp"]
        and victim.helpless not in ("dead", "unconscious")
    ):
        knock_down(table, victim, mods)
    for _ in range(already, min(multiples_below_zero(victim), CERTAIN_DEATH)):
        if "dead" not in victim.conditions:
            face_death(table, victim)


def knock_down(table: HitPointTable, victim: Climber, mods: Iterable[Term]) -> None:
    def read(result: Result) -> tuple[str, ...]:
        if result.success:
            return ()
        return "unconscious" if result.critical or result.margin >= 5 else "stunned", "prone"

    tough = Term(3 * whole_sheet(victim.sheet)["high_pain_threshold"], "for High Pain Threshold")
    for condition in roll_against(
        table, "knockdown", KNOCKDOWN, victim, [health(victim, "to stay up"), tough, *mods], read
    ):
        table.afflict(victim, condition)


def face_death(table: HitPointTable, victim: Climber) -> None:
    def read(result: Result) -> tuple[str, ...]:
        if result.success:
            return ()
        return ("mortally-wounded", "unconscious") if result.margin <= 2 else ("dead",)

    for condition in roll_against(table, "death", DEATH, victim, [health(victim, "to stay alive")], read):
        table.afflict(victim, condition)


def tire(table: HitPointTable, character: Climber, points: int) -> None:
    fp, before = whole_sheet(character.sheet)["fp"], character.total_fatigue
    if not fp:
        table.show("gm", outcome=f"{character.name} has no FP, and doesn't tire")
        return
    table.emit(FatigueChanged(character.id, FATIGUE, points))
    injure(table, character, max(before + points - max(before, fp), 0), is_wound=False)
    if before + points >= 2 * fp:
        table.afflict(character, "unconscious")


def refresh(table: HitPointTable, character: Climber, points: int) -> None:
    if regained := min(points, character.total_fatigue):
        table.emit(FatigueChanged(character.id, FATIGUE, -regained))


class Injury(calls.Injury, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = DICE

    mods: Mods = ()

    def judge(self, table: HitPointTable) -> None:
        victim = table.character(self.who)
        sheet, before = whole_sheet(victim.sheet), victim.body.damage
        strike(table, victim, self.own_damage(table), self.mods)
        shock = (victim.body.damage - before) // max(sheet["hp"] // 10, 1)
        if shock and not (sheet["high_pain_threshold"] or victim.helpless):
            table.emit(Shocked(self.who, min(victim.shock + shock, MOST_SHOCK)))


class Fatigue(calls.Fatigue, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = DICE

    def judge(self, table: HitPointTable) -> None:
        if self.add:
            tire(table, table.character(self.who), self.add)
        else:
            refresh(table, table.character(self.who), self.remove or 0)
