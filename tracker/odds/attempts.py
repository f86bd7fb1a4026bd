"""How one attempt goes, worked out once for each form that the climber can be in."""

from collections import defaultdict
from collections.abc import Hashable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.events import Attempted, FatigueChanged
from tracker.model.judging import AnyScene, Scene
from tracker.model.state import AnyCharacter, Character
from tracker.model.units import Feet
from tracker.odds.branching import BranchingDice, QuietTable, UntilAFall, branches
from tracker.rules.shared.climbing import Climb, Leg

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
    indices: dict[bytes, Form] = {}
    attempts: dict[Hashable, Attempt] = {}


def quiet_table(scene: AnyScene) -> QuietTable:
    return QuietTable(scene.ruleset, scene.state, BranchingDice(), 0)


class Attempts:
    def __init__(self, known: Known, climb: Climb, scene: AnyScene) -> None:
        self.known, self.climb, self.ruleset = known, climb, scene.ruleset
        self.route, climber = scene.route(climb.route), scene.character(climb.who)
        # The rest of the campaign would only be copied for every branch.
        needed = {climber.id, *[aid.by for aid in self.route.aids]}
        characters = {id: each for id, each in scene.state.characters.items() if id in needed}
        self.state = replace(scene.state, characters=characters, routes={self.route.id: self.route})
        self.limit = climb.fatigue_limit(quiet_table(scene), climber)
        self.anywhere: dict[tuple[int, Form], Attempt] = {}

    def form_of(self, climber: AnyCharacter) -> Form:
        bare = Character(climber.id, climber.name, climber.sheet, climber.body, self.route.id)
        bare.fatigue = {"all": int(self.limit) + 1} if climber.total_fatigue > self.limit else climber.fatigue
        bare.conditions, forms = climber.conditions, self.known.forms
        if (form := self.known.indices.setdefault(msgspec.msgpack.encode(bare), len(forms))) == len(forms):
            forms.append(bare)
        return form

    def scene_at(self, along: Feet, form: Form) -> AnyScene:
        climber = replace(self.known.forms[form], along=along)
        return Scene(
            self.ruleset, replace(self.state, characters=self.state.characters | {climber.id: climber})
        )

    def at(self, along: Feet, number: int, form: Form) -> Attempt:
        """Where it is the same all along the pitch, it is worked out from the pitch's start."""
        if attempt := self.anywhere.get((number, form)):
            return attempt
        try:
            climber, leg = self.climb.allowed_leg(quiet_table(self.scene_at(along, form)))
        except Refusal as refusal:
            return self.anywhere.setdefault((number, form), Attempt(refusal=refusal.message))
        if same := self.climb.is_same_anywhere(climber, leg):
            leg = replace(leg, start=self.route.top(number) if self.climb.down else self.route.foot(number))
        if (key := (self.climb.rope, leg.start, tuple(leg.aids), form)) not in self.known.attempts:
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
            for event in table.events:
                if isinstance(event, Attempted):
                    attempt.seconds += chance * event.seconds
                elif isinstance(event, FatigueChanged):
                    attempt.fatigue += chance * event.amount
            if table.fell:
                attempt.fall += chance
            else:
                climber = table.character(climb.who)
                attempt.onward[abs(climber.along - leg.start), self.form_of(climber)] += chance
        return attempt
