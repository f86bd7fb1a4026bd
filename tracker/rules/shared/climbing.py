"""What a climb is in every game: which pitch, how far, and when to stop."""

import math
import typing
from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Self

from msgspec import defstruct
from msgspec.structs import replace

from tracker.errors import BadInput, Refusal
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import FatigueChanged
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.references import Amount
from tracker.model.routes import Aid, Route
from tracker.model.state import AnyCharacter
from tracker.model.units import MINUTE, Feet, parts_of
from tracker.model.wording import counted, quoted
from tracker.model.working import Term
from tracker.rules.shared import gear
from tracker.rules.shared.checks import (
    actor,
    begin_acting,
    pitch_ahead,
    refuse_helpless,
    refuse_if_holding,
    route_meant,
    same_pitch,
    starting_point,
)
from tracker.rules.shared.drops import Drop, drop_from
from tracker.rules.shared.falls import fall
from tracker.rules.shared.fields import FallDamage, Mods, OnRoute, Who
from tracker.rules.shared.goals import goal, next_footing
from tracker.rules.shared.legs import Leg, Progress, advance, as_rope, climb_out, fixed_rope, is_free
from tracker.rules.shared.pitons import empty_spots, takes_pitons
from tracker.rules.shared.ropes import is_on_far_side
from tracker.rules.shared.ties import bring_along, within_reach
from tracker.rules.shared.weather import hindrances, weathered

MOST_ATTEMPTS = 200


class Climb(Action, frozen=True, kw_only=True, tag="climb.1"):
    """Make one attempt on the pitch ahead. Pitons and ropes in place count without being asked for."""

    verb: ClassVar[str] = "log climb"
    example: ClassVar[str] = "Bram Crag"

    who: Who
    route: OnRoute = None
    pitch: Amount | None = None
    down: Annotated[bool, Arg("Climb down.")] = False
    rope: Annotated[bool, Arg("Climb the pitch's fixed rope, not its face.")] = False
    lead: Annotated[bool, Arg("Set pitons on the way up. With a partner below, they hold a fall.")] = False
    far: Annotated[bool, Arg("Out of a chasm: come up on the far side.")] = False
    until_done: Annotated[bool, Arg("Keep trying until the end of the route, or a fall.")] = False
    until: Annotated[
        str | Feet | None, Arg("Keep trying as far as that, or a fall.", goal, "ledge|top|foot|LENGTH")
    ] = None
    mods: Mods = ()
    damage: FallDamage = None

    def check_climber(self, table: AnyTable, climber: AnyCharacter) -> None:
        """Refuse someone who can't climb even a ladder. Emits nothing."""

    def check(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> None:
        """Refuse a test that the game doesn't allow. Emits nothing."""

    def leans_on_pitons(self, climber: AnyCharacter, leg: Leg) -> bool:
        """Whether those ahead help this attempt, which then ends where they do."""
        return True

    def lead_bonus(self, table: AnyTable, climber: AnyCharacter) -> int:
        """What the first pitons on a pitch are worth, in a game where it matters how well they are set."""
        return 0

    def is_hopeless(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> bool:
        """Whether even the best roll would gain nothing."""
        return False

    def is_same_anywhere(self, climber: AnyCharacter, leg: Leg) -> bool:
        """Whether the chances, stride and cost are alike all along the pitch. It speeds up the odds.

        A fall must then come no more than halfway to the pitch's end.
        """
        return False

    def parts(
        self, table: AnyTable, climber: AnyCharacter, leg: Leg
    ) -> tuple[Callable[[], Progress], Callable[[], FatigueChanged]] | None:
        """Where it rolls for its headway and for its tiring apart: those two parts, which emit nothing."""
        return None

    def fatigue_limit(self, table: AnyTable, climber: AnyCharacter) -> float:
        """More fatigue than this changes nothing on the route. It too speeds up the odds."""
        return math.inf

    def attempt(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> bool:
        """Resolve one attempt, and say whether it ended in a fall."""
        raise NotImplementedError(f"{type(self).__name__} has no attempt()")

    def modifiers(self, leg: Leg) -> list[Term]:
        return [Term(leg.pitch.mod, "for this pitch"), *leg.hindrances, *self.mods]

    def come_off(
        self,
        table: AnyTable,
        climber: AnyCharacter,
        leg: Leg,
        land: Callable[[Drop], None],
        roped: bool = True,
    ) -> None:
        """From where the attempt has got to."""
        fall(
            table,
            climber,
            drop_from(table, table.route(leg.route.id), leg.number, climber.along),
            land,
            leg.start,
            roped,
        )

    def declare(self, scene: AnyScene) -> Self:
        if self.lead and (self.down or self.rope):
            raise BadInput(
                "--lead is for going up or across a face.", "Leave out --lead, or --down and --rope."
            )
        climber = scene.character(self.who)
        route = route_meant(scene, climber, self.route, "climb {who} {route}")
        down = self.down or self.until == "foot"
        start = starting_point(scene, climber, route, down)
        if self.until is not None and not isinstance(self.until, str):
            if (spot := route.snapped(self.until)) == start or spot > route.length:
                cause = f"{climber.name} is already at" if spot == start else f"{route.name} doesn't reach"
                raise Refusal(f"{cause} {scene.length(spot)}.", f"tracker route show {quoted(route.name)}")
            down = spot < start
        if (down and self.until == "top") or (down and self.lead):
            raise BadInput(
                "That would be going both up and down.",
                f"Leave out {'--lead' if self.lead else '--down'}, or give another --until.",
            )
        return replace(
            self, route=route.id, down=down, pitch=pitch_ahead(climber, route, start, down, "climb")
        )

    @property
    def repeats(self) -> bool:
        return self.until_done or self.until is not None

    def goal(self, route: Route, start: Feet) -> Feet:
        if self.until == "ledge":
            return next_footing(route, start, self.down)
        if self.until is None or isinstance(self.until, str):
            return 0.0 if self.down else route.length
        return route.snapped(self.until)

    def passes_over(self, scene: AnyScene, who: int, group: Sequence[int]) -> str:
        """The ledge that a group makes for is the next one for whoever is furthest behind."""
        climber = scene.character(who)
        route = scene.route(self.route) if self.route else scene.state.route_of(climber)
        if self.until is None or route is None or climber.route != route.id:
            return ""
        spots = [
            scene.state.spot_on(route, each)
            for each in map(scene.character, group)
            if not each.helpless and (self.route or each.route == route.id)
        ]
        behind = (max if self.down else min)(
            [route.length * self.down if spot is None else spot for spot in spots], default=climber.along
        )
        if self.until == "foot" or (not isinstance(self.until, str) and self.until < behind):
            return ""
        target = self.goal(route, behind)
        there = climber.along <= target if self.down else climber.along >= target
        return f"{climber.name} is there already." if there else ""

    def judge(self, table: AnyTable) -> None:
        climber, leg = self.allowed_leg(table, self.pitch)
        goal, stalled = self.goal(leg.route, leg.start), 0
        for attempts in range(1, MOST_ATTEMPTS + 1):
            if self.step(table, climber, leg) or not self.repeats:
                return
            if climber.route != leg.route.id or (
                climber.along <= goal if self.down else climber.along >= goal
            ):
                return
            stalled = stalled + 1 if climber.along == leg.start else 0
            try:
                leg = self.next_leg(table, attempts, stalled)
            except Refusal as stop:
                table.show("until-done", outcome=f"Stops. {stop}")
                return

    def allowed_leg(
        self, table: AnyTable, declared: int | None = None, again: bool = False
    ) -> tuple[AnyCharacter, Leg]:
        climber, route = actor(table, self.who), table.route(self.route)
        start = starting_point(table, climber, route, self.down)
        number = pitch_ahead(climber, route, start, self.down, "climb")
        same_pitch(climber, declared or number, number)
        pitch = as_rope(route.pitch(number), fixed_rope(route, number)) if self.rope else route.pitch(number)
        limit = route.foot(number) if self.down else route.top(number)
        if (
            self.until is not None
            and not isinstance(self.until, str)
            and min(start, limit) < self.until < max(start, limit)
        ):
            limit = route.snapped(self.until)
        pitch = weathered(table.state, route, pitch)
        leg = Leg(
            route, number, pitch, start, limit, self.rope, hindrances=hindrances(table.state, route, climber)
        )
        refuse_if_holding(table, climber)
        self.refuse_unfit(table, climber, leg, again)
        if self.leads_on(table, leg):
            gear.insist(table, self.packs(table, climber, leg), "pitons", self.pitons_needed(table, leg))
        elif self.lead and not self.repeats:
            raise Refusal(
                f"Pitch {number} of {route.name} needs no pitons, or takes none.", "Leave out --lead."
            )
        return climber, replace(
            leg, limit=within_reach(table, climber, route, start, self.end_of(table, climber, leg))
        )

    def refuse_unfit(self, table: AnyTable, climber: AnyCharacter, leg: Leg, again: bool) -> None:
        """Nobody tries `again` where no roll would help."""
        refuse_helpless(climber)
        self.check_climber(table, climber)
        if not is_free(table, leg.pitch):
            self.check(table, climber, leg)
            if again and self.is_hopeless(table, climber, leg):
                raise Refusal(f"No roll would gain anything on pitch {leg.number}.")

    def end_of(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> Feet:
        pitons = None if self.down or self.lead or leg.pitch.is_rope or leg.aid("rope") else leg.aid("pitons")
        if pitons and not is_free(table, leg.pitch) and self.leans_on_pitons(climber, leg):
            return leg.route.snapped(min(leg.route.foot(leg.number) + pitons.pitons[-1], leg.limit))
        return leg.limit

    def leads_on(self, table: AnyTable, leg: Leg) -> bool:
        return self.lead and takes_pitons(leg.route, leg.number) and not is_free(table, leg.pitch)

    def pitons_needed(self, table: AnyTable, leg: Leg) -> int:
        return len(empty_spots(table, leg.route, leg.number, leg.start, leg.route.top(leg.number)))

    def packs(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> list[AnyCharacter]:
        """Those beside the climber, or at the start of the route that they are joining."""
        joining = gear.at_hand(table.state, replace(climber, route=leg.route.id, along=leg.start))[1:]
        return list({each.id: each for each in (*gear.at_hand(table.state, climber), *joining)}.values())

    def set_out(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> None:
        """Partners come along to the start, and a leader borrows the pitons for the rest of the pitch."""
        if (
            self.leads_on(table, leg)
            and (short := self.pitons_needed(table, leg) - climber.gear.get("pitons", 0)) > 0
        ):
            gear.take(table, self.packs(table, climber, leg)[1:], "pitons", short)
            gear.stow(table, self.who, "pitons", short)
        bring_along(table, climber, leg.route, leg.start)

    def next_leg(self, table: AnyTable, attempts: int, stalled: int) -> Leg:
        if stalled and stalled >= table.setting("give_up"):
            raise Refusal(f"That was {counted(stalled, 'attempt')} in a row without headway.")
        if attempts == MOST_ATTEMPTS:
            raise Refusal(f"That was {MOST_ATTEMPTS} attempts.")
        return self.allowed_leg(table, again=True)[1]

    def step(self, table: AnyTable, climber: AnyCharacter, leg: Leg) -> bool:
        begin_acting(table, climber)
        self.set_out(table, climber, leg)
        if leg.on_fixed_rope:
            table.wait_for(climber, fixed_rope(leg.route, leg.number))
        if self.leads_on(table, leg):
            there = leg.route.aid("pitons", leg.number)
            leg = replace(
                leg,
                leading=there
                or Aid(table.new_id(), "pitons", leg.number, self.who, bonus=self.lead_bonus(table, climber)),
            )
        if is_free(table, leg.pitch):
            ground = "A ladder" if leg.pitch.surface == "ladder" else f"Ground at {leg.pitch.angle:g}°"
            table.show("no-test", outcome=f"{ground} needs no test")
            advance(
                table, self.who, leg, leg.left, parts_of(leg.left, table.setting("walk_per_minute")) * MINUTE
            )
        elif self.attempt(table, climber, leg):
            return True
        if leg.route.under and climber.along == leg.route.length:
            climb_out(table, climber, leg.route, self.comes_up_far(table, climber, leg.route))
        return False

    def comes_up_far(self, table: AnyTable, climber: AnyCharacter, chasm: Route) -> bool:
        """On the side of their rope or their partner, if they have one."""
        if rope := chasm.aid("rope", 1):
            return rope.far
        above = [each for each in map(table.character, climber.partners) if each.route != chasm.id]
        sides = [is_on_far_side(table, each, chasm) for each in above if table.state.spot_on(chasm, each)]
        return self.far if self.far in sides or not sides else sides[0]

    def headline(self, cast: Cast) -> str:
        rope = "the rope on " if self.rope else ""
        how = f"{'leads' if self.lead else 'climbs'} {rope}"
        if self.route in cast.crossings:
            how = f"{'leads across' if self.lead else 'crosses back over' if self.down else 'crosses'} {rope}"
        elif self.down:
            how = "abseils down " if self.rope else "climbs down "
        until = (
            "done"
            if self.until is None
            else f"the {self.until}"
            if isinstance(self.until, str)
            else cast.length(self.until)
        )
        where = f"until {until}, from pitch {self.pitch}" if self.repeats else f"pitch {self.pitch}"
        return f"{cast.name(self.who)} {how}{cast.name(self.route)}, {where}"


def abseil_of(climb: type[Action]) -> type[Action]:
    """A game's climb, with --down and --rope already given."""
    fields = [("down", bool, True), ("rope", bool, True), ("lead", bool, False), ("far", bool, False)]
    namespace = {
        "verb": "log abseil",
        "example": "Ada",
        "__doc__": "Go down a pitch's fixed rope. It is easy for anyone.",
    }
    return typing.cast(
        type[Action],
        defstruct(
            "Abseil",
            fields,
            bases=(climb,),
            namespace=namespace,
            tag="abseil.1",
            kw_only=True,
            module=__name__,
        ),
    )
