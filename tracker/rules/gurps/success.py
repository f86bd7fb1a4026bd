"""The success roll: 3d6, at or under."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from msgspec import Struct

from tracker.model.dice import Die
from tracker.model.working import Term, total_of
from tracker.rules.shared.hit_points import Climber, HitPointTable

T = TypeVar("T", bound=Hashable)

LEAST_SKILL = 3


class Result(Struct, frozen=True):
    success: bool
    critical: bool
    margin: int  # of success or of failure

    @property
    def blunder(self) -> bool:
        return self.critical and not self.success

    def __str__(self) -> str:
        result = "success" if self.success else "failure"
        return f"{'critical ' if self.critical else ''}{result} by {self.margin}"


def result_of(roll: int, skill: int) -> Result:
    if roll <= 4 or (roll <= skill and roll < 17):
        return Result(True, roll <= min(max(skill - 10, 4), 6), max(skill - roll, 0))
    return Result(
        False, roll == 18 or (roll == 17 and skill <= 15) or roll >= skill + 10, max(roll - skill, 1)
    )


def three_dice(name: str) -> Die:
    return Die(name, 3, 6)


def roll_against(
    table: HitPointTable, rule: str, die: Die, who: Climber, terms: list[Term], read: Callable[[Result], T]
) -> T:
    """`read` keeps only what the rule cares about, so that working out the odds has few cases to follow."""
    skill = total_of(terms)
    if skill < LEAST_SKILL:
        table.show(rule, terms, skill, outcome=f"fails, being under {LEAST_SKILL}")
        return read(Result(False, False, LEAST_SKILL - skill))
    whose = f"{who.name}'s "
    need = f"{whose}{terms[0].label.removeprefix(whose)}, {skill} or under"
    roll, reading = table.roll(die, who, lambda roll: read(result_of(roll, skill)), need)
    table.show(rule, terms, skill, roll=roll, outcome=str(result_of(int(roll), skill)))
    return reading


def succeeds(table: HitPointTable, rule: str, die: Die, who: Climber, terms: list[Term]) -> bool:
    return roll_against(table, rule, die, who, terms, lambda result: result.success)
