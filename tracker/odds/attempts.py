"""How one attempt goes, on a stretch of ground where the same aids help and nothing cuts it short."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.events import Event, FatigueChanged, Worked
from tracker.model.judging import Interrupted
from tracker.model.movements import Attempted, FallHeld
from tracker.model.routes import HAIR, Aid
from tracker.model.units import Feet
from tracker.odds.branching import A_BRANCH, QuietTable, branches, quiet_table, spread
from tracker.odds.forms import Form, Prospect
from tracker.rules.shared.legs import Leg, is_free
from tracker.rules.shared.pitons import empty_spots, piton_time
from tracker.rules.shared.settling import felled

TICKS = 1_000_000  # to a foot. Whole numbers add up the same in any order, so equal spots are merged
Ticks = int


def ticks(feet: Feet) -> Ticks:
    return round(feet * TICKS)


class Way(Struct):
    """One of the ways for an attempt to go."""

    chance: float
    distance: Ticks
    form: Form
    seconds: float
    fatigue: float
    fall: str = ""  # roped, if a fixed rope could hold it; loose; or caught by the climber
    bonus: int | None = None  # of any pitons that it sets, where that matters


class Attempt:
    def __init__(self, ways: Iterable[Way] = (), anywhere: bool = False) -> None:
        """One that is the same `anywhere` has its falls no more than halfway to the stretch's end."""
        stays, moves = defaultdict[Form, float](float), defaultdict[Ticks, dict[Form, float]](dict)
        self.falls = defaultdict[tuple[Ticks, str], float](float)
        self.fall = self.seconds = self.fatigue = 0.0
        for way in ways:
            self.seconds += way.chance * way.seconds
            self.fatigue += way.chance * way.fatigue
            if way.fall:
                self.fall += way.chance
                self.falls[way.distance, way.fall] += way.chance
            elif way.distance:
                moves[way.distance][way.form] = moves[way.distance].get(way.form, 0.0) + way.chance
            else:
                stays[way.form] += way.chance
        self.anywhere, self.stays = anywhere, list(stays.items())
        self.moves = [(distance, list(forms.items())) for distance, forms in moves.items()]

    @property
    def advance(self) -> float:
        return sum(chance for _, forms in self.moves for _, chance in forms)


class UntilAFall(QuietTable):
    """What a fall does is no part of the chance of one."""

    fall = ""

    def emit(self, event: Event) -> None:
        if isinstance(event, FallHeld):
            self.fall = "caught"
            raise Interrupted
        super().emit(event)

    def begin_fall(self, roped: bool) -> None:
        self.fall = "roped" if roped else "loose"
        raise Interrupted


class Stretch:
    """From a spot to where an attempt from there must end. Making one may be refused."""

    def __init__(self, prospect: Prospect, start: Feet, form: Form) -> None:
        self.prospect, self.climb, self.known = prospect, prospect.climb, prospect.known
        self.table = quiet_table(prospect.scene_at(start, form))
        _, self.leg = self.climb.allowed_leg(self.table)
        self.length, self.leads = ticks(self.leg.left), self.climb.leads_on(self.table, self.leg)
        self.start, self.way = ticks(start), -1 if self.leg.down else 1
        self.anywhere: dict[Form, Attempt] = {}
        self.refusals: dict[Form, str] = {}
        self.aids = tuple(self.leg.aids)
        route, number = self.leg.route, self.leg.number
        spots = empty_spots(self.table, route, number, start, self.leg.limit) if self.leads else []
        self.pitons = [ticks(route.foot(number) + at - start) for at in spots]

    def refusal(self, form: Form) -> str:
        """Why someone who has been trying would stop."""
        if form not in self.refusals:
            try:
                self.climb.refuse_unfit(self.table, self.known.forms[form], self.leg, again=True)
                self.refusals[form] = ""
            except Refusal as refusal:
                self.refusals[form] = refusal.message
        return self.refusals[form]

    def at(self, covered: Ticks, form: Form) -> Attempt:
        # At the very start there may be no height to fall, and so nothing to catch.
        apart = not covered and not self.climb.parts(self.table, self.known.forms[form], self.leg)
        if apart or (ways := self.shared_ways(form)) is None:
            return Attempt(
                self.played(
                    replace(self.leg, start=self.leg.after(covered / TICKS)) if covered else self.leg, form
                )
            )
        if self.leads:
            self.known.budget.spend(A_BRANCH)
            return Attempt([self.led(way, covered) for way in ways], anywhere=True)
        return self.anywhere.setdefault(form, Attempt(ways, anywhere=True))

    def shared_ways(self, form: Form) -> list[Way] | None:
        """If they are the same all along the stretch. Alternatives share them too."""
        climb, leg = self.climb, self.leg
        key = climb.rope, self.leads, leg.start, leg.limit, self.aids, form
        if key not in self.known.results:
            ways: list[Way] = []
            if not is_free(self.table, leg.pitch) and climb.is_same_anywhere(self.known.forms[form], leg):
                under_way = replace(leg, start=leg.after(10 * HAIR))
                ways = self.in_parts(form) or ([] if self.leads else list(self.played(under_way, form)))
            self.known.results[key] = ways
        return self.known.results[key] or None

    def played(self, leg: Leg, form: Form) -> Iterator[Way]:
        climb, prospect = self.climb, self.prospect
        scene = prospect.scene_at(leg.start, form)
        leg = replace(leg, route=scene.route(climb.route))
        self.known.budget.spend(A_BRANCH)
        for chance, table in branches(
            scene,
            lambda table: climb.step(table, table.character(climb.who), leg),
            self.known.budget,
            UntilAFall,
        ):
            end, seconds, fatigue, climber = leg.start, 0, 0, table.character(climb.who)
            for event in table.events:
                end = event.end if isinstance(event, Attempted) else end
                seconds += event.seconds if isinstance(event, Attempted | Worked) else 0
                fatigue += event.amount if isinstance(event, FatigueChanged) else 0
            pitons = table.route(climb.route).aid("pitons", leg.number) if self.leads else None
            after = prospect.form_of(climber, pitons.bonus if pitons else None)
            fall = table.fall or ("roped" if felled(table.state, climber) else "")
            yield Way(chance, ticks(abs(end - leg.start)), after, seconds, fatigue, fall)

    def in_parts(self, form: Form) -> list[Way]:
        """Far fewer cases, in a game whose headway and whose tiring are rolled apart."""
        climber, table, budget, ways = self.known.forms[form], self.table, self.known.budget, list[Way]()
        for leg, bonus, likely in self.leading(form):
            if (parts := self.climb.parts(table, climber, leg)) is None:
                break
            if (key := ("tiring", leg.pitch.is_rope, leg.is_easy_rope, form)) not in self.known.results:
                self.known.results[key] = [
                    (self.prospect.tired(form, tiring, self.known.bonuses[form]), tiring.amount, chance)
                    for tiring, chance in spread(table, parts[1], budget).items()
                ]
            for made, chance in spread(table, parts[0], budget).items():
                distance, fall = ticks(made.distance), "roped" if made.falls else ""
                ways += [
                    Way(likely * chance * its, distance, after, made.seconds, fatigue, fall, bonus)
                    for after, fatigue, its in self.known.results[key]
                ]
        return ways

    def leading(self, form: Form) -> list[tuple[Leg, int | None, float]]:
        """The leg, with what a leader's pitons may be worth on it, and the chance of that."""
        leg, climber = self.leg, self.known.forms[form]
        if not self.leads:
            return [(leg, None, 1.0)]
        fresh = Aid((0, 0), "pitons", leg.number, climber.id, bonus=1)
        there = leg.route.aid("pitons", leg.number)
        if there or not self.climb.leans_on_pitons(climber, replace(leg, leading=fresh)):
            return [(replace(leg, leading=there or fresh), None, 1.0)]
        chances = {self.known.bonuses[form] or 0: 1.0}
        if self.known.bonuses[form] is None:
            chances = spread(
                self.table, lambda: self.climb.lead_bonus(self.table, climber), self.known.budget
            )
        return [(replace(leg, leading=replace(fresh, bonus=each)), each, chances[each]) for each in chances]

    def led(self, way: Way, covered: Ticks) -> Way:
        """With the time that it takes to set any pitons that it passes."""
        left = self.length - covered
        distance = min(way.distance, left // 2 if way.fall else left)
        reach = covered + distance + ticks(-HAIR if way.fall else HAIR)
        if bisect_right(self.pitons, reach) <= bisect_right(self.pitons, covered + ticks(HAIR)):
            return way
        form = way.form if way.bonus is None else self.prospect.tired(way.form, None, way.bonus)
        return replace(way, form=form, seconds=way.seconds + piton_time(self.table, distance / TICKS))
