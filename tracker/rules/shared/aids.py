"""Pitons, ropes and grappling hooks. They belong to a pitch, and stay until they are removed."""

from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import AidRemoved, Moved, PitonsSet, RopeFixed, Worked
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.references import Amount
from tracker.model.routes import Aid, AidKind, Route
from tracker.model.state import AnyCharacter
from tracker.model.units import parts_of, tidy
from tracker.model.wording import quoted
from tracker.rules.shared import checks
from tracker.rules.shared.fields import Knotted, OnPitch, OnRoute, Who, pitch_number

MOST_PITONS = 10_000


def pitch_span(text: str, scene: AnyScene) -> tuple[int, int]:
    first, dash, last = text.replace("–", "-").partition("-")
    ends = pitch_number(first, scene), pitch_number(last if dash else first, scene)
    return min(ends), max(ends)


def where_working(scene: AnyScene, who: int, named: int | None) -> tuple[int, int]:
    """The route that someone is on, and the pitch that they last climbed into."""
    worker = scene.character(who)
    route = checks.route_meant(scene, worker, named, "move {who} {route} --to top")
    return route.id, route.pitch_below(worker.along) or 1


class Pitons(Action, frozen=True, kw_only=True, tag="pitons.1"):
    """Set pitons along a pitch, from at or above its top. They help everyone who climbs it later."""

    verb: ClassVar[str] = "log pitons"
    example: ClassVar[str] = "Ada"

    who: Who
    route: OnRoute = None
    pitch: OnPitch = None

    def place(self, table: AnyTable, setter: AnyCharacter, pitons: Aid, earlier: Aid | None) -> Aid:
        """The pitons as they end up, in a game where it matters how well they are set."""
        return pitons

    def declare(self, scene: AnyScene) -> Self:
        route, pitch = where_working(scene, self.who, self.route)
        return replace(self, route=route, pitch=self.pitch or pitch)

    def judge(self, table: AnyTable) -> None:
        setter, route = checks.actor(table, self.who), table.route(self.route)
        number = checks.existing_pitch(route, self.pitch)
        pitch = route.pitch(number)
        if pitch.is_rope or pitch.surface == "ladder":
            raise Refusal(
                f"Pitch {number} of {route.name} is a {pitch.surface}, which takes no pitons.",
                f"tracker route show {quoted(route.name)}",
            )
        why = f"at or above the top of pitch {number} to set pitons"
        checks.be_between(table, setter, route, route.top(number), route.length, why)
        spacing = table.setting("piton_spacing")
        if (count := parts_of(pitch.length, spacing)) > MOST_PITONS:
            raise Refusal(f"That is over {MOST_PITONS:,} pitons.", "tracker rules set piton_spacing=10ft")
        places = tuple(tidy(min(spacing * nth, pitch.length)) for nth in range(1, count + 1))
        checks.begin_acting(table, setter)
        fresh = Aid(table.new_id(), "pitons", number, self.who, pitons=places)
        pitons = self.place(table, setter, fresh, route.aid("pitons", number))
        stretches = parts_of(pitch.length, table.setting("piton_stretch"))
        table.emit(Worked(self.who, stretches * table.setting("piton_time")))
        table.emit(PitonsSet(self.who, route.id, pitons))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} sets pitons on {cast.name(self.route)}, pitch {self.pitch}"


class Rope(Action, frozen=True, kw_only=True, tag="rope.1"):
    """Fix a rope from the top of a pitch, in place of any rope there."""

    verb: ClassVar[str] = "log rope"
    example: ClassVar[str] = "Ada --knotted"

    who: Who
    route: OnRoute = None
    pitches: Annotated[
        tuple[int, int] | None,
        Arg("The pitch or pitches, if not the one last climbed into.", pitch_span, "N|N-M", option="pitch"),
    ] = None
    knotted: Knotted = False

    def declare(self, scene: AnyScene) -> Self:
        route, pitch = where_working(scene, self.who, self.route)
        return replace(self, route=route, pitches=self.pitches or (pitch, pitch))

    def judge(self, table: AnyTable) -> None:
        setter, route = checks.actor(table, self.who), table.route(self.route)
        lowest, highest = self.pitches or (1, 1)
        top = route.top(checks.existing_pitch(route, highest))
        checks.be_between(table, setter, route, top, top, f"at the top of pitch {highest} to fix a rope")
        checks.begin_acting(table, setter)
        table.emit(Worked(self.who, table.setting("rope_time")))
        for number in range(lowest, highest + 1):
            rope = Aid(table.new_id(), "rope", number, self.who, knotted=self.knotted)
            table.emit(RopeFixed(self.who, route.id, rope))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} fixes a rope on {cast.name(self.route)}"


class Remove(Action, frozen=True, kw_only=True, tag="remove.1"):
    """Take the pitons or the rope off a pitch, from on it or from either end."""

    verb: ClassVar[str] = "log remove"
    example: ClassVar[str] = "Ada rope"

    who: Who
    what: Annotated[AidKind, Arg("Which.", parsers.choice("pitons", "rope"), "pitons|rope", positional=True)]
    route: OnRoute = None
    pitch: OnPitch = None

    def declare(self, scene: AnyScene) -> Self:
        route, pitch = where_working(scene, self.who, self.route)
        return replace(self, route=route, pitch=self.pitch or pitch)

    def judge(self, table: AnyTable) -> None:
        worker, route = checks.actor(table, self.who), table.route(self.route)
        number = checks.existing_pitch(route, self.pitch)
        if (aid := route.aid(self.what, number)) is None:
            raise Refusal(
                f"Pitch {number} of {route.name} has no {self.what}.",
                f"tracker route show {quoted(route.name)}",
            )
        why = f"on pitch {number} or at an end of it"
        checks.be_between(table, worker, route, route.foot(number), route.top(number), why)
        checks.begin_acting(table, worker)
        table.emit(AidRemoved(self.who, route.id, number, self.what, aid.id))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} takes the {self.what} off {cast.name(self.route)}"


class Grapple(Action, frozen=True, kw_only=True, tag="grapple.1"):
    """Throw a grappling hook at the pitch ahead, from its foot. A catch fixes a rope on it."""

    verb: ClassVar[str] = "log grapple"

    who: Who
    route: OnRoute = None
    pitch: Amount | None = None
    knotted: Knotted = False

    def catches(self, table: AnyTable, thrower: AnyCharacter, route: Route, number: int) -> bool:
        raise NotImplementedError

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
            table.emit(Moved(self.who, route.id, start))
        foot = route.foot(number)
        checks.be_between(table, thrower, route, foot, foot, f"at the foot of pitch {number} to throw")
        checks.begin_acting(table, thrower)
        caught = self.catches(table, thrower, route, number)
        table.emit(Worked(self.who, table.setting("grapple_time")))
        if caught:
            rope = Aid(table.new_id(), "rope", number, self.who, knotted=self.knotted, hook=True)
            table.emit(RopeFixed(self.who, route.id, rope))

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
