"""Changing place without climbing, and roping together."""

from itertools import combinations
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import Moved, Tied, Untied, Worked
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.references import Amount, CharacterId, RouteId
from tracker.model.units import MINUTE, Feet, parts_of
from tracker.model.wording import quoted
from tracker.rules.shared import checks
from tracker.rules.shared.climbing import fixed_rope
from tracker.rules.shared.fields import OnRoute, Several, Who

ENDS = {"top": "top", "foot": "foot", "bottom": "foot"}


def spot(text: str, scene: AnyScene) -> str | Feet:
    if text.lower() in ENDS:
        return ENDS[text.lower()]
    if text.isalpha():
        raise BadInput(f"'{text}' is not foot, top or a length.")
    return parsers.distance(text, scene)


class Move(Action, frozen=True, kw_only=True, tag="move.1"):
    """Put someone at a spot on a route, by your word: no test and no time."""

    verb: ClassVar[str] = "log move"
    example: ClassVar[str] = "Bram Crag --to 30ft"

    who: Who
    route: OnRoute = None
    to: Annotated[str | Feet, Arg("Where, measured along the route.", spot, "foot|top|LENGTH")]

    def declare(self, scene: AnyScene) -> Self:
        route = checks.route_meant(
            scene, scene.character(self.who), self.route, "move {who} {route} --to top"
        )
        return replace(self, route=route.id)

    def judge(self, table: AnyTable) -> None:
        mover, route = table.character(self.who), table.route(self.route)
        ends = {"foot": 0.0, "top": route.length}
        along = ends[self.to] if isinstance(self.to, str) else route.snapped(self.to)
        if along > route.length:
            raise Refusal(
                f"{route.name} is only {table.length(route.length)} long.",
                f"tracker log move {quoted(mover.name)} {quoted(route.name)} --to top",
            )
        table.emit(Moved(self.who, route.id, along))

    def headline(self, cast: Cast) -> str:
        where = f"the {self.to} of" if isinstance(self.to, str) else f"{cast.length(self.to)} on"
        return f"{cast.name(self.who)} moves to {where} {cast.name(self.route)}"


class Haul(Action, frozen=True, kw_only=True, tag="haul.1"):
    """Raise someone, conscious or not, up the pitch ahead. It needs a fixed rope and haulers at its top."""

    verb: ClassVar[str] = "log haul"
    example: ClassVar[str] = "Bram --by Ada"

    who: Who
    by: Annotated[
        tuple[CharacterId, ...], Arg("Who hauls; may be repeated.", parsers.characters, "WHO", many=True)
    ]
    route: RouteId | None = None
    pitch: Amount | None = None
    down: Annotated[bool, Arg("Lower them to the pitch's foot.")] = False

    def declare(self, scene: AnyScene) -> Self:
        if self.who in self.by:
            raise BadInput("Nobody can haul themselves.", "To climb the rope: tracker log climb WHO --rope")
        load = scene.character(self.who)
        route = checks.route_meant(
            scene, scene.character(self.by[0]), self.route, "move {who} {route} --to top"
        )
        start = checks.starting_point(scene, load, route, self.down)
        return replace(self, route=route.id, pitch=checks.pitch_ahead(load, route, start, self.down, "haul"))

    def judge(self, table: AnyTable) -> None:
        load, route = table.character(self.who), table.route(self.route)
        start = checks.starting_point(table, load, route, self.down)
        number = checks.pitch_ahead(load, route, start, self.down, "haul")
        checks.same_pitch(load, self.pitch, number)
        rope, top = fixed_rope(route, number), route.top(number)
        party = [checks.actor(table, hauler) for hauler in self.by]
        for hauler in party:
            checks.be_between(table, hauler, route, top, top, f"at the top of pitch {number} to haul")
        for hauler in party:
            checks.begin_acting(table, hauler)
        party.append(load)
        table.wait_for(load, rope)
        table.line_up(party)
        end = route.foot(number) if self.down else top
        seconds = parts_of(abs(end - start), table.setting("haul_per_minute")) * MINUTE
        for each in party:
            table.emit(Worked(each.id, seconds))
        table.emit(Moved(self.who, route.id, end))

    def headline(self, cast: Cast) -> str:
        how = "lowered down" if self.down else "hauled up"
        where = f"{cast.name(self.route)}, pitch {self.pitch}"
        return f"{cast.name(self.who)} is {how} {where}" + (f", by {cast.all(self.by)}" if self.by else "")


class Tie(Action, frozen=True, kw_only=True, tag="tie.1"):
    """Rope characters together. Every game records it; it holds falls where the game has that rule."""

    verb: ClassVar[str] = "log tie"
    example: ClassVar[str] = "Ada Bram"

    who: Several

    def declare(self, scene: AnyScene) -> Self:
        if len(self.who) < 2:
            raise BadInput("It takes two to tie in.", "Name them all: tracker log tie WHO WHO")
        return self

    def judge(self, table: AnyTable) -> None:
        for one, other in combinations(map(table.character, self.who), 2):
            table.emit(Tied(one.id, other.id))

    def headline(self, cast: Cast) -> str:
        return f"{cast.all(self.who)} rope together"


class Untie(Action, frozen=True, kw_only=True, tag="untie.1"):
    """Untie characters from all their partners."""

    verb: ClassVar[str] = "log untie"
    example: ClassVar[str] = "Bram"

    who: Several

    def judge(self, table: AnyTable) -> None:
        for each in map(table.character, self.who):
            table.emit(Untied(each.id))

    def headline(self, cast: Cast) -> str:
        return f"{cast.all(self.who)} {'untie' if len(self.who) > 1 else 'unties'}"
