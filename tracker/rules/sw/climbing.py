"""One d100 for the rest of the pitch."""

from functools import partial
from typing import Annotated, ClassVar

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.dice import Die
from tracker.model.game import Sheet
from tracker.model.routes import Pitch
from tracker.model.units import MINUTE, parts_of
from tracker.model.wording import counted, quoted
from tracker.model.working import Term, total_of
from tracker.rules.shared import climbing
from tracker.rules.shared.hit_points import Climber, HitPointTable
from tracker.rules.shared.legs import Leg, advance, credit, easy_rope, footing, needs_aid
from tracker.rules.sw import falls, hooks
from tracker.rules.sw.sheet import ARMOUR, whole_sheet

CLIMB = Die("climb", sides=100)
RATE = Die("rate", count=0, sides=6, prompted=False)

ROUND = MINUTE
BASE_CHANCE = 40
GEAR = 40
LOADS = {75: 0, 100: -5, 150: -10, 300: -15}  # up to so many pounds


def is_for_thieves(pitch: Pitch) -> bool:
    smooth = pitch.holds == "none" or pitch.surface in ("glass", "steel") or pitch.overhang != "none"
    return bool(pitch.own.get("thieves_only", smooth))


def strength_bonus(strength: int) -> int:
    return 10 if strength >= 17 else 5 if strength >= 13 else 0


def burden(sheet: Sheet) -> list[Term]:
    load = next(modifier for most, modifier in LOADS.items() if sheet["load"] <= most)
    return [Term(ARMOUR[sheet["armour"]], f"for {sheet['armour']}"), Term(load, f"for {sheet['load']:g} lb")]


def ground(table: HitPointTable, pitch: Pitch) -> list[Term]:
    overhangs = [Term(table.setting("overhang"), "for overhangs")] if pitch.overhang != "none" else []
    return overhangs + footing(table, pitch)


class Climb(climbing.Climb, frozen=True, kw_only=True):
    example: ClassVar[str] = "Bram Crag 26 --gear"
    dice: ClassVar[tuple[Die, ...]] = (CLIMB, RATE, hooks.ANCHOR, *falls.DICE)

    gear: Annotated[bool, Arg("They have climbing gear of their own.")] = False

    def gear_bonus(self, table: HitPointTable, leg: Leg) -> list[Term]:
        """However much gear there is, it counts once."""
        if aid := leg.aid("rope") or leg.aid("pitons"):
            return [credit(table, aid, GEAR)]
        label = (
            "for the rope" if leg.pitch.is_rope else "for leading with pitons" if self.lead else "for gear"
        )
        return [Term(GEAR, label)] * (self.gear or self.lead or leg.pitch.is_rope)

    def chance(self, table: HitPointTable, climber: Climber, leg: Leg) -> list[Term] | None:
        """None for a thief who needs no roll."""
        sheet, gear = whole_sheet(climber.sheet), self.gear_bonus(table, leg)
        others_can_try = bool(gear) or not is_for_thieves(leg.pitch)
        hazards, mods = ground(table, leg.pitch), self.modifiers(leg)
        if not sheet["climb_walls"]:
            if not others_can_try:
                raise needs_aid(climber, leg, "without gear, only a thief can")
            skill = [Term(BASE_CHANCE, "Chance"), Term(strength_bonus(sheet["strength"]), "for Strength")]
        elif others_can_try and not hazards and all(mod.value >= 0 for mod in mods):
            return None
        else:
            skill = [Term(sheet["climb_walls"], "Climb Walls")]
        own = [*skill, *gear, *burden(sheet)]
        easy = easy_rope(table, leg, total_of(own))
        return [*own, easy, *hazards, *mods]

    def check_climber(self, table: HitPointTable, climber: Climber) -> None:
        if (load := whole_sheet(climber.sheet)["load"]) > max(LOADS):
            raise Refusal(
                f"{climber.name} can't climb with {load:g} lb: the most is {max(LOADS)}.",
                f"tracker character set {quoted(climber.name)} load={max(LOADS)}lb",
            )

    def check(self, table: HitPointTable, climber: Climber, leg: Leg) -> None:
        terms = self.chance(table, climber, leg)
        if terms and total_of(terms) <= 0:
            penalties = ", ".join(f"−{-term.value:g} {term.label}" for term in terms if term.value < 0)
            raise Refusal(
                f"{climber.name} has no chance on pitch {leg.number} of {leg.route.name}: {penalties}.",
                f"Use gear, or carry less: tracker character set {quoted(climber.name)} armour=none load=0"
                if total_of(burden(whole_sheet(climber.sheet)))
                else "Use gear or a rope, or wait for better conditions.",
            )

    def attempt(self, table: HitPointTable, climber: Climber, leg: Leg) -> bool:
        for aid in leg.aids:
            table.wait_for(climber, aid)
        if not hooks.comes_loose(table, climber, leg) and self.succeeds(table, climber, leg):
            advance(table, self.who, leg, leg.left, rounds_taken(table, climber, leg) * ROUND)
            return False
        advance(
            table,
            self.who,
            leg,
            falls.covered(table, climber, leg),
            table.setting("failure_rounds") * ROUND,
            falls=True,
        )
        self.come_off(table, climber, leg, partial(falls.land, table, climber, self.damage, ()))
        return True

    def succeeds(self, table: HitPointTable, climber: Climber, leg: Leg) -> bool:
        terms = self.chance(table, climber, leg)
        if terms is None:
            table.show("thief", outcome="Others could try this, so a thief needs no roll")
            return True
        if (chance := total_of(terms)) >= 100:
            table.show("chance", terms, chance, outcome="no roll needed")
            return True
        roll, success = table.roll(
            CLIMB, climber, lambda roll: int(roll) <= chance, f"{climber.name}'s climb, {chance} or under"
        )
        table.show("chance", terms, chance, roll=roll, outcome="success" if success else "failure")
        return success


def rounds_taken(table: HitPointTable, climber: Climber, leg: Leg) -> int:
    count = (6 if whole_sheet(climber.sheet)["climb_walls"] else 5) + int(leg.pitch.own.get("rate_dice", 0))
    bonus = count * int(leg.pitch.own.get("rate_per_die", 0))
    roll, rounds = table.roll(
        RATE.of(count), climber, lambda roll: parts_of(leg.left, roll + bonus), "the rate of climbing"
    )
    terms = [Term(int(roll), f"Feet a round ({count}d6)"), Term(bonus, "for the pitch")]
    table.show("rate", terms, total_of(terms), outcome=counted(rounds, "round"))
    return rounds
