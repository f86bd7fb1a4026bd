"""Setting pitons: along a pitch already climbed, or on the way up."""

from bisect import bisect_right
from functools import lru_cache
from typing import ClassVar, Self

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.cast import Cast
from tracker.model.events import Worked
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.rigging import PitonsSet
from tracker.model.routes import HAIR, Aid, Route
from tracker.model.state import AnyCharacter
from tracker.model.units import Feet, Seconds, parts_of, tidy
from tracker.model.wording import quoted
from tracker.rules.shared import checks, gear
from tracker.rules.shared.fields import OnPitch, OnRoute, Who

MOST_PITONS = 10_000


def takes_pitons(route: Route, number: int) -> bool:
    return not (route.pitch(number).is_rope or route.pitch(number).surface == "ladder")


def refuse_unfit(route: Route, number: int) -> None:
    if not takes_pitons(route, number):
        raise Refusal(
            f"Pitch {number} of {route.name} is a {route.pitch(number).surface}, which takes no pitons.",
            f"tracker route show {quoted(route.name)}",
        )


@lru_cache(maxsize=200)
def spaced(length: Feet, spacing: Feet) -> list[Feet]:
    return [tidy(min(spacing * nth, length)) for nth in range(1, parts_of(length, spacing) + 1)]


def usual_spots(
    scene: AnyScene, route: Route, number: int, low: Feet = 0, high: Feet = float("inf")
) -> list[Feet]:
    """How far up the pitch each goes, of those above `low` and up to `high` on the route."""
    spacing, length, foot = scene.setting("piton_spacing"), route.pitch(number).length, route.foot(number)
    if parts_of(length, spacing) > MOST_PITONS:
        raise Refusal(f"That is over {MOST_PITONS:,} pitons.", "tracker rules set piton_spacing=10ft")
    spots = spaced(length, spacing)
    return spots[bisect_right(spots, low + HAIR - foot) : bisect_right(spots, high + HAIR - foot)]


def empty_spots(scene: AnyScene, route: Route, number: int, low: Feet, high: Feet) -> list[Feet]:
    filled = set(there.pitons if (there := route.aid("pitons", number)) else ())
    return [at for at in usual_spots(scene, route, number, low, high) if at not in filled]


def piton_time(scene: AnyScene, length: Feet) -> Seconds:
    return parts_of(length, scene.setting("piton_stretch")) * int(scene.setting("piton_time"))


def drive(
    table: AnyTable, packs: list[AnyCharacter], route: Route, pitons: Aid, spots: list[Feet], length: Feet
) -> None:
    """The first of those whose packs they come from adds them to the pitch, over that much ground."""
    there = route.aid("pitons", pitons.pitch)
    table.emit(Worked(packs[0].id, piton_time(table, length)))
    gear.take(table, packs, "pitons", len(spots))
    table.emit(
        PitonsSet(
            packs[0].id,
            route.id,
            replace(pitons, pitons=tuple(sorted({*spots, *(there.pitons if there else ())}))),
        )
    )


class Pitons(Action, frozen=True, kw_only=True, tag="pitons.1"):
    """Set pitons along a pitch, as far as the setter has climbed it. They help everyone who follows."""

    verb: ClassVar[str] = "log pitons"
    example: ClassVar[str] = "Ada"

    who: Who
    route: OnRoute = None
    pitch: OnPitch = None

    def place(self, table: AnyTable, setter: AnyCharacter, fresh: Aid, earlier: Aid | None) -> Aid:
        """The pitons as they end up, in a game where it matters how well they are set."""
        return fresh

    def declare(self, scene: AnyScene) -> Self:
        route, pitch = checks.where_working(scene, self.who, self.route)
        return replace(self, route=route, pitch=self.pitch or pitch)

    def judge(self, table: AnyTable) -> None:
        setter, route = checks.actor(table, self.who), table.route(self.route)
        refuse_unfit(route, number := checks.existing_pitch(route, self.pitch))
        foot, reached = route.foot(number), min(table.state.spot_on(route, setter) or 0, route.top(number))
        if not usual_spots(table, route, number, high=reached):
            first = table.length(foot + usual_spots(table, route, number)[0])
            raise Refusal(
                f"{setter.name} must be at {first} or above on {route.name} to set pitons on pitch {number}.",
                f"Set them on the way: tracker log climb {quoted(setter.name)} {quoted(route.name)} --lead",
            )
        spots, packs = empty_spots(table, route, number, foot, reached), gear.at_hand(table.state, setter)
        gear.insist(table, packs, "pitons", len(spots))
        checks.begin_acting(table, setter)
        pitons = self.place(
            table, setter, Aid(table.new_id(), "pitons", number, self.who), route.aid("pitons", number)
        )
        drive(table, packs, route, pitons, spots, reached - foot)

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} sets pitons on {cast.name(self.route)}, pitch {self.pitch}"
