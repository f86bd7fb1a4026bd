"""Rest, treatment and healing."""

from typing import Annotated, ClassVar

from tracker.errors import Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.dice import Die
from tracker.model.events import FatigueChanged
from tracker.model.judging import Action
from tracker.model.references import CharacterId
from tracker.model.units import DAY, HOUR, MINUTE, Seconds, parts_of, tell_duration
from tracker.model.wording import quoted
from tracker.model.working import Term
from tracker.rules.shared import calls, resting
from tracker.rules.shared.checks import actor, begin_acting
from tracker.rules.shared.fields import Mods, Who
from tracker.rules.sohl.body import Climber, Recovered, WoundHealed, WoundTreated
from tracker.rules.sohl.course import HEALED, HEALING_RATES, PHYSICIAN, begin_course, bleeding_wounds
from tracker.rules.sohl.mastery import Level, SohlTable, Tester
from tracker.rules.sohl.wounds import SHOCK, start_bleeding

KINDS = ("windedness", "weariness", "weakness")

# Each way to recover: the fatigue that it lifts, by how much, and how often.
RECOVERIES = {
    "breather": ("windedness", 5, HOUR),
    "rest": ("weariness", 5, DAY),
    "sleep": ("weariness", 15, DAY),
}
BREATHER, LONG_REST, SLEEP = 10 * MINUTE, 4 * HOUR, 8 * HOUR

TREATMENT = {"minor": 30, "serious": 10, "grievous": 0}


def due(rester: Climber, recovery: str, ready: Seconds) -> Seconds:
    """The first moment from `ready` on when that recovery can come again."""
    last = rester.body.recovered.get(recovery)
    return ready if last is None else max(ready, last + RECOVERIES[recovery][2])


def lift(table: SohlTable, rester: Climber, recovery: str, ready: Seconds) -> bool:
    """Take that recovery each time that it comes between `ready` and now, while there is fatigue to lift."""
    kind, amount, period = RECOVERIES[recovery]
    first, fatigue = due(rester, recovery, ready), rester.fatigue.get(kind, 0)
    if not fatigue or first > rester.clock:
        return False
    times = min((rester.clock - first) // period + 1, parts_of(fatigue, amount))
    table.emit(FatigueChanged(rester.id, kind, -min(times * amount, fatigue)))
    table.emit(Recovered(rester.id, recovery, rester.clock - first - (times - 1) * period))
    return True


class Rest(resting.Rest, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = (SHOCK,)

    mods: Mods = ()

    def recover(self, table: SohlTable, rester: Climber) -> None:
        tester = Tester(table, rester)
        if rester.conditions.keys() & {"extended-shock", "coma"}:
            return
        self.lift_fatigue(table, rester)
        table.relieve(rester, "stunned")
        self.revive(tester)

    def lift_fatigue(self, table: SohlTable, rester: Climber) -> None:
        began = rester.clock - self.seconds
        unbroken_since = rester.clock - rester.rested  # one rest can be logged in several parts
        breather = max(began, unbroken_since + BREATHER)
        if not lift(table, rester, "breather", breather) and "windedness" in rester.fatigue:
            wait = tell_duration(due(rester, "breather", breather) - rester.clock)
            table.show("recovery", outcome=f"{rester.name} needs {wait} more to lose any windedness")
        if not (self.sleep and lift(table, rester, "sleep", began + SLEEP)):
            # Hours that have counted as sleep don't count again as rest.
            since = max(unbroken_since, rester.body.recovered.get("sleep", unbroken_since))
            lift(table, rester, "rest", max(began, since + LONG_REST))

    def revive(self, tester: Tester) -> None:
        table, rester = tester.table, tester.character
        if not rester.helpless or (rester.helpless == "unconscious" and self.seconds < BREATHER):
            return
        if table.is_timed(rester, rester.helpless):
            return
        terms = [Term(tester.mastery("shock"), f"{rester.name}'s Shock"), Term(-20, "to revive"), *self.mods]
        level = tester.bodily_test("revive", SHOCK, terms)
        if not level.succeeds:
            begin_course(
                table, rester, level, min(rester.clock - max(self.seconds - BREATHER, 0), table.state.clock)
            )
            return
        table.relieve(rester, "unconscious")
        table.relieve(rester, "incapacitated")
        if level == Level.MS:
            table.afflict(rester, "stunned")


class Treat(Action, frozen=True, kw_only=True, tag="treat.1"):
    """Treat someone's wounds: a Physician test sets the healing rate of each one not yet treated."""

    verb: ClassVar[str] = "log treat"
    example: ClassVar[str] = "Bram --by Ada 42"
    dice: ClassVar[tuple[Die, ...]] = (PHYSICIAN,)

    who: Who
    by: Annotated[CharacterId, Arg("The physician.", parsers.character, "WHO")]
    mods: Mods = ()

    def judge(self, table: SohlTable) -> None:
        patient, physician = table.character(self.who), Tester(table, actor(table, self.by))
        untreated = [wound for wound in patient.body.wounds if wound.rate is None]
        if "dead" in patient.conditions or not untreated:
            why = "is dead" if untreated else "has no untreated wound"
            raise Refusal(f"{patient.name} {why}.", f"tracker status {quoted(patient.name)}")
        begin_acting(table, physician.character)
        for wound in untreated:
            mods = [Term(TREATMENT[wound.grade], f"for a {wound.grade} wound"), *self.mods]
            mods += [physician.helped_by("dexterity")] if wound.grade == "grievous" else []
            level = physician.test("treat", PHYSICIAN, "physician", mods, wound.key)
            rate = HEALING_RATES[wound.grade][level - Level.CF]
            if rate == HEALED:
                table.emit(WoundHealed(self.who, wound.id, wound.location, wound.level))
            else:
                table.emit(WoundTreated(self.who, wound.id, wound.location, rate))
            is_bleeding = wound.key in [each.of for each in bleeding_wounds(table.state, patient)]
            if wound.grade == "grievous" and not (level.succeeds or is_bleeding):
                start_bleeding(table, patient, wound)

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} is treated" + (f" by {cast.name(self.by)}" if self.by else "")


class Fatigue(calls.Fatigue, frozen=True, kw_only=True):
    kind: Annotated[str, Arg("The kind, if not windedness.", parsers.choice(*KINDS), "|".join(KINDS))] = (
        KINDS[0]
    )

    def judge(self, table: SohlTable) -> None:
        character = table.character(self.who)
        if self.remove and character.fatigue and self.kind not in character.fatigue:
            other = next(iter(character.fatigue))
            raise Refusal(
                f"{character.name} has no {self.kind}.",
                f"tracker log fatigue {quoted(character.name)} --remove {self.remove} --kind {other}",
            )
        if amount := self.add or -min(self.remove or 0, character.fatigue.get(self.kind, 0)):
            table.emit(FatigueChanged(self.who, self.kind, amount))
