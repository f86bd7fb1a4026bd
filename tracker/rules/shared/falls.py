"""What holds a fall, and whom it takes with it. What the landing does is each game's own."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from heapq import merge
from itertools import takewhile
from operator import itemgetter
from typing import Annotated, ClassVar

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.judging import Action, AnyTable
from tracker.model.movements import FallHeld
from tracker.model.rigging import PitonPulled
from tracker.model.routes import HAIR, Aid, Route
from tracker.model.state import AnyCharacter, AnyState
from tracker.model.units import Feet
from tracker.model.wording import listed, quoted
from tracker.rules.shared.checks import hanging_from
from tracker.rules.shared.drops import Drop, drop_off
from tracker.rules.shared.fields import Cause, FallDamage, Mods, Who


def depends_on(state: AnyState, hanger: AnyCharacter, holder: AnyCharacter) -> bool:
    """Whether one hangs from the other, or from someone who does."""
    return any(each is hanger or depends_on(state, hanger, each) for each in hanging_from(state, holder))


class Arrest:
    """The things that may stop one fall, tried in order."""

    def __init__(self, table: AnyTable, faller: AnyCharacter, route: Route, drop: Drop, began: Feet) -> None:
        self.table, self.faller, self.route, self.drop, self.began = table, faller, route, drop, began
        self.last = drop.start  # where the fall is measured from: once a piton has pulled, that one
        self.pulled_off: list[AnyCharacter] = []

    def held(self, end: Feet, by: str, who: int | None, aid: Aid | None) -> FallHeld:
        return FallHeld(
            self.faller.id,
            self.route.id,
            end,
            True,
            start=self.drop.start,
            held_by=by,
            by=who,
            aid=aid.id if aid else None,
        )

    def is_above(self, spot: Feet) -> bool:
        rise = self.route.height(spot) - self.route.height(self.drop.start)
        return rise > HAIR or self.route.swing(spot, self.drop.start) < HAIR

    def pitons_passed(self) -> Iterator[tuple[Feet, Aid, Feet]]:
        """The nearest first. On a traverse they may be ahead of the climber, as well as behind."""
        drop, route = self.drop, self.route
        at = bisect_left(route.pitons, drop.start, key=itemgetter(0))
        behind = takewhile(lambda each: each[0] > drop.end or drop.chasm, reversed(route.pitons[:at]))
        level = route.height(drop.start) + HAIR
        ahead = takewhile(lambda each: route.height(each[0]) <= level, route.pitons[at:])
        nearest = merge(behind, ahead, key=lambda each: (route.swing(each[0], drop.start), each[0]))
        return (each for each in nearest if not self.is_above(each[0]) and (each[0] > drop.end or drop.chasm))

    def by_pitons(self) -> FallHeld | None:
        route = self.route
        for spot, aid, at in self.pitons_passed() if route.pitons else ():
            if not self.drop.reaches(self.last, spot):
                continue
            if (holds := self.table.ruleset.piton_holds(self.table, self.faller, aid, at, spot)) is None:
                break
            if holds:
                return self.held(spot, "piton", aid.by, aid)
            self.table.emit(PitonPulled(self.faller.id, route.id, aid.pitch, aid.id, at))
            self.last = spot
        return None

    def by_rope(self) -> FallHeld | None:
        rope = self.table.route(self.route.id).aid("rope", self.drop.number)
        if rope and self.table.ruleset.rope_holds(self.table, self.faller, rope):
            return self.held(self.began, "rope", rope.by, rope)
        return None

    def partners(self) -> Iterator[tuple[AnyCharacter, Feet, bool]]:
        """Those who could try, with where they are and whether they are braced. The braced come first."""
        state = self.table.state
        for each in sorted(
            map(self.table.character, self.faller.partners), key=lambda each: state.stance(each) == "climbing"
        ):
            spot = state.spot_on(self.route, each)
            if each.id in self.table.falling or depends_on(state, each, self.faller):
                continue
            if spot is None or each.helpless:
                why = each.helpless or f"not on {self.route.name}"
                self.table.show("reach", outcome=f"{each.name} is {why}, and can't hold the rope")
            else:
                yield each, spot, state.stance(each) != "climbing"

    def belay_point(self, partner: AnyCharacter, spot: Feet) -> tuple[Feet, Aid | None] | None:
        """Where that partner would hold the climber, and through which pitons."""
        table, start = self.table, self.drop.start
        if self.is_above(spot):
            return self.began, None
        low, high = sorted((spot, start))
        between = [
            (at, aid) for at, aid, _ in table.route(self.route.id).pitons if low < at <= high or at == start
        ]
        point, aid = min(between, key=lambda each: abs(each[0] - start), default=(spot, None))
        if self.drop.reaches(self.last, point):
            return point, aid
        where = "too far off" if self.route.pitch(self.drop.number).traverse else "too far below"
        if self.route.height(spot) <= self.drop.floor + HAIR:
            where = "no higher than the landing" if spot else "on the ground"
        why = f"{partner.name} is {where}, with no piton between them"
        if aid:
            why = f"The nearest piton, at {table.length(point)}, is too far off for {partner.name} to hold"
        table.show("reach", outcome=why)
        return None

    def swung(self, held: FallHeld, spot: Feet) -> FallHeld:
        """A fall never crosses a chasm: with their partner on the side ahead, they hang on its wall."""
        if self.is_above(spot) or held.aid:
            return held
        ahead = spot > self.drop.start if self.drop.start >= self.began else spot < self.drop.start
        if ahead and self.drop.chasm:
            chasm = self.table.route(self.drop.chasm)
            if self.table.state.spot_on(chasm, self.table.character(held.by or 0)) is not None:
                end = chasm.snapped(max(chasm.length - self.route.swing(spot, self.drop.start), 0))
                held = replace(held, route=chasm.id, start=chasm.length, end=end)
        return replace(held, swung=True)

    def by_partners(self) -> FallHeld | None:
        for partner, spot, braced in self.partners():
            if point := self.belay_point(partner, spot):
                if self.table.ruleset.partner_holds(self.table, partner, braced):
                    return self.swung(self.held(point[0], "partner", partner.id, point[1]), spot)
                self.pulled_off += [] if braced else [partner]
        return None


def name_those_passed(table: AnyTable, faller: AnyCharacter, drop: Drop, end: Feet) -> None:
    on_route = [
        each for each in table.state.characters.values() if each.route == faller.route and each is not faller
    ]
    passed = [
        each.name
        for each in on_route
        if end < each.along < drop.start and table.state.stance(each) != "standing"
    ]
    if passed and drop.route and not drop.route.pitch(drop.number).traverse:
        table.show("passing", outcome=f"The fall passes {listed(passed)}")


def fall(
    table: AnyTable,
    faller: AnyCharacter,
    drop: Drop,
    land: Callable[[Drop], None],
    began: Feet | None = None,
    roped: bool = True,
) -> None:
    """`began` is where the attempt did. `land` does the harm. Unless `roped`, no fixed rope holds it."""
    table.begin_fall(roped)
    held, followers = None, hanging_from(table.state, faller)
    if route := drop.wall:
        arrest = Arrest(table, faller, route, drop, drop.start if began is None else began)
        held = arrest.by_pitons() or (arrest.by_rope() if roped else None) or arrest.by_partners()
        followers = [*arrest.pulled_off, *followers]
        name_those_passed(table, faller, drop, held.end if held else drop.end)
    table.emit(held or drop.landing(faller.id))
    if not held:
        land(drop)
    falling = {faller.id, *[each.id for each in followers]} - table.falling
    table.falling |= falling
    for each in followers:
        come_off(table, each, "is pulled off")
    table.falling -= falling


def come_off(table: AnyTable, character: AnyCharacter, why: str) -> None:
    """As by `log fall`."""
    table.show("coming-off", outcome=f"{character.name} {why}")
    table.ruleset.actions["log fall"](**{"who": character.id}).judge(table)


class Fall(Action, frozen=True, kw_only=True, tag="fall.1"):
    """Someone is pushed or knocked off, or falls somewhere that is not a route."""

    verb: ClassVar[str] = "log fall"
    example: ClassVar[str] = 'Bram --distance 20ft --cause "a trapdoor"'

    who: Who
    distance: Annotated[
        Feet | None, Arg("How far, in place of the route's own distance.", parsers.distance, "LENGTH")
    ] = None
    cause: Cause = ""
    mods: Mods = ()
    damage: FallDamage = None

    def catches(self, table: AnyTable, faller: AnyCharacter, drop: Drop) -> bool:
        """Whether they save themselves, before anything else can."""
        return False

    def land(self, table: AnyTable, faller: AnyCharacter, drop: Drop) -> None:
        raise NotImplementedError(f"{type(self).__name__} has no land()")

    def judge(self, table: AnyTable) -> None:
        faller = table.character(self.who)
        if route := table.state.route_of(faller):
            drop = drop_off(table, route, faller.along)
        elif self.distance is None and self.damage is None:
            raise Refusal(
                f"{faller.name} is not on a route, so there is no height to fall from.",
                f"Say how far: tracker log fall {quoted(faller.name)} --distance 20ft",
            )
        else:
            drop = Drop(None, 0, 0.0, 0.0, 0.0)
        if not drop.distance and self.distance is None and self.damage is None:
            table.show("gm", outcome="There is no height to lose here; --distance would give one")
        drop = drop if self.distance is None else replace(drop, distance=self.distance)
        if not self.catches(table, faller, drop):
            fall(table, faller, drop, partial(self.land, table, faller))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} falls{': ' if self.cause else ''}{self.cause}"
