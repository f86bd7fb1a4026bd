"""How one attempt goes, worked out once for each form that the climber can be in."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.events import FatigueChanged, Worked
from tracker.model.judging import AnyScene, Scene
from tracker.model.movements import Attempted
from tracker.model.rigging import GearChanged
from tracker.model.routes import HAIR, Aid
from tracker.model.state import AnyCharacter
from tracker.model.units import Feet
from tracker.odds.branching import BranchingDice, QuietTable, UntilAFall, branches
from tracker.rules.shared.checks import starting_point
from tracker.rules.shared.climbing import Climb
from tracker.rules.shared.legs import Leg
from tracker.rules.shared.pitons import empty_spots
from tracker.rules.shared.settling import felled

Form = int  # all of a climber but where and when they are: an index into `Known.forms`


class Attempt(Struct):
    onward: dict[tuple[Feet, Form], float] = {}  # by the distance gained and the form that it leaves them in
    fall: float = 0
    seconds: float = 0
    fatigue: float = 0
    refusal: str = ""


class Known(Struct):
    """Alternatives share many of their attempts, so one of these serves them all."""

    forms: list[AnyCharacter] = []
    bonuses: list[int | None] = []  # for each form of a leader: what the pitons set on this pitch are worth
    indices: dict[tuple[bytes, int | None], Form] = {}
    attempts: dict[Hashable, Attempt] = {}


def quiet_table(scene: AnyScene) -> QuietTable:
    return QuietTable(scene.ruleset, scene.state, BranchingDice(), 0)


def as_led(scene: AnyScene, climb: Climb, start: Feet, along: Feet, bonus: int | None) -> AnyScene:
    """With the pitons that a leader would have set from `start` to there, and without them in their pack."""
    state, route = scene.state.copy(), scene.route(climb.route)
    for number in route.numbers:
        leg = Leg(route, number, route.pitch(number), start, along, False)
        if climb.leads_on(quiet_table(scene), leg) and (
            spots := empty_spots(scene, route, number, start, along)
        ):
            aid = route.aid("pitons", number) or Aid((0, 0), "pitons", number, climb.who, bonus=bonus or 0)
            route = route.with_aid(replace(aid, pitons=tuple(sorted([*aid.pitons, *spots]))))
            GearChanged(climb.who, "pitons", -len(spots)).apply(state)
    state.routes[route.id] = route
    return Scene(scene.ruleset, state)


def set_out(climb: Climb, scene: AnyScene) -> AnyScene:
    """With the climber and their partners at the start."""
    table = quiet_table(scene)
    climber, route = table.character(climb.who), table.route(climb.route)
    start = starting_point(table, climber, route, climb.down)
    with suppress(Refusal):
        climb.set_out(table, *climb.allowed_leg(table))
    if climber.route != route.id:
        table.state.place(climber, route.id, start)
    return table


class Attempts:
    def __init__(self, known: Known, climb: Climb, scene: AnyScene) -> None:
        scene = set_out(climb, scene)
        self.known, self.climb, self.ruleset = known, climb, scene.ruleset
        self.route, self.climber = scene.route(climb.route), scene.character(climb.who)
        # The rest of the campaign would only be copied for every branch.
        needed = {climb.who, *self.climber.partners, *[aid.by for aid in self.route.aids]}
        characters = {id: each for id, each in scene.state.characters.items() if id in needed}
        routes = {
            id: scene.route(id)
            for id in {each.route for each in characters.values()} | {(self.route.under or [None])[0]}
            if id
        }
        self.state = replace(scene.state, characters=characters, routes=routes)
        self.limit = climb.fatigue_limit(quiet_table(scene), self.climber)
        self.anywhere: dict[tuple[int, Form], Attempt] = {}

    def form_of(self, climber: AnyCharacter, bonus: int | None = None) -> Form:
        bare = replace(
            self.climber, along=0.0, hanging=False, hold=None, clock=0, rested=0, body=climber.body
        )
        bare.fatigue = {"all": int(self.limit) + 1} if climber.total_fatigue > self.limit else climber.fatigue
        bare.conditions, bare.shock, forms = climber.conditions, climber.shock, self.known.forms
        if (form := self.known.indices.setdefault((msgspec.msgpack.encode(bare), bonus), len(forms))) == len(
            forms
        ):
            forms.append(bare)
            self.known.bonuses.append(bonus)
        return form

    def scene_at(self, along: Feet, form: Form) -> AnyScene:
        climber = replace(self.known.forms[form], along=along)
        scene = Scene(
            self.ruleset, replace(self.state, characters=self.state.characters | {climber.id: climber})
        )
        return (
            as_led(scene, self.climb, self.climber.along, along, self.known.bonuses[form])
            if self.climb.lead
            else scene
        )

    def is_uniform(self, number: int) -> bool:
        """Whether nothing but the pitch's end cuts an attempt short, and the same aids help all along it."""
        pitons = self.route.aid("pitons", number)
        short = pitons and not self.climb.down and pitons.pitons[-1] < self.route.pitch(number).length - HAIR
        return not (self.climb.lead or short or any(self.climb.who in tie.members for tie in self.state.ties))

    def at(self, along: Feet, number: int, form: Form) -> Attempt:
        """Where it is the same all along the pitch, it is worked out from the pitch's start."""
        if attempt := self.anywhere.get((number, form)):
            return attempt
        try:
            climber, leg = replace(self.climb, until_done=True).allowed_leg(
                quiet_table(self.scene_at(along, form))
            )
        except Refusal as refusal:
            return Attempt(refusal=refusal.message)
        if same := self.is_uniform(number) and self.climb.is_same_anywhere(climber, leg):
            leg = replace(leg, start=self.route.top(number) if self.climb.down else self.route.foot(number))
        if (
            key := (self.climb.rope, self.climb.lead, leg.start, leg.limit, tuple(leg.aids), form)
        ) not in self.known.attempts:
            self.known.attempts[key] = self.work_out(leg, form)
        if same:
            self.anywhere[number, form] = self.known.attempts[key]
        return self.known.attempts[key]

    def work_out(self, leg: Leg, form: Form) -> Attempt:
        attempt, climb = Attempt(defaultdict(float)), self.climb
        scene = self.scene_at(leg.start, form)
        for chance, table in branches(
            scene, lambda table: climb.step(table, table.character(climb.who), leg), UntilAFall
        ):
            end = None
            for event in table.events:
                if isinstance(event, Attempted | Worked):
                    attempt.seconds += chance * event.seconds
                    end = event.end if isinstance(event, Attempted) else end
                elif isinstance(event, FatigueChanged):
                    attempt.fatigue += chance * event.amount
            climber = table.character(climb.who)
            if table.fell or felled(table.state, climber):
                attempt.fall += chance
                continue
            end = leg.start if end is None else end
            pitons = (
                table.route(climb.route).aid("pitons", leg.number)
                if climb.lead and end < self.route.top(leg.number)
                else None
            )
            attempt.onward[abs(end - leg.start), self.form_of(climber, pitons and pitons.bonus)] += chance
        return attempt
