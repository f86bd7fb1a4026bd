"""The d100 test, and Success Values."""

import math
from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum
from functools import cache
from typing import TypeVar

from tracker.model.dice import Die
from tracker.model.judging import Table
from tracker.model.units import Feet
from tracker.model.working import Term, total_of
from tracker.rules.sohl.body import Body, Climber, Wound
from tracker.rules.sohl.locations import zone_of
from tracker.rules.sohl.sheet import ATTRIBUTES, whole_sheet

SohlTable = Table[Body]
T = TypeVar("T", bound=Hashable)

LEAST, MOST = 5, 95
ENCUMBERED = ("climbing", "agility", "acrobatics", "jumping")
SPARED = {"arms": ("jumping", "agility"), "legs": ("legerdemain", "physician", "dexterity")}
IMPAIRMENT = {"minor": -5, "serious": -10, "grievous": -10}


class Level(IntEnum):
    """A success level. Its value is what it adds to the Index to make a Success Value."""

    CF = -2
    MF = -1
    MS = 0
    CS = 1

    @property
    def succeeds(self) -> bool:
        return self >= Level.MS

    def __str__(self) -> str:
        return ("critical failure", "marginal failure", "marginal success", "critical success")[self + 2]


def level_of(roll: int, target: int) -> Level:
    critical = roll % 5 == 0
    if roll <= target:
        return Level.CS if critical else Level.MS
    return Level.CF if critical else Level.MF


@cache
def result_of(roll: int, target: int, stunned: bool) -> tuple[Level, bool]:
    level = level_of(roll, target)
    return Level(max(level - stunned, Level.CF)), level == Level.CF and roll % 10 == 0


# What a rule keeps of a level, and of whether it calls for a Fumble. The less, the fewer cases in the odds.
Keep = Callable[[Level, bool], T]


def only_success(level: Level, fumbled: bool) -> bool:
    return level.succeeds


def only_level(level: Level, fumbled: bool) -> Level:
    return level


def level_and_mishap(level: Level, fumbled: bool) -> tuple[Level, bool]:
    return level, fumbled


@cache
def reader(target: int, stunned: bool, keep: Keep[T]) -> Callable[[int], T]:
    return lambda roll: keep(*result_of(roll, target, stunned))


def impairment(wound: Wound) -> int:
    return 0 if wound.grade == "minor" and wound.rate == 6 else IMPAIRMENT[wound.grade]


def d100(name: str) -> Die:
    return Die(name, sides=100)


class Tester:
    """A character as they were when the attempt began, which is how they make all of its rolls."""

    def __init__(self, table: SohlTable, character: Climber) -> None:
        self.table = table
        self.character = character
        self.sheet = whole_sheet(character.sheet)
        self.fatigue = character.total_fatigue
        self.stunned = "stunned" in character.conditions
        self.wounds = character.body.wounds

    def worst(self, ability: str) -> Wound | None:
        """Of the wounds that count against that ability."""
        counting = [each for each in self.wounds if ability not in SPARED.get(zone_of(each.location), ())]
        return min(counting, key=lambda wound: (wound.grade != "grievous", impairment(wound)), default=None)

    def mastery(self, ability: str) -> int:
        return int(self.sheet[ability]) * (5 if ability in ATTRIBUTES else 1)

    def index(self, ability: str) -> int:
        return self.mastery(ability) // 10

    def best(self, *abilities: str) -> str:
        def impaired(ability: str) -> float:
            wound = self.worst(ability)
            return (
                -math.inf
                if wound and wound.grade == "grievous"
                else self.mastery(ability) + (impairment(wound) if wound else 0)
            )

        return max(abilities, key=impaired if self.wounds else self.mastery)

    def helped_by(self, ability: str) -> Term:
        """The B of an "A (B)" test."""
        return Term(5 * (self.index(ability) - 5), f"for {ability.title()}")

    @property
    def move(self) -> Feet:
        least = min(self.table.setting("least_move"), self.sheet["move"])
        return float(max(self.sheet["move"] - self.fatigue, least))

    def test(self, rule: str, die: Die, ability: str, mods: Iterable[Term] = (), of: str = "") -> Level:
        return self.attempt(rule, die, ability, mods, "", only_level, of)

    def passes(self, rule: str, die: Die, ability: str, mods: Iterable[Term] = (), title: str = "") -> bool:
        return self.attempt(rule, die, ability, mods, title, only_success)

    def climbs(self, rule: str, die: Die, ability: str, mods: Iterable[Term]) -> tuple[Level, bool]:
        """The level, and whether it was a critical failure ending in 0."""
        return self.attempt(rule, die, ability, mods, "", level_and_mishap)

    def bodily_test(self, rule: str, die: Die, terms: list[Term], of: str = "") -> Level:
        """Tests of the body, which neither wounds nor stunning hinder."""
        return self.roll(rule, die, terms, False, only_level, of)

    def attempt(
        self, rule: str, die: Die, ability: str, mods: Iterable[Term], title: str, keep: Keep[T], of: str = ""
    ) -> T:
        name = f"{title} ({ability.title()})" if title else ability.title()
        if self.wounds and (wound := self.worst(ability)) and wound.grade == "grievous":
            self.table.show(rule, outcome=f"{name}: {Level.CF}, for the {wound} wound")
            return keep(Level.CF, False)
        return self.roll(rule, die, self.terms(ability, name, mods), self.stunned, keep, of)

    def terms(self, ability: str, name: str, mods: Iterable[Term]) -> list[Term]:
        """All but fatigue."""
        terms = [Term(self.mastery(ability), name), *mods]
        if ability in ENCUMBERED:
            terms.append(Term(-self.sheet["encumbrance"], "encumbrance"))
        if self.wounds and (wound := self.worst(ability)):
            terms.append(Term(impairment(wound), f"for the {wound} wound", (wound.id[0],)))
        return terms

    def roll(self, rule: str, die: Die, terms: list[Term], stunned: bool, keep: Keep[T], of: str) -> T:
        terms = [*terms, Term(-self.fatigue, "fatigue")]
        target = min(max(total_of(terms), LEAST), MOST)
        whose = f"{self.character.name}'s "
        need = f"{whose}{terms[0].label.removeprefix(whose).partition(':')[0]}, {target} or under"
        read: Callable[[int], T] = reader(target, stunned, keep)
        roll, reading = self.table.roll(die, self.character, read, need, of)
        outcome = f"{result_of(roll, target, stunned)[0]}{', being stunned' if stunned else ''}"
        self.table.show(rule, terms, target, roll=roll, outcome=outcome)
        return reading


FUMBLE, STUMBLE = d100("fumble"), d100("stumble")


def survives_mishap(tester: Tester, fumbled: bool) -> bool:
    if fumbled:
        return tester.passes("mishap", FUMBLE, tester.best("dexterity", "legerdemain"), title="Fumble")
    return tester.passes("mishap", STUMBLE, tester.best("agility", "acrobatics"), title="Stumble")
