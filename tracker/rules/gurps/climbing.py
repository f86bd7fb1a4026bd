"""A second of Lizard Climb, or up to five minutes of ordinary Climbing."""

import math
from functools import partial
from typing import Annotated, ClassVar

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.dice import Die
from tracker.model.units import MINUTE, YARD
from tracker.model.wording import quoted
from tracker.model.working import Term, total_of
from tracker.rules.gurps import falls, harm, lizard, sheet
from tracker.rules.gurps.lizard import ALL_LIMBS, Back, Fallen, Limbs, NoCatch
from tracker.rules.gurps.success import LEAST_SKILL, Result, roll_against, three_dice
from tracker.rules.shared import climbing
from tracker.rules.shared.drops import drop_from
from tracker.rules.shared.hit_points import Climber, HitPointTable
from tracker.rules.shared.legs import Leg, advance, credit, easy_rope, needs_aid

CLIMB, LIZARD = three_dice("climb"), three_dice("lizard")

MINUTES_A_ROLL = 5

# The modifier, then feet a minute: at the usual pace, and with --fast.
WALL, SMOOTH_WALL = (-3, 4, 12), (-3, 2, 6)
SURFACES = {
    "bark": (5, 20, 60),
    "rock": (0, 10, 30),
    **dict.fromkeys(("stone", "brick", "wood"), WALL),
    **dict.fromkeys(lizard.SMOOTH, SMOOTH_WALL),
}
ROPE_UP, ROPE_DOWN = (-2, 20, 60), (-1, 30, 120)


def going(leg: Leg) -> tuple[int, int, int]:
    if leg.pitch.is_rope:
        return ROPE_DOWN if leg.down else ROPE_UP
    return SURFACES[leg.pitch.surface]


def success_and_blunder(result: Result) -> tuple[bool, bool]:
    return result.success, result.blunder


def lizard_bonus(table: HitPointTable, climber: Climber, leg: Leg) -> Term:
    terms = [
        Term(int(climber.sheet["lizard_climb"]), "Lizard Climb"),
        *lizard.hindrances(table, climber, leg.pitch),
    ]
    bonus = roll_against(
        table, "not-flat", LIZARD, climber, terms, lambda result: max(result.margin // 2, 1) * result.success
    )
    return Term(bonus, "for Lizard Climb")


class Climb(climbing.Climb, frozen=True, kw_only=True):
    """Make one attempt on the pitch ahead: a second of Lizard Climb, or up to five minutes of Climbing."""

    example: ClassVar[str] = "Bram Crag 9"
    dice: ClassVar[tuple[Die, ...]] = (CLIMB, lizard.TOUCH, lizard.CATCH, LIZARD, *falls.DICE)

    ordinary: Annotated[bool, Arg("Use Climbing, though they know Lizard Climb.")] = False
    fast: Annotated[bool, Arg("Climbing: at combat speed, for 1 FP a roll.")] = False
    gear: Annotated[bool, Arg("Climbing: they have gear of their own.")] = False
    cling: Annotated[bool, Arg("Lizard Climb: hold on without moving.")] = False
    limbs: Limbs = ALL_LIMBS
    back: Back = False
    fallen: Fallen = 0.0
    no_catch: NoCatch = False

    def has_lizard_climb(self, climber: Climber) -> bool:
        return lizard.knows_lizard_climb(climber) and not (self.ordinary or self.lead)

    def is_lizard(self, climber: Climber, leg: Leg) -> bool:
        return self.has_lizard_climb(climber) and lizard.is_flat(leg.pitch)

    def skill(self, table: HitPointTable, climber: Climber, leg: Leg) -> list[Term]:
        pitch = leg.pitch
        if self.is_lizard(climber, leg):
            return [
                *lizard.lizard_climb(table, climber, pitch, self.limbs, self.back),
                *leg.hindrances,
                *self.mods,
            ]
        encumbrance, condition = lizard.hindrances(table, climber, pitch)
        own = [
            Term(sheet.whole_sheet(climber.sheet)["climbing"], "Climbing"),
            Term(going(leg)[0], "for the rope" if pitch.is_rope else f"for {pitch.surface}"),
            encumbrance,
        ]
        helps = self.helps(table, leg)
        return [*own, condition, *helps, easy_rope(table, leg, total_of(own + helps)), *self.modifiers(leg)]

    def helps(self, table: HitPointTable, leg: Leg) -> list[Term]:
        if leg.pitch.is_rope:
            return (
                [Term(table.setting("knots_bonus"), "for knots")]
                if leg.pitch.surface == "knotted-rope"
                else []
            )
        helps = []
        if pitons := leg.aid("pitons"):
            helps.append(credit(table, pitons, table.setting("gear_bonus")))
        elif self.gear or self.lead:
            helps.append(
                Term(table.setting("gear_bonus"), "for leading with pitons" if self.lead else "for gear")
            )
        if rope := leg.aid("rope"):
            helps.append(credit(table, rope, table.setting("rope_bonus")))
        return helps

    def check_climber(self, table: HitPointTable, climber: Climber) -> None:
        name = quoted(climber.name)
        if "stunned" in climber.conditions:
            raise Refusal(
                f"{climber.name} is stunned, and can't climb.",
                f"Once they recover: tracker log condition {name} --remove stunned",
            )
        if sheet.is_overloaded(sheet.whole_sheet(climber.sheet)):
            raise Refusal(
                f"{climber.name} carries over {sheet.LOADS[-1]} times Basic Lift, and can't climb.",
                f"tracker character set {name} load=0",
            )

    def check(self, table: HitPointTable, climber: Climber, leg: Leg) -> None:
        if lizard.is_ceiling(table, leg.pitch):
            raise needs_aid(climber, leg, f"at {leg.pitch.angle:g}° it is a ceiling, so only --rope will do")
        if not self.is_lizard(climber, leg):
            if self.cling or self.back or self.limbs < ALL_LIMBS:
                raise Refusal(
                    f"--cling, --limbs and --back are for Lizard Climb, which {climber.name} isn't using.",
                    "Leave them out; --mod gives any modifier that you see fit.",
                )
            if leg.pitch.holds == "none" and not leg.pitch.is_rope and not self.helps(table, leg):
                raise needs_aid(climber, leg, "it has no holds, so it takes pitons, a rope or --gear")
        terms = self.skill(table, climber, leg)
        if total_of(terms) < LEAST_SKILL:
            raise needs_aid(
                climber, leg, f"{terms[0].label} comes to {total_of(terms)}, and the least is {LEAST_SKILL}"
            )

    def leans_on_pitons(self, climber: Climber, leg: Leg) -> bool:
        return not self.is_lizard(climber, leg)

    def is_hopeless(self, table: HitPointTable, climber: Climber, leg: Leg) -> bool:
        return self.cling

    def is_same_anywhere(self, climber: Climber, leg: Leg) -> bool:
        return self.is_lizard(climber, leg) and harm.hp(climber) > 0 and not self.fallen

    def attempt(self, table: HitPointTable, climber: Climber, leg: Leg) -> bool:
        if self.is_lizard(climber, leg):
            return self.lizard_climb(table, climber, leg)
        return self.ordinary_climb(table, climber, leg)

    def lizard_climb(self, table: HitPointTable, climber: Climber, leg: Leg) -> bool:
        if self.fast or self.gear:
            table.show("lizard", outcome="--fast and --gear count only with --ordinary")
        skill = self.skill(table, climber, leg)
        shock = climber.shock
        success, blunder = roll_against(
            table, "lizard", CLIMB, climber, [*skill, Term(-shock, "shock")], success_and_blunder
        )
        distance = sheet.move(climber) * YARD / 2 if success and not self.cling else 0
        if success and self.limbs < ALL_LIMBS:
            table.show("free-limb", outcome=f"{climber.name} may attack and parry at no penalty")
        advance(table, self.who, leg, distance, 1, "clinging" if success and self.cling else "")
        if not success:
            drop = drop_from(table, leg.route, leg.number, leg.start)
            if (
                blunder
                or self.no_catch
                or not lizard.catches(table, climber, drop, skill, self.fallen, shock)
            ):
                self.come_off(
                    table,
                    climber,
                    leg,
                    partial(falls.land, table, climber, self.damage, (), False),
                    not blunder,
                )
        return not success

    def ordinary_climb(self, table: HitPointTable, climber: Climber, leg: Leg) -> bool:
        skill = self.skill(table, climber, leg)
        for aid in [] if leg.pitch.is_rope else leg.aids:
            table.wait_for(climber, aid)
        if self.has_lizard_climb(climber):
            skill.append(lizard_bonus(table, climber, leg))
        success, blunder = roll_against(table, "climbing", CLIMB, climber, skill, success_and_blunder)
        speed = going(leg)[2 if self.fast else 1]
        distance = min(leg.left, speed * MINUTES_A_ROLL) * (1 if success else table.setting("failure_share"))
        minutes = distance / speed
        table.show(
            "climbing",
            [Term(speed, "Each minute,"), Term(minutes, "minutes")],
            distance,
            form="distance",
            detail=True,
        )
        advance(table, self.who, leg, distance, math.ceil(round(minutes * MINUTE, 6)), falls=not success)
        if self.fast:
            harm.tire(table, climber, 1)
        if not success:
            self.come_off(
                table, climber, leg, partial(falls.land, table, climber, self.damage, (), False), not blunder
            )
        return not success
