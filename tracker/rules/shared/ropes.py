"""Fixing ropes, throwing hooks, and taking aids down again."""

from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import Worked
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.movements import Moved
from tracker.model.references import Amount
from tracker.model.rigging import AidRemoved, PitonsTaken, RopeFixed
from tracker.model.routes import HAIR, Aid, Route
from tracker.model.state import AnyCharacter
from tracker.model.units import Feet
from tracker.model.wording import quoted
from tracker.rules.shared import checks, gear
from tracker.rules.shared.fields import Knotted, OnPitch, OnRoute, WhichAid, Who, pitch_span
from tracker.rules.shared.ties import bring_along


def take_down(table: AnyTable, who: int, route: int, number: int) -> None:
    """All of any rope that is on that pitch goes to their pack."""
    parts = table.route(route).rope(number)
    for part in parts:
        table.emit(AidRemoved(who, route, part.pitch, "rope", part.id))
    gear.stow(table, who, "rope", sum(table.route(route).pitch(part.pitch).length for part in parts))
    gear.stow(table, who, "hooks", any(part.hook for part in parts))


def fix(table: AnyTable, setter: AnyCharacter, route: Route, numbers: range, **how: bool) -> None:
    """In place of any that it overlaps."""
    for number in numbers:
        take_down(table, setter.id, route.id, number)
    for each in table.state.characters.values():
        on_it = (
            each.route == route.id
            and each.hold
            and each.hold.kind == "rope"
            and not route.is_footing(each.along)
        )
        if on_it and not table.route(route.id).rope_at(each.along):
            raise checks.would_drop(table, each, f"The rope is holding {each.name}")
    packs = gear.at_hand(table.state, setter)
    gear.take(table, packs, "rope", route.top(numbers[-1]) - route.foot(numbers[0]))
    gear.take(table, packs, "hooks", how.get("hook", 0))
    for number in numbers:
        table.emit(
            RopeFixed(setter.id, route.id, replace(Aid(table.new_id(), "rope", number, setter.id), **how))
        )


def is_on_far_side(scene: AnyScene, character: AnyCharacter, chasm: Route) -> bool:
    return bool(
        chasm.under
        and character.route == chasm.under[0]
        and character.along > scene.route(chasm.under[0]).foot(chasm.under[1]) + HAIR
    )


class Rope(Action, frozen=True, kw_only=True, tag="rope.1"):
    """Fix a rope from the top of a pitch, in place of any that it overlaps."""

    verb: ClassVar[str] = "log rope"
    careful: ClassVar[bool] = True
    example: ClassVar[str] = "Ada --knotted"

    who: Who
    route: OnRoute = None
    pitches: Annotated[
        tuple[int, int] | None,
        Arg("The pitch or pitches, if not the one last climbed into.", pitch_span, "N|N-M", option="pitch"),
    ] = None
    knotted: Knotted = False

    def declare(self, scene: AnyScene) -> Self:
        route, pitch = checks.where_working(scene, self.who, self.route)
        return replace(self, route=route, pitches=self.pitches or (pitch, pitch))

    def judge(self, table: AnyTable) -> None:
        setter, route = checks.actor(table, self.who), table.route(self.route)
        lowest, highest = self.pitches or (1, 1)
        top = route.top(checks.existing_pitch(route, highest))
        checks.be_between(table, setter, route, top, top, f"at the top of pitch {highest} to fix a rope")
        checks.begin_acting(table, setter)
        table.emit(Worked(self.who, table.setting("rope_time")))
        fix(
            table,
            setter,
            route,
            range(lowest, highest + 1),
            knotted=self.knotted,
            far=is_on_far_side(table, setter, route),
        )

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} fixes a rope on {cast.name(self.route)}"


class Remove(Action, frozen=True, kw_only=True, tag="remove.1"):
    """Take the pitons off a pitch, or all of the rope that is on it, from there or from either end."""

    verb: ClassVar[str] = "log remove"
    careful: ClassVar[bool] = True
    example: ClassVar[str] = "Ada rope"

    who: Who
    what: WhichAid
    route: OnRoute = None
    pitch: OnPitch = None

    def declare(self, scene: AnyScene) -> Self:
        route, pitch = checks.where_working(scene, self.who, self.route)
        return replace(self, route=route, pitch=self.pitch or pitch)

    def judge(self, table: AnyTable) -> None:
        worker, route = checks.actor(table, self.who), table.route(self.route)
        number = checks.existing_pitch(route, self.pitch)
        if (aid := route.aid(self.what, number)) is None:
            raise Refusal(
                f"Pitch {number} of {route.name} has no {self.what}.",
                f"tracker route show {quoted(route.name)}",
            )
        parts = route.rope(number) if self.what == "rope" else [aid]
        low, high, why = (
            route.foot(parts[0].pitch),
            route.top(parts[-1].pitch),
            f"on pitch {number} or at an end of it",
        )
        if aid.hook and "hooks" in table.state.counted:
            low, why = high, "at the hook to free it"
        elif aid.pitons and "pitons" in table.state.counted:
            low, why = route.snapped(low + aid.pitons[0]), "as high as the lowest piton"
        checks.be_between(table, worker, route, min(low, high), high, why)
        checks.begin_acting(table, worker)
        if self.what == "rope":
            take_down(table, self.who, route.id, number)
        else:
            self.take_pitons(table, route, aid, table.state.spot_on(route, worker) or 0)

    def take_pitons(self, table: AnyTable, route: Route, aid: Aid, along: Feet) -> None:
        taken = tuple(at for spot, its, at in route.pitons if its is aid and spot <= along + HAIR)
        if taken == aid.pitons or "pitons" not in table.state.counted:
            table.emit(AidRemoved(self.who, route.id, aid.pitch, "pitons", aid.id))
        else:
            table.emit(PitonsTaken(self.who, route.id, aid.pitch, aid.id, taken))
        gear.stow(table, self.who, "pitons", len(taken))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} takes the {self.what} off {cast.name(self.route)}"


class Grapple(Action, frozen=True, kw_only=True, tag="grapple.1"):
    """Throw a grappling hook at the pitch ahead, from its foot. A catch fixes a rope on it."""

    verb: ClassVar[str] = "log grapple"
    example: ClassVar[str] = "Bram Crag"
    careful: ClassVar[bool] = True

    who: Who
    route: OnRoute = None
    pitch: Amount | None = None
    knotted: Knotted = False

    def catches(self, table: AnyTable, thrower: AnyCharacter, route: Route, number: int) -> bool:
        raise NotImplementedError(f"{type(self).__name__} has no catches()")

    def declare(self, scene: AnyScene) -> Self:
        thrower = scene.character(self.who)
        route = checks.route_meant(scene, thrower, self.route, "grapple {who} {route}")
        start = checks.starting_point(scene, thrower, route)
        return replace(
            self, route=route.id, pitch=checks.pitch_ahead(thrower, route, start, False, "grapple")
        )

    def judge(self, table: AnyTable) -> None:
        thrower, route = checks.actor(table, self.who), table.route(self.route)
        start = checks.starting_point(table, thrower, route)
        number = checks.pitch_ahead(thrower, route, start, False, "grapple")
        checks.same_pitch(thrower, self.pitch, number)
        if thrower.route != route.id:
            bring_along(table, thrower, route, start)
            table.emit(Moved(self.who, route.id, start))
        foot = route.foot(number)
        checks.be_between(table, thrower, route, foot, foot, f"at the foot of pitch {number} to throw")
        if not route.aid("rope", number):
            gear.insist(table, gear.at_hand(table.state, thrower), "rope", route.pitch(number).length)
            gear.insist(table, gear.at_hand(table.state, thrower), "hooks", 1)
        checks.begin_acting(table, thrower)
        caught = self.catches(table, thrower, route, number)
        table.emit(Worked(self.who, table.setting("grapple_time")))
        if caught:
            fix(table, thrower, route, range(number, number + 1), knotted=self.knotted, hook=True)

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} throws a grappling hook at {cast.name(self.route)}, pitch {self.pitch}"


class CalledGrapple(Grapple, frozen=True, kw_only=True):
    """Throw a grappling hook at the pitch ahead. This game has no rule for it, so say whether it caught."""

    example: ClassVar[str] = "Bram Crag --caught"
    rivals: ClassVar[tuple[str, ...]] = ("caught", "missed")

    caught: Annotated[bool, Arg("It caught, and fixes a rope on the pitch.")] = False
    missed: Annotated[bool, Arg("It missed.")] = False

    def catches(self, table: AnyTable, thrower: AnyCharacter, route: Route, number: int) -> bool:
        table.show("gm", outcome="The hook catches" if self.caught else "The hook misses")
        return self.caught
