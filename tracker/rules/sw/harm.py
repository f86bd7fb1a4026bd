"""Losing hit points, and getting them back."""

from tracker.model.units import DAY, show_number
from tracker.rules.shared import calls, hit_points, resting, setup
from tracker.rules.shared.hit_points import Climber, Damaged, HitPointTable, harmful_sheet, periods_ended
from tracker.rules.sw.sheet import whole_sheet


def hp(character: Climber) -> int:
    return int(character.sheet["hp"]) - character.body.damage


def hurt(table: HitPointTable, victim: Climber, damage: int) -> None:
    if damage:
        table.emit(Damaged(victim.id, table.new_id(), damage))
        collapse(table, victim)


def is_past_saving(table: HitPointTable, victim: Climber) -> bool:
    level = max(whole_sheet(victim.sheet)["level"], 1)
    return bool(hp(victim) <= -(level * table.setting("death_per_level") + table.setting("death_margin")))


def collapse(table: HitPointTable, victim: Climber) -> None:
    if hp(victim) > 0 or "dead" in victim.conditions:
        return
    if is_past_saving(table, victim):
        table.relieve(victim, "unconscious")
        table.afflict(victim, "dead")
    else:
        table.afflict(victim, "unconscious")


def wake(table: HitPointTable, patient: Climber, hp_before: int) -> None:
    if hp_before <= 0 < hp(patient):
        table.relieve(patient, "unconscious")


def heal(table: HitPointTable, patient: Climber, amount: int) -> None:
    before = hp(patient)
    hit_points.heal(table, patient, amount)
    wake(table, patient, before)


class SetCharacter(setup.SetCharacter, frozen=True, kw_only=True):
    def judge(self, table: HitPointTable) -> None:
        character = table.character(self.who)
        before = hp(character)
        super().judge(table)
        if (
            "level" in self.sheet
            and hp(character) <= 0
            and "dead" not in character.conditions
            and is_past_saving(table, character)
        ):
            raise harmful_sheet(
                character, f"is at {show_number(hp(character))} hp, which is death at that level"
            )
        wake(table, character, before)


class Injury(calls.Injury, frozen=True, kw_only=True):
    def judge(self, table: HitPointTable) -> None:
        hurt(table, table.character(self.who), self.own_damage(table))


class Heal(hit_points.Heal, frozen=True, kw_only=True):
    def judge(self, table: HitPointTable) -> None:
        heal(table, table.character(self.who), self.hp)


class Rest(resting.Rest, frozen=True, kw_only=True):
    def recover(self, table: HitPointTable, rester: Climber) -> None:
        if not rester.body.damage:
            return
        if rester.rested >= table.setting("full_healing"):
            heal(table, rester, rester.body.damage)
        else:
            heal(table, rester, periods_ended(rester, self.seconds, DAY) * table.setting("daily_healing"))
