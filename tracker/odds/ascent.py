"""Attempts repeated to the end of a climb, with equal states merged.

Nobody loses ground without falling, so one sweep along the route meets each spot once, with all the chance
that can reach it.
"""

from collections import defaultdict
from contextlib import suppress
from heapq import heappop, heappush

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.judging import AnyScene
from tracker.model.routes import HAIR
from tracker.odds.attempts import Attempt, Stretch, Ticks, ticks
from tracker.odds.branching import A_STATE, TooMany
from tracker.odds.forms import Form, Known, Prospect
from tracker.odds.hurting import Visit, chance_of_harm
from tracker.rules.shared.climbing import Climb

DECIMALS = 10
NEGLIGIBLE = 1e-14
A_GLANCE = 30_000  # of the budget

Masses = dict[Form, float]  # the chance of being at one spot, in each form


class Next(Struct, frozen=True):
    advance: float
    fall: float
    hurt: float | None  # None where a fall can go too many ways


class Whole(Struct, frozen=True):
    top: float
    fall: float
    stuck: float
    seconds: float  # of climbing, on average, until it ends in any of those ways
    fatigue: float
    hurt: float | None


class Chances(Struct, frozen=True):
    next: Next
    route: Whole
    obstacle: str = ""  # why a pitch can't be tried


class Sweep:
    def __init__(self, prospect: Prospect) -> None:
        self.prospect, self.patience = prospect, prospect.scene.setting("give_up")
        self.top = self.fallen = self.stuck = self.seconds = self.fatigue = 0.0
        self.obstacle, self.first = "", Attempt()
        self.visits: list[Visit] = []
        self.first_visit: list[Visit] = []

    def run(self) -> None:
        prospect, climb = self.prospect, self.prospect.climb
        along, masses = prospect.climber.along, {prospect.form_of(prospect.climber): 1.0}
        if prospect.obstacle:
            return self.give_up(1, prospect.obstacle)
        goal = climb.goal(prospect.route, along)
        while masses and (along > goal if climb.down else along < goal):
            try:
                stretch = Stretch(prospect, along, next(iter(masses)))
            except Refusal as refusal:
                return self.give_up(sum(masses.values()), refusal.message)
            if not self.first_visit and not self.begin(stretch, *masses):
                return None
            masses, along = self.cross(stretch, masses), stretch.leg.limit
            if climb.lead and along in prospect.route.ends:
                masses = self.on_fresh_rock(masses)
        self.top = sum(masses.values())
        return None

    def begin(self, stretch: Stretch, form: Form) -> bool:
        """The first attempt is made even if it is hopeless, but then no other is."""
        self.first = stretch.at(0, form)
        self.first_visit = [Visit(stretch, 0, {form: 1.0}, {form: self.first})]
        if why := stretch.refusal(form):
            self.count(*self.first_visit)
            self.give_up(1 - self.first.fall, why)
        return not why

    def on_fresh_rock(self, masses: Masses) -> Masses:
        fresh = defaultdict[Form, float](float)
        for form, mass in masses.items():
            fresh[self.prospect.tired(form, None)] += mass
        return fresh

    def give_up(self, mass: float, why: str = "") -> None:
        self.stuck, self.obstacle = self.stuck + mass, self.obstacle or why

    def visit(self, stretch: Stretch, covered: Ticks, here: Masses) -> Visit:
        """All the attempts that are made from one spot, until there is headway or they give up."""
        tried: Masses = {}
        attempts = stretch.anywhere.copy()
        for _ in range(self.patience):
            stayed: Masses = {}
            for form, mass in here.items():
                if mass < NEGLIGIBLE:
                    continue
                if (attempt := attempts.get(form)) is None:
                    if why := stretch.refusal(form):
                        self.give_up(mass, why)
                        continue
                    attempt = attempts[form] = stretch.at(covered, form)
                tried[form] = tried.get(form, 0.0) + mass
                for after, chance in attempt.stays:
                    stayed[after] = stayed.get(after, 0.0) + mass * chance
            self.prospect.known.budget.spend(A_STATE * len(here))
            if not (here := stayed):
                break
        self.give_up(sum(here.values()))
        return Visit(stretch, covered, tried, attempts)

    def count(self, visit: Visit) -> None:
        self.visits.append(visit)
        for form, mass in visit.tried.items():
            attempt = visit.attempts[form]
            self.fallen += mass * attempt.fall
            self.seconds += mass * attempt.seconds
            self.fatigue += mass * attempt.fatigue

    def cross(self, stretch: Stretch, masses: Masses) -> Masses:
        """The chance of reaching its end in each form."""
        end, near = stretch.length, stretch.length - ticks(HAIR)
        pending, spots = {end: {}, 0: masses}, [0]
        while spots:
            covered = heappop(spots)
            self.count(visit := self.visit(stretch, covered, pending.pop(covered)))
            for form, mass in visit.tried.items():
                for distance, forms in visit.attempts[form].moves:
                    spot = covered + distance if covered + distance < near else end
                    if (there := pending.get(spot)) is None:
                        pending[spot] = there = {}
                        heappush(spots, spot)
                    for after, chance in forms:
                        there[after] = there.get(after, 0.0) + mass * chance
        return pending[end]

    def hurt(self, visits: list[Visit]) -> float | None:
        with suppress(TooMany):
            return round(chance_of_harm(self.prospect, visits, self.visits), DECIMALS)
        return None


def chances_of(climb: Climb, scene: AnyScene, known: Known) -> Chances:
    (sweep := Sweep(Prospect(known, replace(climb, until_done=True), scene))).run()
    figures = (
        sweep.first.advance,
        sweep.first.fall,
        sweep.top,
        sweep.fallen,
        sweep.stuck,
        sweep.seconds,
        sweep.fatigue,
    )
    advance, fall, top, fallen, stuck, seconds, fatigue = [round(each, DECIMALS) for each in figures]
    return Chances(
        Next(advance, fall, sweep.hurt(sweep.first_visit)),
        Whole(top, fallen, stuck, seconds, fatigue, sweep.hurt(sweep.visits)),
        sweep.obstacle,
    )


def next_try(climb: Climb, scene: AnyScene) -> tuple[float, float] | None:
    """The chances of headway and of a fall, if they can be had at once."""
    with suppress(TooMany, Refusal):
        if (prospect := Prospect(Known(A_GLANCE), climb, scene)).obstacle:
            return None
        form = prospect.form_of(prospect.climber)
        first = Stretch(prospect, prospect.climber.along, form).at(0, form)
        return round(first.advance, DECIMALS), round(first.fall, DECIMALS)
    return None
