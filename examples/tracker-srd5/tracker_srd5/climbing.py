"""A turn of climbing, and the grappling hook."""

from functools import partial
from typing import Annotated, ClassVar

from tracker import plugin
from tracker.plugin import (
    POOR,
    SLICK,
    Arg,
    Climber,
    Die,
    HitPointTable,
    Leg,
    Mods,
    Refusal,
    Route,
    Term,
    advance,
    use,
)
from tracker_srd5 import harm
from tracker_srd5.sheet import bonuses, check, whole_sheet

CLIMB, HOOK = Die("climb", sides=20), Die("grapple", sides=20)

ROUND = 6
HARDER = 5  # for each of: no holds, overhangs, a slick surface
PITONS = 5
MOTIONLESS = ("grappled", "restrained", "stunned", "paralyzed", "petrified")
HOOK_DC, HOOK_REACH = 13, 50


def difficulty(table: HitPointTable, leg: Leg) -> int:
    """0 where there is no check: on a rope, beside one, or with holds to spare."""
    pitch = leg.pitch
    if leg.is_easy_rope:
        return int(table.setting("easy_rope")) if pitch.condition in SLICK else 0
    if "dc" in pitch.own:
        return int(pitch.own["dc"])
    held = pitch.is_rope or leg.aid("rope") or (pitch.holds == "plentiful" and pitch.overhang == "none")
    if held and pitch.condition not in SLICK and (pitch.condition not in POOR or pitch.holds != "plentiful"):
        return 0
    hard = [pitch.holds == "none", pitch.overhang != "none", pitch.condition in SLICK]
    return int(table.setting("climb_dc")) + (0 if held else HARDER * sum(hard))


def pace(climber: Climber, leg: Leg) -> list[Term]:
    sheet, slowed = whole_sheet(climber.sheet), 5 * climber.total_fatigue
    cost = 1 + (not sheet["climb_speed"]) + (leg.pitch.condition in SLICK)
    return [Term(max((sheet["climb_speed"] or sheet["speed"]) - slowed, 0), "A Speed of"), Term(1 / cost, "")]


class Climb(plugin.Climb, frozen=True, kw_only=True):
    """Climb for one turn. Pitons and ropes in place count without being asked for."""

    example: ClassVar[str] = "Bram Crag 14"
    dice: ClassVar[tuple[Die, ...]] = (CLIMB, *harm.DICE)

    dash: Annotated[bool, Arg("Take the Dash action, to go twice as far.")] = False
    advantage: Annotated[bool, Arg("Roll twice, and take the higher.")] = False
    disadvantage: Annotated[bool, Arg("Roll twice, and take the lower.")] = False

    def check_climber(self, table: HitPointTable, climber: Climber) -> None:
        sheet = whole_sheet(climber.sheet)
        for condition in climber.conditions.keys() & MOTIONLESS:
            raise Refusal(f"{climber.name} is {condition}, and can't climb.", "tracker log condition --help")
        if (sheet["climb_speed"] or sheet["speed"]) <= 5 * climber.total_fatigue:
            raise Refusal(f"{climber.name} is too exhausted to move.", "tracker log rest --for 8h")

    def is_same_anywhere(self, climber: Climber, leg: Leg) -> bool:
        return True

    def attempt(self, table: HitPointTable, climber: Climber, leg: Leg) -> bool:
        result: bool | None = True
        if rope := leg.aid("rope"):
            table.wait_for(climber, rope)
        if dc := difficulty(table, leg):
            helps = [*bonuses(climber, "athletics"), *self.modifiers(leg)]
            helps += (
                [use(table, climber, pitons, PITONS)] if (pitons := leg.aid("pitons") or leg.leading) else []
            )
            result = check(table, "check", CLIMB, climber, dc, helps, self.advantage, self.disadvantage)
        speed, share = pace(climber, leg)
        distance = speed.value * share.value * (1 + self.dash) if result else 0
        if result:
            terms = [speed, share, *[Term(2, "for the Dash")] * self.dash]
            table.show("pace", terms, distance, form="distance", detail=bool(dc))
        advance(table, self.who, leg, distance, ROUND)
        if result is None:
            self.come_off(table, climber, leg, partial(harm.land, table, climber, self.damage, ()))
        return result is None


class Grapple(plugin.Grapple, frozen=True, kw_only=True):
    example: ClassVar[str] = "Bram Crag 15"
    dice: ClassVar[tuple[Die, ...]] = (HOOK,)

    mods: Mods = ()

    def catches(self, table: HitPointTable, thrower: Climber, route: Route, number: int) -> bool:
        if route.pitch(number).length > HOOK_REACH:
            raise Refusal(f"A hook can be thrown only {table.length(HOOK_REACH)}.", "Climb it instead.")
        return bool(
            check(table, "hook", HOOK, thrower, HOOK_DC, [*bonuses(thrower, "acrobatics"), *self.mods])
        )
