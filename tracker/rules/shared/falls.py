"""Where a fall ends and how far it goes. What it does is each game's own."""

from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import FallHeld, Fell
from tracker.model.judging import Action, AnyTable
from tracker.model.references import Remark
from tracker.model.routes import HAIR, Aid, Route
from tracker.model.state import AnyCharacter
from tracker.model.units import Feet, tidy
from tracker.model.wording import quoted
from tracker.rules.shared.fields import FallDamage, Mods, Who

SHEER = 90


class Drop(Struct, frozen=True):
    """A fall as it will go if nothing stops it."""

    route: Route | None
    number: int  # the pitch that it is from
    start: Feet
    end: Feet
    distance: Feet

    @property
    def steepest(self) -> float:
        """The steepest pitch fallen along. Open air, and a chasm, are sheer."""
        route = self.route
        if route is None or route.pitch(self.number).drop is not None:
            return SHEER
        angles = [
            route.pitch(number).angle
            for number in route.numbers
            if route.foot(number) < self.start - HAIR and route.top(number) > self.end + HAIR
            if not route.pitch(number).traverse
        ]
        return max(angles, default=SHEER)

    @property
    def wall(self) -> Route | None:
        """The route, if the fall passes any of it: only then can something on it stop the fall."""
        route = self.route
        passes = route and self.distance and (self.start != self.end or route.pitch(self.number).drop)
        return route if passes else None

    def held(self, who: int, end: Feet, holder: Aid | AnyCharacter) -> FallHeld:
        route = self.route.id if self.route else 0
        if isinstance(holder, Aid):
            what = "rope" if holder.kind == "rope" else "piton"
            return FallHeld(
                who, route, end, True, start=self.start, held_by=what, by=holder.by, aid=holder.id
            )
        return FallHeld(who, route, end, True, start=self.start, held_by="partner", by=holder.id)

    def landing(self, who: int) -> Fell:
        return Fell(who, self.route.id if self.route else None, self.start, self.end, self.distance)


def drop_from(route: Route, number: int, along: Feet) -> Drop:
    if (chasm := route.pitch(number).drop) is not None:
        return Drop(route, number, along, 0.0, chasm)
    end = route.footing_under(number)
    return Drop(route, number, along, end, tidy(route.height(along) - route.height(end)))


def drop_off(route: Route, along: Feet) -> Drop:
    """For someone who isn't making an attempt: from the pitch last climbed into."""
    return drop_from(route, route.pitch_below(along) or 1, along)


class Fall(Action, frozen=True, kw_only=True, tag="fall.1"):
    """Someone is pushed or knocked off, or falls somewhere that is not a route."""

    verb: ClassVar[str] = "log fall"
    example: ClassVar[str] = 'Bram --distance 20ft --cause "a trapdoor"'

    who: Who
    distance: Annotated[
        Feet | None, Arg("How far, in place of the route's own distance.", parsers.distance, "LENGTH")
    ] = None
    cause: Annotated[Remark, Arg("What did it.", parsers.prose, "TEXT")] = ""
    mods: Mods = ()
    damage: FallDamage = None

    def fall(self, table: AnyTable, faller: AnyCharacter, drop: Drop) -> None:
        raise NotImplementedError

    def judge(self, table: AnyTable) -> None:
        faller = table.character(self.who)
        if route := table.state.route_of(faller):
            drop = drop_off(route, faller.along)
        elif self.distance is None and self.damage is None:
            raise Refusal(
                f"{faller.name} is not on a route, so there is no height to fall from.",
                f"Say how far: tracker log fall {quoted(faller.name)} --distance 20ft",
            )
        else:
            drop = Drop(None, 0, 0.0, 0.0, 0.0)
        if not drop.distance and self.distance is None and self.damage is None:
            table.show("gm", outcome="There is no height to lose here; --distance would give one")
        self.fall(table, faller, drop if self.distance is None else replace(drop, distance=self.distance))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} falls{': ' if self.cause else ''}{self.cause}"
