"""Grappling hooks: the throw, and whether the hook stays put."""

from typing import Annotated, ClassVar

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.dice import Die
from tracker.model.routes import HAIR, Route
from tracker.model.wording import quoted
from tracker.model.working import Term, total_of
from tracker.rules.shared import ropes
from tracker.rules.shared.fields import Mods
from tracker.rules.shared.hit_points import Climber, HitPointTable
from tracker.rules.shared.legs import Leg
from tracker.rules.sw.sheet import whole_sheet

GRAPPLE = Die("grapple", sides=6)
ANCHOR = Die("anchor", sides=6)

CATCHES_ON = 4


def comes_loose(table: HitPointTable, climber: Climber, leg: Leg) -> bool:
    rope = leg.aid("rope")
    if not (rope and rope.hook and leg.route.pitch(leg.number).own.get("unstable")):
        return False
    risk = table.setting("hook_loosens")
    roll, loose = table.roll(
        ANCHOR,
        climber,
        lambda roll: bool(roll <= risk),
        f"the hook, which holds on over {risk}",
        of=f"hook on pitch {leg.number}",
    )
    terms = [Term(risk + 1, "The hook holds from", (rope.id[0],))]
    table.show("anchor", terms, risk + 1, roll=roll, outcome="it comes loose" if loose else "it holds")
    if loose:
        ropes.take_down(table, climber.id, leg.route.id, leg.number)
    return loose


class Grapple(ropes.Grapple, frozen=True, kw_only=True):
    example: ClassVar[str] = "Bram Crag 4"
    dice: ClassVar[tuple[Die, ...]] = (GRAPPLE,)

    cramped: Annotated[
        bool, Arg("There is no room to swing, so a throw across goes no further than one up.")
    ] = False
    mods: Mods = ()

    def catches(self, table: HitPointTable, thrower: Climber, route: Route, number: int) -> bool:
        sheet, pitch = whole_sheet(thrower.sheet), route.pitch(number)
        reach = sheet["strength"] / 3 * 10 * (2 if pitch.traverse and not self.cramped else 1)
        if pitch.length > reach + HAIR:
            raise Refusal(
                f"{thrower.name} can throw a hook {table.length(reach)}, and pitch {number} of {route.name}"
                f" is {table.length(pitch.length)}.",
                f"Climb it instead: tracker log climb {quoted(thrower.name)} {quoted(route.name)}",
            )
        gifted = max(sheet["strength"], sheet["dexterity"]) >= table.setting("bonus_from")
        helps = [Term(int(gifted), "for Strength or Dexterity"), *self.mods]
        terms = [Term(CATCHES_ON, "Catches from"), *[Term(-each.value, each.label) for each in helps]]
        need = total_of(terms)
        roll, caught = table.roll(
            GRAPPLE, thrower, lambda roll: int(roll) >= need, f"{thrower.name}'s throw, {need} or over"
        )
        table.show("grapple", terms, need, roll=roll, outcome="it catches" if caught else "it misses")
        return caught
