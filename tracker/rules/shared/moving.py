"""Changing place without climbing: by the GM's word, or on the end of a rope."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import Worked
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.movements import LeftHanging, Moved
from tracker.model.references import Amount, CharacterId, RouteId
from tracker.model.routes import Aid, Route
from tracker.model.state import AnyCharacter
from tracker.model.units import MINUTE, Feet, parts_of, show_weight
from tracker.model.wording import listed, quoted
from tracker.rules.shared import checks
from tracker.rules.shared.falls import depends_on
from tracker.rules.shared.fields import OnRoute, Who
from tracker.rules.shared.legs import climb_out, fixed_rope
from tracker.rules.shared.ropes import is_on_far_side
from tracker.rules.shared.ties import within_reach

ENDS = {"top": "top", "foot": "foot", "bottom": "foot", "near": "foot", "far": "top"}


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
    careful: ClassVar[bool] = True

    who: Who
    route: OnRoute = None
    to: Annotated[str | Feet, Arg("Where, measured along the route.", spot, "foot|top|LENGTH")]

    def passes_over(self, scene: AnyScene, who: int, group: Sequence[int]) -> str:
        mover = scene.character(who)
        if (route := scene.state.route_of(mover)) and self.route in (None, route.id):
            return f"{mover.name} is there already." if self.spot(route) == mover.along else ""
        return ""

    def spot(self, route: Route) -> Feet:
        return (
            {"foot": 0.0, "top": route.length}[self.to]
            if isinstance(self.to, str)
            else route.snapped(self.to)
        )

    @property
    def spares(self) -> bool:
        return True

    def declare(self, scene: AnyScene) -> Self:
        route = checks.route_meant(
            scene, scene.character(self.who), self.route, "move {who} {route} --to top"
        )
        return replace(self, route=route.id)

    def judge(self, table: AnyTable) -> None:
        mover, route = checks.in_play(table, self.who), table.route(self.route)
        if (along := self.spot(route)) > route.length:
            raise Refusal(
                f"{route.name} is only {table.length(route.length)} long.",
                f"tracker log move {quoted(mover.name)} {quoted(route.name)} --to top",
            )
        table.emit(Moved(self.who, route.id, along))

    def headline(self, cast: Cast) -> str:
        where = (
            f"the {cast.end(self.route, self.to == 'top')} of"
            if isinstance(self.to, str)
            else f"{cast.length(self.to)} on"
        )
        return f"{cast.name(self.who)} moves to {where} {cast.name(self.route)}"


class Haul(Action, frozen=True, kw_only=True, tag="haul.1"):
    """Raise someone, conscious or not, up the pitch ahead: by a fixed rope, or by a tie to a hauler above."""

    verb: ClassVar[str] = "log haul"
    example: ClassVar[str] = "Bram --by Ada"
    careful: ClassVar[bool] = True

    who: Who
    by: Annotated[
        tuple[CharacterId, ...], Arg("Who hauls; may be repeated.", parsers.characters, "WHO", many=True)
    ]
    route: Annotated[
        RouteId | None, Arg("The route, if not the haulers'.", parsers.route, "ROUTE", positional=True)
    ] = None
    pitch: Amount | None = None
    down: Annotated[bool, Arg("Lower them to the pitch's foot. A partner can do that from below.")] = False

    def declare(self, scene: AnyScene) -> Self:
        if self.who in self.by:
            raise BadInput("Nobody can haul themselves.", "To climb the rope: tracker log climb WHO --rope")
        load, hauler = scene.character(self.who), scene.character(self.by[0])
        named = self.route or (
            load.route if (own := scene.state.route_of(load)) and (own.under or not hauler.route) else None
        )
        route = checks.route_meant(scene, hauler, named, "move {who} {route} --to top")
        start = checks.starting_point(scene, load, route, self.down)
        return replace(self, route=route.id, pitch=checks.pitch_ahead(load, route, start, self.down, "haul"))

    def passes_over(self, scene: AnyScene, who: int, group: Sequence[int]) -> str:
        """A group hauls with those who are furthest up."""
        hauler = scene.character(who)
        if who == self.who or hauler.helpless:
            return f"{hauler.name} is {hauler.helpless or 'the one hauled'}."
        able = [each for each in map(scene.character, group) if each.id != self.who and not each.helpless]
        routes = self.route, scene.character(self.who).route
        best = max(able, key=lambda each: (each.route is not None and each.route in routes, each.along))
        beside = (hauler.route, hauler.along) == (best.route, best.along)
        return "" if beside or who not in self.by else f"{hauler.name} is not at the rope."

    def by_tie(
        self, table: AnyTable, load: AnyCharacter, haulers: list[AnyCharacter], route: Route, start: Feet
    ) -> AnyCharacter | None:
        """A partner among the haulers, if they can all get at the rope: from above, or to lower a hanger."""
        spots = [table.state.spot_on(route, each) for each in haulers]
        hangs = table.state.stance(load) == "hanging"
        placed = all(
            spot is not None and (spot > start or (self.down and (hangs or spot == start))) for spot in spots
        )
        partners = [
            each for each in haulers if each.id in load.partners and not depends_on(table.state, each, load)
        ]
        return partners[0] if placed and partners else None

    def by_fixed_rope(self, table: AnyTable, haulers: list[AnyCharacter], route: Route, number: int) -> Aid:
        rope, anchor = fixed_rope(route, number), route.top(route.rope(number)[-1].pitch)
        for hauler in haulers:
            checks.be_between(
                table, hauler, route, route.top(number), anchor, f"at the top of pitch {number} to haul"
            )
        return rope

    def check_weight(self, table: AnyTable, load: AnyCharacter, haulers: list[AnyCharacter]) -> None:
        weight, strength = (
            table.ruleset.sheet(load.sheet)["weight"],
            sum(map(table.ruleset.strength, haulers)),
        )
        most = strength * table.setting("haul_per_strength") * (2 if self.down else 1)
        if weight > most:
            names, how = listed([each.name for each in haulers]), "lower" if self.down else "raise"
            units = table.state.units
            raise Refusal(
                f"{load.name} weighs {show_weight(weight, units)}, and {names} can {how} {show_weight(most, units)}.",
                "Add another hauler with --by, or lighten the load:"
                f" tracker character set {quoted(load.name)} weight={show_weight(most, units).replace(' ', '')}",
            )

    def judge(self, table: AnyTable) -> None:
        load, route = checks.in_play(table, self.who), table.route(self.route)
        start = checks.starting_point(table, load, route, self.down)
        number = checks.pitch_ahead(load, route, start, self.down, "haul")
        checks.same_pitch(load, self.pitch, number)
        checks.refuse_if_holding(table, load)
        haulers, end = (
            [checks.actor(table, id) for id in self.by],
            route.foot(number) if self.down else route.top(number),
        )
        partner = self.by_tie(table, load, haulers, route, start)
        rope = None if partner else self.by_fixed_rope(table, haulers, route, number)
        if not self.down:
            end = min([end, *[table.state.spot_on(route, each) or 0 for each in haulers]])
        end = within_reach(table, load, route, start, end)
        self.check_weight(table, load, haulers)
        for hauler in haulers:
            checks.begin_acting(table, hauler)
        if rope:
            table.wait_for(load, rope)
        table.line_up([*haulers, load])
        seconds = parts_of(abs(end - start), table.setting("haul_per_minute")) * MINUTE
        for each in *haulers, load:
            table.emit(Worked(each.id, seconds))
        if route.under and end == route.length:
            climb_out(table, load, route, is_on_far_side(table, haulers[0], route))
        elif route.is_footing(end):
            table.emit(Moved(self.who, route.id, end))
        else:
            by = rope.by if rope else partner.id if partner else None
            table.emit(
                LeftHanging(
                    self.who,
                    route.id,
                    end,
                    True,
                    held_by="rope" if rope else "partner",
                    by=by,
                    aid=rope.id if rope else None,
                )
            )

    def headline(self, cast: Cast) -> str:
        how = (
            "lowered down" if self.down else "hauled across" if self.route in cast.crossings else "hauled up"
        )
        where = f"{cast.name(self.route)}, pitch {self.pitch}"
        return f"{cast.name(self.who)} is {how} {where}" + (f", by {cast.all(self.by)}" if self.by else "")
