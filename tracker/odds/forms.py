"""The climber and the route, cut down to what the odds depend on."""

from collections.abc import Hashable
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.events import FatigueChanged
from tracker.model.judging import AnyScene, Scene
from tracker.model.rigging import GearChanged
from tracker.model.routes import Aid
from tracker.model.state import AnyCharacter
from tracker.model.units import Feet
from tracker.odds.branching import BUDGET, Budget, quiet_table
from tracker.rules.shared.checks import starting_point
from tracker.rules.shared.climbing import Climb
from tracker.rules.shared.legs import Leg
from tracker.rules.shared.pitons import empty_spots

Form = int  # all of a climber but where and when they are: an index into `Known.forms`


class Known:
    """Alternatives share much of their work, so one of these serves them all."""

    def __init__(self, budget: int | None = None) -> None:
        self.forms: list[AnyCharacter] = []
        self.bonuses: list[int | None] = []  # for each form of a leader: what their pitons here are worth
        self.indices: dict[tuple[bytes, int | None], Form] = {}
        self.results: dict[Hashable, Any] = {}
        self.hinges: dict[Hashable, float] = {}
        self.budget, self.harm_budget = Budget(work := budget or BUDGET), Budget(work // 2)

    def for_another(self) -> "Known":
        """Another climber shares only what is left of the budgets."""
        other = Known()
        other.budget, other.harm_budget = self.budget, self.harm_budget
        return other


def set_out(climb: Climb, scene: AnyScene) -> tuple[AnyScene, str]:
    """With the climber and those on their rope at the start, and nobody else: each branch would copy them.

    And why they couldn't set out, if so.
    """
    table, obstacle = quiet_table(scene), ""
    climber, route = table.character(climb.who), table.route(climb.route)
    start = starting_point(table, climber, route, climb.down)
    try:
        climb.set_out(table, *climb.allowed_leg(table))
    except Refusal as refusal:
        obstacle = refusal.message
    if climber.route != route.id:
        table.state.place(climber, route.id, start)
    roped = [climber]
    for each in roped:  # one who is pulled off may pull off another
        roped += [other for other in map(table.character, each.partners) if other not in roped]
    needed = {*[each.id for each in roped], *[aid.by for aid in route.aids]}
    characters = {id: each for id, each in table.state.characters.items() if id in needed}
    used = {
        *[each.route for each in characters.values()],
        *(route.under or ())[:1],
        *[each.id for each in route.chasms()],
    }
    routes = {id: each for id, each in table.state.routes.items() if id in used}
    return Scene(scene.ruleset, replace(table.state, characters=characters, routes=routes)), obstacle


class Prospect:
    """One climb, as it might go."""

    def __init__(self, known: Known, climb: Climb, scene: AnyScene) -> None:
        self.known, self.climb, (self.scene, self.obstacle) = known, climb, set_out(climb, scene)
        self.route, self.climber = self.scene.route(climb.route), self.scene.character(climb.who)
        self.limit = climb.fatigue_limit(quiet_table(self.scene), self.climber)
        self.tirings: dict[tuple[Form, FatigueChanged | None, int | None], Form] = {}

    def form_of(self, climber: AnyCharacter, bonus: int | None = None) -> Form:
        bare = replace(self.climber, along=0.0, hanging=False, hold=None, clock=0, rested=0)
        bare.fatigue = {"all": int(self.limit) + 1} if climber.total_fatigue > self.limit else climber.fatigue
        bare.conditions, bare.shock, bare.body = climber.conditions, climber.shock, climber.body
        known = self.known
        form = known.indices.setdefault((msgspec.msgpack.encode(bare), bonus), len(known.forms))
        if form == len(known.forms):
            known.forms.append(bare)
            known.bonuses.append(bonus)
        return form

    def tired(self, form: Form, tiring: FatigueChanged | None, bonus: int | None = None) -> Form:
        if (key := (form, tiring, bonus)) not in self.tirings:
            climber = replace(self.known.forms[form], fatigue=self.known.forms[form].fatigue.copy())
            if tiring:
                tiring.change(climber)
            self.tirings[key] = self.form_of(climber, bonus)
        return self.tirings[key]

    def scene_at(self, along: Feet, form: Form, led_to: Feet | None = None) -> AnyScene:
        """A leader's pitons are in place up to there, and out of their pack."""
        climber, state = replace(self.known.forms[form], along=along), self.scene.state
        scene = Scene(self.scene.ruleset, replace(state, characters=state.characters | {climber.id: climber}))
        if not self.climb.lead:
            return scene
        table, route, start = quiet_table(scene), self.route, self.climber.along
        for number in range(1, (route.pitch_below(along) or 0) + 1):
            leg = Leg(route, number, route.pitch(number), start, along, False)
            spots = empty_spots(table, route, number, start, along if led_to is None else led_to)
            if spots and self.climb.leads_on(table, leg):
                fresh = Aid((0, 0), "pitons", number, climber.id, bonus=self.known.bonuses[form] or 0)
                aid = route.aid("pitons", number) or fresh
                route = route.with_aid(replace(aid, pitons=tuple(sorted([*aid.pitons, *spots]))))
                GearChanged(climber.id, "pitons", -len(spots)).apply(table.state)
        table.state.routes[route.id] = route
        return table
