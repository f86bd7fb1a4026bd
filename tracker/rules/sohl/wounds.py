"""From an impact to a wound, and from a wound to shock."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.dice import Die
from tracker.model.judging import Action, Scene
from tracker.model.parsers import whole
from tracker.model.references import InjuryId
from tracker.model.routes import Scalar
from tracker.model.state import Timer
from tracker.model.units import MINUTE
from tracker.model.wording import counted, quoted
from tracker.model.working import Term, total_of
from tracker.rules.shared import calls
from tracker.rules.shared.falls import come_off
from tracker.rules.shared.fields import Mods, Who
from tracker.rules.sohl.body import WORST, Body, Climber, Wound, Wounded, WoundHealed, WoundWorsened, spoken
from tracker.rules.sohl.locations import LOCATIONS, SHOCK_VALUES, part_of, zone_of
from tracker.rules.sohl.mastery import FUMBLE, STUMBLE, Level, SohlTable, Tester, d100, survives_mishap
from tracker.rules.sohl.sheet import armour_at, whole_sheet

LOCATION = Die("location", rows=LOCATIONS)
SHOCK = d100("shock")
DICE = (LOCATION, SHOCK)

BLEEDS_EVERY = 5 * MINUTE
SHOCK_STATES = ("stunned", "incapacitated", "unconscious", "dead")  # shock index 7, 8, 9 and 10
SHOCK_TEST = {Level.CF: 2, Level.MF: 1, Level.MS: 0, Level.CS: -1}


def level_from(through_armour: int) -> int:
    return min(through_armour // 5 + 1, WORST) if through_armour > 0 else 0


def armours_worn(tester: Tester) -> tuple[int, ...]:
    """From the least."""
    return armours_in(tuple(tester.character.sheet.items()))


@lru_cache(maxsize=1000)
def armours_in(given: tuple[tuple[str, Scalar], ...]) -> tuple[int, ...]:
    return tuple(
        sorted({value for key, value in whole_sheet(dict(given)).items() if key.startswith("armour")})
    )


def strike(tester: Tester, impact: int, mods: Iterable[Term] = ()) -> None:
    if not impact:
        return
    table, victim = tester.table, tester.character
    if not (armours := armours_worn(tester))[0] < impact <= armours[-1]:
        table.foresee(hurt=impact > armours[-1])

    def what_matters(location: str) -> tuple[object, ...]:
        earlier = tuple(each.level for each in victim.body.wounds if each.location == location)
        return (
            armour_at(tester.sheet, location),
            SHOCK_VALUES[part_of(location)],
            can_bleed(location),
            earlier,
        )

    location = str(table.roll(LOCATION, victim, what_matters, f"where {victim.name} is hurt")[0])
    terms = [Term(impact, "Impact"), Term(-armour_at(tester.sheet, location), "armour")]
    level = level_from(through := max(total_of(terms), 0))
    table.show("wound", terms, through, outcome=f"{spoken(location)}{'' if level else ', no wound'}")
    if level:
        wound(table, victim, location, level)
        shock(tester, location, level, mods)


def can_bleed(location: str) -> bool:
    return part_of(location) not in ("hand", "foot")


def start_bleeding(table: SohlTable, victim: Climber, wound: Wound) -> None:
    table.afflict(victim, "bleeding")
    if "dead" not in victim.conditions:
        table.schedule(
            Timer("blood", table.lined_up_clock() + BLEEDS_EVERY, victim.id, wound.key, cause=table.ruling)
        )


def wound(table: SohlTable, victim: Climber, location: str, level: int) -> None:
    earlier = [each for each in victim.body.wounds if each.location == location]
    table.emit(Wounded(victim.id, id := table.new_id(), location, level))
    worst = max(earlier, key=lambda each: each.level, default=None)
    if worst and worst.level < WORST and level >= sum(each.level for each in earlier):
        table.emit(WoundWorsened(victim.id, worst.id, location))
        id, level = (id, level) if level > worst.level else (worst.id, worst.level + 1)
    if level == WORST and can_bleed(location):
        start_bleeding(table, victim, next(each for each in victim.body.wounds if each.id == id))


def shock(tester: Tester, location: str, level: int, mods: Iterable[Term]) -> None:
    table, victim = tester.table, tester.character
    terms = [Term(SHOCK_VALUES[part_of(location)], "Shock index"), Term(level, "for the wound")]
    if total_of(terms) <= 4 or "dead" in victim.conditions:
        table.show("shock", terms, total_of(terms), outcome="no shock", detail=True)
        return
    if total_of(terms) <= 10:
        result = tester.bodily_test("shock", SHOCK, [Term(tester.mastery("shock"), "Shock"), *mods])
        terms.append(Term(SHOCK_TEST[result], "for the test"))
    index = total_of(terms)
    table.show("shock", terms, index, outcome="no shock" if index < 7 else "")
    if index >= 7:
        suffer(table, victim, SHOCK_STATES[min(index, 10) - 7])


def suffer(table: SohlTable, victim: Climber, state: str) -> None:
    """Stunned twice is incapacitated, and incapacitated twice is unconscious. Only the worst state stays."""
    rank = SHOCK_STATES.index(state)
    if state in victim.conditions and state in ("stunned", "incapacitated"):
        rank += 1
    if not any(worse in victim.conditions for worse in SHOCK_STATES[rank + 1 :]):
        table.afflict(victim, SHOCK_STATES[rank])
        for lesser in SHOCK_STATES[:rank]:
            table.relieve(victim, lesser)


class Injury(calls.Injury, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = (SHOCK, LOCATION, FUMBLE, STUMBLE)

    mods: Mods = ()

    def judge(self, table: SohlTable) -> None:
        victim = table.character(self.who)
        had = len(victim.body.wounds)
        strike(Tester(table, victim), self.own_damage(table), self.mods)
        if table.state.stance(victim) == "climbing" and not (victim.helpless or self.no_fall):
            for new in victim.body.wounds[had:]:
                fumbled = zone_of(new.location) == "arms"
                if new.grade == "grievous" or (
                    new.grade == "serious" and not survives_mishap(Tester(table, victim), fumbled)
                ):
                    come_off(table, victim, f"loses their grip, with the {new} wound")


class Heal(Action, frozen=True, kw_only=True, tag="heal.1"):
    """Heal a wound by your word, as magic might. Each character's wounds are numbered from 1."""

    verb: ClassVar[str] = "log heal"
    example: ClassVar[str] = "Bram --wound 1"

    who: Who
    wound: Annotated[int, Arg("Which wound.", whole(1, 10_000), "N")]
    wound_id: InjuryId | None = None
    levels: Annotated[int | None, Arg("By how many levels, if not all.", whole(1, WORST), "N")] = None

    def declare(self, scene: Scene[Body]) -> Self:
        patient = scene.character(self.who)
        if self.wound > len(wounds := patient.body.wounds):
            raise Refusal(
                f"{patient.name} has {counted(len(wounds), 'wound')}, so there is no wound {self.wound}.",
                f"tracker status {quoted(patient.name)}",
            )
        return replace(self, wound_id=wounds[self.wound - 1].id)

    def judge(self, table: SohlTable) -> None:
        patient = table.character(self.who)
        for each in patient.body.wounds:
            if each.id == self.wound_id:
                return table.emit(
                    WoundHealed(self.who, each.id, each.location, min(self.levels or WORST, each.level))
                )
        raise Refusal(f"{patient.name} doesn't have that wound.")

    def without_numbers(self) -> Self:
        return replace(self, wound=0, wound_id=None, levels=None)

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} is healed"
