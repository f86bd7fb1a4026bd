"""Attempts repeated to the end of a route, with equal states merged.

Nobody loses ground without falling, so one sweep along the route meets each state once, with all the chance
that can reach it. That ignores the limit on attempts. Where the limit may matter, the sweep is made again,
one attempt at a time.
"""

from collections import defaultdict
from contextlib import suppress
from functools import cache, partial

from msgspec import Struct

from tracker.model.judging import AnyScene
from tracker.model.units import Feet
from tracker.odds.attempts import Attempts, Form, Known
from tracker.odds.branching import TooMany
from tracker.rules.shared.checks import starting_point
from tracker.rules.shared.climbing import MOST_ATTEMPTS, Climb
from tracker.rules.shared.legs import Leg

DECIMALS = 10
NEGLIGIBLE = 1e-16
MOST_STATES = 1_000_000

GROWTH = 1.17

Masses = defaultdict[Feet, defaultdict[Form, float]]  # the chance of being at each spot, in each form


class Next(Struct, frozen=True):
    advance: float
    fall: float


class Whole(Struct, frozen=True):
    top: float
    fall: float
    stuck: float
    seconds: float  # of climbing, on average, until it ends in any of those ways
    fatigue: float


class Chances(Struct, frozen=True):
    next: Next
    route: Whole
    obstacle: str = ""  # why a pitch can't be tried


class Overlong(Exception):
    """The limit on attempts may matter."""


def no_masses() -> Masses:
    return defaultdict(partial(defaultdict, float))


class Sweep:
    def __init__(self, attempts: Attempts, growth: float = 1) -> None:
        """Each attempt multiplies a chance by `growth`."""
        self.growth = growth
        self.attempts, self.route, self.down = attempts, attempts.route, attempts.climb.down
        self.finished = defaultdict[Form, float](float)
        self.fallen = self.stuck = 0.0
        self.seconds = self.fatigue = 0.0
        self.obstacle, self.states = "", 0

    def run(self, pending: Masses, onward: Masses) -> None:
        """Make an attempt from each state. If `onward` is `pending` itself, that goes on to the end."""
        while pending:
            along = max(pending) if self.down else min(pending)
            number = self.route.pitch_ahead(along, self.down) or 0
            limit = self.route.foot(number) if self.down else self.route.top(number)
            leg = Leg(self.route, number, self.route.pitch(number), along, limit, False)
            self.leave(leg, pending[along], onward, repeat=onward is pending)
            del pending[along]

    def leave(self, leg: Leg, here: dict[Form, float], onward: Masses, repeat: bool) -> None:
        @cache
        def after(distance: Feet) -> dict[Form, float]:
            end = leg.after(distance) if distance else leg.start
            return onward[end] if self.route.pitch_ahead(end, self.down) else self.finished

        forms = self.attempts.known.forms
        while here:
            for form in sorted(here, key=lambda form: forms[form].total_fatigue):
                if (mass := here.pop(form)) > NEGLIGIBLE:
                    attempt = self.attempts.at(leg.start, leg.number, form)
                    if attempt.refusal:
                        self.stuck, self.obstacle = self.stuck + mass, self.obstacle or attempt.refusal
                        continue
                    stay = attempt.onward.get((0, form), 0.0) if repeat else 0.0
                    if stay * self.growth >= 1:
                        raise Overlong
                    mass *= self.growth / (1 - stay * self.growth)
                    self.fallen += mass * attempt.fall
                    self.seconds += mass * attempt.seconds
                    self.fatigue += mass * attempt.fatigue
                    for (distance, next_form), chance in attempt.onward.items():
                        if distance or next_form != form or not repeat:
                            after(distance)[next_form] += mass * chance
                    self.states += 1
            if self.states > MOST_STATES:
                raise TooMany

    def whole(self) -> Whole:
        figures = sum(self.finished.values()), self.fallen, self.stuck, self.seconds, self.fatigue
        return Whole(*[round(each, DECIMALS) for each in figures])


def swept(attempts: Attempts, along: Feet, form: Form) -> Sweep:
    def start() -> Masses:
        masses = no_masses()
        masses[along][form] = 1
        return masses

    with suppress(Overlong):
        # Markov's inequality: the mean of GROWTH ** attempts bounds the chance of passing the limit.
        (grown := Sweep(attempts, GROWTH)).run(masses := start(), masses)
        if sum(grown.finished.values()) + grown.fallen + grown.stuck < GROWTH**MOST_ATTEMPTS * 10**-DECIMALS:
            (sweep := Sweep(attempts)).run(masses := start(), masses)
            return sweep
    sweep, masses = Sweep(attempts), start()
    for _ in range(MOST_ATTEMPTS):
        sweep.run(masses, masses := no_masses())
    sweep.stuck += sum(mass for here in masses.values() for mass in here.values())
    return sweep


def chances_of(climb: Climb, scene: AnyScene, known: Known) -> Chances:
    attempts, climber = Attempts(known, climb, scene), scene.character(climb.who)
    along, form = starting_point(scene, climber, attempts.route, climb.down), attempts.form_of(climber)
    first, sweep = attempts.at(along, climb.pitch or 1, form), swept(attempts, along, form)
    advance = sum(chance for (distance, _), chance in first.onward.items() if distance)
    return Chances(Next(round(advance, DECIMALS), round(first.fall, DECIMALS)), sweep.whole(), sweep.obstacle)
