"""The events that change where someone is."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from tracker.model.cast import Cast
from tracker.model.events import Event, Personal
from tracker.model.references import AidId, Amount, CharacterId, RouteId, Spot
from tracker.model.state import AnyState, Hold
from tracker.model.units import Feet, Seconds

ON_THE_ROPE = Hold("rope")


class Moved(Personal, frozen=True, tag="moved.1"):
    """Put somewhere without climbing. Someone who is still `hanging` hangs from what they did."""

    route: RouteId
    end: Spot
    hanging: bool = False

    visible: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        if (character := state.characters.get(self.who)) and self.route in state.routes:
            hold = self.hold(character.hold)
            state.place(character, self.route, self.end)
            character.hanging, character.hold = self.hanging, hold if self.hanging else None

    def hold(self, earlier: Hold | None) -> Hold | None:
        return earlier

    def tell(self, cast: Cast) -> str:
        return f"now at {cast.length(self.end)}"


class CameTo(Moved, frozen=True, tag="came-to.1"):
    """To an end of a route or a crossing: on a partner's rope, or out of a chasm."""

    far: bool = False

    def tell(self, cast: Cast) -> str:
        return f"now at the {cast.end(self.route, self.far)} of {cast.name(self.route)}"


class Held(Moved, frozen=True, kw_only=True):
    held_by: str  # piton, rope, partner or catch; empty where the players aren't to know
    by: CharacterId | None = None  # the partner, or whoever left the aid
    aid: AidId | None = None  # with a partner, the pitons that their rope runs through

    def hold(self, earlier: Hold | None) -> Hold:
        if self.held_by == "partner":
            return Hold("partner", self.by, self.aid is not None)
        return Hold(self.held_by, piton=self.held_by == "piton")

    def as_known(self, known: AnyState) -> Event:
        secretly_tied = self.held_by == "partner" and self.by not in known.characters[self.who].partners
        return self.unexplained(()) if secretly_tied else self

    def unexplained(self, supposed: Sequence[Event]) -> Event:
        """By what they would have expected, if that would have left the climber in the same spot."""
        alike = [
            each
            for each in supposed
            if isinstance(each, type(self)) and (each.who, each.end) == (self.who, self.end)
        ]
        return alike[0] if alike else replace(self, held_by="", by=None, aid=None)


class LeftHanging(Held, frozen=True, tag="left-hanging.1"):
    """Hauled to where there is nowhere to stand."""

    def tell(self, cast: Cast) -> str:
        return f"now hanging at {cast.length(self.end)}"


class FallHeld(Held, frozen=True, kw_only=True, tag="fall-held.1"):
    """A fall began, and was stopped at `end`."""

    start: Spot
    swung: bool = False  # to a partner below, or along a traverse

    alarming: ClassVar[bool] = True

    def tell(self, cast: Cast) -> str:
        how = {
            "partner": f"is held by {cast.name(self.by)}{', through a piton' if self.aid else ''}",
            "catch": "catches the wall",
            "": "is stopped",
        }.get(self.held_by, f"is held by {cast.whose(self.by)} {self.held_by}")
        if self.start == self.end:
            return f"slips, and {how}"
        if self.held_by == "rope" or (self.held_by == "partner" and not (self.aid or self.swung)):
            then = "helped back" if self.end > self.start else "let down"
            return f"slips at {cast.length(self.start)}, {how}, and is {then} to {cast.length(self.end)}"
        return (
            f"falls from {cast.length(self.start)}, and {how}{',' * (',' in how)} at {cast.length(self.end)}"
        )


class Attempted(Personal, frozen=True, tag="attempted.1"):
    route: RouteId
    pitch: Amount
    start: Spot
    end: Spot
    of: Spot  # the route's length
    seconds: Seconds
    cost: str = ""
    rope: bool = False  # on the fixed rope itself

    vital: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        if character := state.characters.get(self.who):
            character.clock += self.seconds
            character.rested = character.shock = 0
            state.place(character, self.route, self.end)
            if self.rope:
                character.hold = ON_THE_ROPE

    def without_numbers(self) -> Event:
        return replace(self, cost="")

    def tell(self, cast: Cast) -> str:
        moved = self.end != self.start
        where = cast.span(self.start, self.end) if moved else f"no headway, at {cast.length(self.end)}"
        return f"{where} of {cast.length(self.of)}{', ' if self.cost else ''}{self.cost}"


class Fell(Personal, frozen=True, tag="fell.1"):
    route: RouteId | None
    start: Spot
    end: Spot
    distance: Feet  # in height
    into: RouteId | None = None  # a chasm, at whose foot it ends
    slope: bool = False  # it ends on gentle ground, and not on a ledge

    visible: ClassVar[bool] = True
    alarming: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        if character := state.characters.get(self.who):
            character.rested = 0
            state.place(character, self.into or self.route, self.end)

    def tell(self, cast: Cast) -> str:
        if not self.distance:
            return "falls, but no distance"
        landing = (
            f" to the {'slope' if self.slope else 'ledge'} at {cast.length(self.end)}"
            if self.end
            else " to the foot"
        )
        landing = " into the chasm" if self.into else landing if self.end != self.start else ""
        return f"falls {cast.length(self.distance)}{landing}"


class NearlyFell(Personal, frozen=True, tag="nearly-fell.1"):
    visible: ClassVar[bool] = True

    def tell(self, cast: Cast) -> str:
        return "nearly falls"


EVENTS = (Moved, CameTo, LeftHanging, FallHeld, Attempted, Fell, NearlyFell)
