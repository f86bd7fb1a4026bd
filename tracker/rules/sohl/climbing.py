"""Difficult, easy and bare-rope climbs, and the pitons that help with them."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Annotated, ClassVar

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.dice import Die
from tracker.model.events import FatigueChanged, Worked
from tracker.model.movements import NearlyFell
from tracker.model.routes import Aid
from tracker.model.units import MINUTE, Feet
from tracker.model.wording import counted, quoted
from tracker.model.working import Term, total_of
from tracker.rules.shared import climbing, finding, pitons
from tracker.rules.shared.fields import Mods
from tracker.rules.shared.legs import Leg, Progress, advance, easy_rope, footing, needs_aid, use
from tracker.rules.shared.weather import hindrances
from tracker.rules.sohl import faces, falls
from tracker.rules.sohl.body import Climber
from tracker.rules.sohl.mastery import FUMBLE, LEAST, STUMBLE, Level, SohlTable, Tester, d100, survives_mishap

CLIMB, STRENGTH, SURVIVAL = map(d100, ("climb", "strength", "survival"))
ENDURANCE = Die("endurance", sides=10)

ROPE_BONUS = 2
ENDURANCE_SPARES = 5
MOST_DIAMONDS = 5
LEAST_ON_A_ROPE = 2  # the Index, so that even a novice gets down


def aids_that_count(leg: Leg) -> list[tuple[Aid, int]]:
    """Each with its bonus to the Success Value. Nothing helps someone who is climbing a rope itself."""
    ahead = leg.aid("pitons") or (leg.leading if faces.is_holdless(leg.pitch) else None)
    offered = [(ahead, ahead.bonus if ahead else 0), (leg.aid("rope"), ROPE_BONUS)]
    return [(aid, bonus) for aid, bonus in offered if aid and bonus and not leg.pitch.is_rope]


def headway(tester: Tester, leg: Leg, excess: int) -> Feet:
    """One step for meeting the face's demand, and one more for each point over."""
    if excess < 0:
        return 0
    step, steps = faces.step(tester.table, leg.pitch, tester.move), 1 + excess
    terms = [Term(step, "A step of"), Term(steps, "")]
    tester.table.show("headway", terms, step * steps, form="distance", detail=True)
    return step * steps


def before_a_fall(tester: Tester, leg: Leg) -> Feet:
    """Half a step, or half of what is left. A slip on a slope is from where the minute began."""
    if leg.pitch.angle < faces.VERY_STEEP and leg.pitch.is_ground:
        return 0
    return min(faces.step(tester.table, leg.pitch, tester.move), leg.left) / 2


@cache
def at_most(index: int) -> Callable[[int], bool]:
    return lambda roll: roll <= index


def windedness(tester: Tester, leg: Leg) -> FatigueChanged:
    if leg.is_easy_rope:
        return FatigueChanged(tester.character.id, "windedness", 0)
    terms = [Term(tester.sheet["personal_fatigue"], "Personal Fatigue")]
    if not leg.pitch.is_rope:
        index = tester.index("endurance")
        need = f"{tester.character.name}'s Endurance Index, {index} or under"
        roll, endures = tester.table.roll(ENDURANCE, tester.character, at_most(index), need)
        outcome = "success" if endures else "failure"
        tester.table.show("endurance", [Term(index, "Endurance Index")], index, roll=roll, outcome=outcome)
        terms.append(Term(-ENDURANCE_SPARES if endures else 0, "for Endurance"))
    amount = max(total_of(terms), 0)
    tester.table.show("fatigue", terms, amount, detail=True)
    return FatigueChanged(tester.character.id, "windedness", amount)


def tire(tester: Tester, amount: int) -> None:
    if amount:
        tester.table.emit(FatigueChanged(tester.character.id, "windedness", amount))


class Climb(climbing.Climb, frozen=True, kw_only=True):
    example: ClassVar[str] = "Bram Crag 33 endurance=2"
    dice: ClassVar[tuple[Die, ...]] = (CLIMB, ENDURANCE, FUMBLE, STUMBLE, STRENGTH, SURVIVAL, *falls.DICE)

    easy: Annotated[bool, Arg("An easy climb, made as part of a move.")] = False
    push: Annotated[bool, Arg("On an easy climb, try Strength after a marginal failure.")] = False

    def is_easy(self, leg: Leg) -> bool:
        return self.easy or bool(leg.pitch.own.get("easy"))

    def check_climber(self, table: SohlTable, climber: Climber) -> None:
        for number, wound in enumerate(climber.body.wounds, 1):
            if wound.grade == "grievous":
                raise Refusal(
                    f"{climber.name} can't climb with a grievous wound ({wound}).",
                    f"Haul them, or heal it: tracker log heal {quoted(climber.name)} --wound {number}",
                )

    def check(self, table: SohlTable, climber: Climber, leg: Leg) -> None:
        if self.lead and self.is_easy(leg):
            raise Refusal("An easy climb is too quick for setting pitons.", "Leave out --lead, or --easy.")
        if faces.is_holdless(leg.pitch) and not (self.is_easy(leg) or self.lead or aids_that_count(leg)):
            raise needs_aid(climber, leg, "it has no holds, and no aid that counts")

    def leans_on_pitons(self, climber: Climber, leg: Leg) -> bool:
        return not self.is_easy(leg) and bool(aids_that_count(leg))

    def lead_bonus(self, table: SohlTable, climber: Climber) -> int:
        return diamonds_for(Tester(table, climber), ())

    def is_hopeless(self, table: SohlTable, climber: Climber, leg: Leg) -> bool:
        tester = Tester(table, climber)
        best = tester.index("strength" if leg.pitch.is_rope else "climbing") + Level.CS - tester.stunned
        helped = sum(bonus for _, bonus in aids_that_count(leg))
        if self.lead and faces.is_holdless(leg.pitch) and not leg.aid("pitons"):
            there = leg.route.aid("pitons", leg.number)
            helped += there.bonus if there else min(max(tester.index("survival") - 3, 0), MOST_DIAMONDS)
        return (
            not (self.is_easy(leg) or leg.is_easy_rope) and best + helped < faces.demand(table, leg.pitch)[0]
        )

    def is_same_anywhere(self, climber: Climber, leg: Leg) -> bool:
        return not self.is_easy(leg)

    def fatigue_limit(self, table: SohlTable, climber: Climber) -> float:
        """By then every target and Move is at its floor."""
        tester = Tester(table, climber)
        mods = [*self.mods, *hindrances(table.state, table.route(self.route), climber)]
        helps = sum(mod.value for mod in mods) + max(each.mod for each in table.route(self.route).pitches)
        strength = tester.mastery("strength") + max(tester.helped_by("climbing").value, 0)
        mishaps = map(tester.mastery, ("agility", "acrobatics", "dexterity", "legerdemain"))
        targets = max(
            table.setting("easy_rope"), tester.mastery("climbing") + helps, strength + max(helps, 0), *mishaps
        )
        return float(max(targets - LEAST, tester.sheet["move"]))

    def parts(
        self, table: SohlTable, climber: Climber, leg: Leg
    ) -> tuple[Callable[[], Progress], Callable[[], FatigueChanged]]:
        tester = Tester(table, climber)
        return partial(self.progress, tester, leg), partial(windedness, tester, leg)

    def attempt(self, table: SohlTable, climber: Climber, leg: Leg) -> bool:
        tester = Tester(table, climber)
        fell = self.easy_climb(tester, leg) if self.is_easy(leg) else self.difficult_climb(tester, leg)
        if fell:
            self.come_off(table, climber, leg, partial(falls.land, tester, self.damage, ()))
        return fell

    def all_modifiers(self, tester: Tester, leg: Leg) -> list[Term]:
        return [*footing(tester.table, leg.pitch), *self.modifiers(leg)]

    def test(self, tester: Tester, leg: Leg) -> tuple[Level, bool, list[Term]]:
        """The level, whether it calls for a Fumble, and what makes up the Success Value."""
        table, mods = tester.table, self.all_modifiers(tester, leg)
        helps = [use(table, tester.character, aid, bonus) for aid, bonus in aids_that_count(leg)]
        if leg.is_easy_rope:
            own = total_of(tester.terms("climbing", "", ())) - tester.fatigue
            level, fumbled = tester.climbs("abseil", CLIMB, "climbing", [easy_rope(table, leg, own), *mods])
            helps = [Term(max(LEAST_ON_A_ROPE - tester.index("climbing"), 0), "on a rope")]
        elif leg.pitch.is_rope:
            level, fumbled = tester.climbs("rope", CLIMB, "strength", [tester.helped_by("climbing"), *mods])
            return level, fumbled, success_value(tester, "strength", level, helps)
        else:
            level, fumbled = tester.climbs("climb", CLIMB, "climbing", mods)
        return level, fumbled, success_value(tester, "climbing", level, helps)

    def progress(self, tester: Tester, leg: Leg) -> Progress:
        table = tester.table
        need, ground = (1, "a rope") if leg.is_easy_rope else faces.demand(table, leg.pitch)
        table.show("need", [Term(need, "SV")], outcome=ground, form="need")
        level, fumbled, terms = self.test(tester, leg)
        value = total_of(terms)
        table.show("success-value", terms, value, outcome="" if value >= need else f"short of {need}")
        if level == Level.CF and not survives_mishap(tester, fumbled):
            return Progress(before_a_fall(tester, leg), MINUTE, falls=True)
        distance = headway(tester, leg, value - need)
        wasted = leg.leading and faces.is_holdless(leg.pitch) and not distance  # on pitons that won't go in
        return Progress(
            distance, MINUTE + (table.setting("piton_time") if wasted else 0), False, level == Level.CF
        )

    def difficult_climb(self, tester: Tester, leg: Leg) -> bool:
        table, made, winded = tester.table, self.progress(tester, leg), windedness(tester, leg)
        advance(table, self.who, leg, made.distance, MINUTE, falls=made.falls)
        if made.seconds > MINUTE:
            table.emit(Worked(self.who, made.seconds - MINUTE))
        if made.nearly:
            table.emit(NearlyFell(self.who))
        tire(tester, winded.amount)
        return made.falls

    def easy_climb(self, tester: Tester, leg: Leg) -> bool:
        table = tester.table
        level = tester.test("easy", CLIMB, "climbing", self.all_modifiers(tester, leg))
        gains, stumbled = level.succeeds, False
        cost = {Level.CS: "", Level.MS: "as difficult movement", Level.MF: "costing the turn"}.get(level)
        if level == Level.CF:
            cost, stumbled = "costing a full round", not survives_mishap(tester, fumbled=False)
        elif level == Level.MF and self.push:
            cost, gains = "costing a full round", tester.passes("push", STRENGTH, "strength")
        advance(table, self.who, leg, tester.move / 2 if gains else 0, table.setting("easy_time"), cost or "")
        tire(tester, table.setting("easy_fatigue"))
        if stumbled and leg.route.is_footing(leg.start):
            table.afflict(tester.character, "prone")
            return False
        return stumbled


def success_value(tester: Tester, ability: str, level: Level, helps: list[Term]) -> list[Term]:
    index = tester.index(ability)
    terms = [Term(index, f"{ability.title()} Index"), Term(int(level), f"for a {level}")]
    tester.table.show("success-value", terms, index + level, detail=True)
    return [Term(index + level, "SV"), *helps]


def diamonds_for(tester: Tester, mods: Iterable[Term]) -> int:
    level = tester.test("pitons", SURVIVAL, "survival", [tester.helped_by("climbing"), *mods])
    value = total_of(terms := success_value(tester, "survival", level, []))
    diamonds = min(max(value - 4, 0), MOST_DIAMONDS)
    tester.table.show("pitons", terms, value, outcome=counted(diamonds, "diamond"))
    return diamonds


class Pitons(pitons.Pitons, frozen=True, kw_only=True):
    example: ClassVar[str] = "Ada survival=76"
    dice: ClassVar[tuple[Die, ...]] = (SURVIVAL,)

    mods: Mods = ()

    def place(self, table: SohlTable, setter: Climber, fresh: Aid, earlier: Aid | None) -> Aid:
        diamonds = diamonds_for(Tester(table, setter), self.mods)
        if earlier and earlier.bonus > diamonds:
            table.show("better-pitons", [Term(earlier.bonus, "The earlier bonus stands:", (earlier.id[0],))])
            return earlier
        return replace(fresh, bonus=diamonds)


class Found(finding.Found, frozen=True, kw_only=True):
    usual_bonus: ClassVar[int | None] = 1
