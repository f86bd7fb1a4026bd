"""What a climb is in every game: which pitch, how far, and when to stop."""

import math
from typing import Annotated, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import Attempted
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.references import Amount
from tracker.model.routes import POOR, SLICK, Aid, AidKind, Pitch, Route
from tracker.model.state import AnyCharacter
from tracker.model.units import MINUTE, Feet, Seconds, parts_of, tidy
from tracker.model.wording import quoted
from tracker.model.working import Term
from tracker.rules.shared.checks import (
    actor,
    begin_acting,
    pitch_ahead,
    route_meant,
    same_pitch,
    starting_point,
)
from tracker.rules.shared.fields import FallDamage, Mods, OnRoute, Who

MOST_ATTEMPTS = 200


class Leg(Struct, frozen=True):
    """The ground of one attempt: from where the climber is to the end of the pitch ahead."""

    route: Route
    number: int
    pitch: Pitch  # as it is climbed: a rope, for someone on the fixed rope
    start: Feet
    limit: Feet
    on_fixed_rope: bool

    @property
    def down(self) -> bool:
        return self.limit < self.start

    @property
    def left(self) -> Feet:
        return tidy(abs(self.limit - self.start))

    def after(self, distance: Feet) -> Feet:
        """Headway stops at the pitch's end."""
        if distance >= self.left:
            return self.limit
        return self.route.snapped(self.start + (-distance if self.down else distance))

    @property
    def aids(self) -> list[Aid]:
        return [aid for aid in self.route.aids if aid.pitch == self.number]

    def aid(self, kind: AidKind) -> Aid | None:
        return self.route.aid(kind, self.number)


def fixed_rope(route: Route, number: int) -> Aid:
    if rope := route.aid("rope", number):
        return rope
    raise Refusal(
        f"Pitch {number} of {route.name} has no fixed rope.",
        f"Someone at its top can fix one: tracker log rope WHO --pitch {number}",
    )


def as_rope(pitch: Pitch, rope: Aid) -> Pitch:
    surface = "knotted-rope" if rope.knotted else "rope"
    return Pitch(pitch.length, surface=surface, condition=pitch.condition, drop=pitch.drop, mod=pitch.mod)


def advance(table: AnyTable, who: int, leg: Leg, distance: Feet, seconds: Seconds, cost: str = "") -> None:
    route = leg.route
    table.emit(
        Attempted(who, route.id, leg.number, leg.start, leg.after(distance), route.length, seconds, cost)
    )


def use(table: AnyTable, climber: AnyCharacter, aid: Aid, bonus: int) -> Term:
    """Wait until the aid is finished, and credit whoever left it."""
    table.wait_for(climber, aid)
    return credit(table, aid, bonus)


def credit(table: AnyTable, aid: Aid, bonus: int) -> Term:
    return Term(bonus, f"for {table.character(aid.by).name}'s {aid.kind}", (aid.id[0],))


def footing(table: AnyTable, pitch: Pitch) -> list[Term]:
    """The pitch's condition, in a game that has one setting for poor ground and one for slick."""
    if pitch.condition not in POOR + SLICK:
        return []
    return [
        Term(
            table.setting("poor_condition" if pitch.condition in POOR else "slick_condition"), pitch.condition
        )
    ]


def needs_aid(climber: AnyCharacter, leg: Leg, why: str) -> Refusal:
    route = quoted(leg.route.name)
    return Refusal(
        f"{climber.name} can't try pitch {leg.number} of {leg.route.name}: {why}.",
        f"It needs a rope, fixed from above or thrown: tracker log grapple {quoted(climber.name)} {route}",
    )


class Climb(Action, frozen=True, kw_only=True, tag="climb.1"):
    """Make one attempt on the pitch ahead. Pitons and ropes in place count without being asked for."""

    verb: ClassVar[str] = "log climb"

    who: Who
    route: OnRoute = None
    pitch: Amount | None = None
    down: Annotated[bool, Arg("Climb down.")] = False
    rope: Annotated[bool, Arg("Climb the pitch's fixed rope, not its face.")] = False
    until_done: Annotated[bool, Arg("Keep trying until the end of the route, or a fall.")] = False
    mods: Mods = ()
    damage: FallDamage = None

    def check_climber(self, table: AnyTable, climber: AnyCharacter) -> None:
        """Refuse someone who can't climb even a ladder. Emits nothing."""

    def check(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> None:
        """Refuse a test that the game doesn't allow. Emits nothing."""

    def is_hopeless(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> bool:
        """Whether even the best roll would gain nothing."""
        return False

    def is_same_anywhere(self, climber: AnyCharacter, leg: Leg) -> bool:
        """Whether the chances, stride and cost are alike all along the pitch. It speeds up the odds."""
        return False

    def fatigue_limit(self, table: AnyTable, climber: AnyCharacter) -> float:
        """More fatigue than this changes nothing on the route. It too speeds up the odds."""
        return math.inf

    def attempt(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> bool:
        """Resolve one attempt, and say whether it ended in a fall."""
        raise NotImplementedError

    def modifiers(self, leg: Leg) -> list[Term]:
        return [Term(leg.pitch.mod, "for this pitch"), *self.mods]

    def declare(self, scene: AnyScene) -> Self:
        climber = scene.character(self.who)
        route = route_meant(scene, climber, self.route, "climb {who} {route}")
        start = starting_point(scene, climber, route, self.down)
        return replace(self, route=route.id, pitch=pitch_ahead(climber, route, start, self.down, "climb"))

    def judge(self, table: AnyTable) -> None:
        climber, leg = self.allowed_leg(table, self.pitch)
        for attempts in range(1, MOST_ATTEMPTS + 1):
            if self.step(table, climber, leg) or not self.until_done:
                return
            if leg.route.pitch_ahead(climber.along, self.down) is None:
                return
            try:
                leg = self.next_leg(table, attempts)
            except Refusal as stop:
                table.show("until-done", outcome=f"Stops. {stop}")
                return

    def allowed_leg(self, table: AnyTable, declared: int | None = None) -> tuple[AnyCharacter, Leg]:
        climber, route = actor(table, self.who), table.route(self.route)
        start = starting_point(table, climber, route, self.down)
        number = pitch_ahead(climber, route, start, self.down, "climb")
        same_pitch(climber, declared or number, number)
        pitch = as_rope(route.pitch(number), fixed_rope(route, number)) if self.rope else route.pitch(number)
        leg = Leg(
            route, number, pitch, start, route.foot(number) if self.down else route.top(number), self.rope
        )
        self.check_climber(table, climber)
        if not is_free(table, pitch):
            self.check(table, climber, leg)
        return climber, leg

    def next_leg(self, table: AnyTable, attempts: int) -> Leg:
        if attempts == MOST_ATTEMPTS:
            raise Refusal(f"That was {MOST_ATTEMPTS} attempts.")
        climber, leg = self.allowed_leg(table)
        if not is_free(table, leg.pitch) and self.is_hopeless(table, climber, leg):
            raise Refusal(f"No roll would gain anything on pitch {leg.number}.")
        return leg

    def step(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> bool:
        begin_acting(table, climber)
        if leg.on_fixed_rope:
            table.wait_for(climber, fixed_rope(leg.route, leg.number))
        if not is_free(table, leg.pitch):
            return self.attempt(table, climber, leg)
        ground = "A ladder" if leg.pitch.surface == "ladder" else f"Ground at {leg.pitch.angle:g}°"
        table.show("no-test", outcome=f"{ground} needs no test")
        advance(table, self.who, leg, leg.left, parts_of(leg.left, table.setting("walk_per_minute")) * MINUTE)
        return False

    def headline(self, cast: Cast) -> str:
        how = f"climbs {'down ' if self.down else ''}{'the rope on ' if self.rope else ''}"
        where = f"until done, from pitch {self.pitch}" if self.until_done else f"pitch {self.pitch}"
        return f"{cast.name(self.who)} {how}{cast.name(self.route)}, {where}"


def is_free(table: AnyTable, pitch: Pitch) -> bool:
    if pitch.surface == "ladder":
        return True
    return not pitch.is_rope and pitch.angle < 90 and bool(pitch.angle < table.setting("walk_angle"))
