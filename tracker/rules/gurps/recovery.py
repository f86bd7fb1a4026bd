"""What rest restores: FP, HP and consciousness."""

from typing import ClassVar

from tracker.model.dice import Die
from tracker.model.units import DAY, HOUR, MINUTE
from tracker.rules.gurps import harm
from tracker.rules.gurps.sheet import whole_sheet
from tracker.rules.gurps.success import LEAST_SKILL, succeeds, three_dice
from tracker.rules.shared import resting
from tracker.rules.shared.fields import Mods
from tracker.rules.shared.hit_points import Climber, HitPointTable, heal, periods_ended

RECOVERY = three_dice("recovery")

FP_EVERY = 10 * MINUTE
WAKES_AFTER = 15 * MINUTE


def may_wake(table: HitPointTable, rester: Climber) -> bool:
    """A mortal wound is the GM's to run."""
    if table.is_timed(rester, "unconscious"):
        return False
    return "unconscious" in rester.conditions and "mortally-wounded" not in rester.conditions


class Rest(resting.Rest, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = (RECOVERY, harm.CONSCIOUSNESS)

    mods: Mods = ()

    def recover(self, table: HitPointTable, rester: Climber) -> None:
        harm.refresh(table, rester, periods_ended(rester, self.seconds, FP_EVERY))
        table.relieve(rester, "stunned")
        sheet, last = whole_sheet(rester.sheet), rester.rested // HOUR
        for hour in range(last - periods_ended(rester, self.seconds, HOUR) + 1, last + 1):
            if not rester.body.damage:
                break
            if may_wake(table, rester) and harm.hp(rester) <= 0 and sheet["ht"] >= LEAST_SKILL:
                self.try_to_wake(table, rester)
            if hour % (DAY // HOUR) == 0:
                terms = [harm.health(rester, "to recover"), *self.mods]
                if succeeds(table, "recovery", RECOVERY, rester, terms):
                    heal(table, rester, max(sheet["hp"] // 10, 1))
        if may_wake(table, rester) and harm.hp(rester) > 0 and rester.rested >= WAKES_AFTER:
            table.relieve(rester, "unconscious")

    def try_to_wake(self, table: HitPointTable, rester: Climber) -> None:
        if succeeds(table, "waking", harm.CONSCIOUSNESS, rester, [harm.health(rester, "to wake")]):
            table.relieve(rester, "unconscious")
