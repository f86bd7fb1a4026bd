"""The chance that a climb ends in harm: each place that it may fall from, by the chance of harm from there.

Between one piton and the next, that chance only rises or only falls, with height and with fatigue. So where
it is the same at two spots, or for the freshest and the most tired climber, it is the same between them.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from math import isfinite
from typing import Any

from msgspec import Struct

from tracker.model.dice import Die, Shown
from tracker.model.events import Event, FatigueChanged
from tracker.model.judging import Interrupted, Ruleset
from tracker.model.movements import FallHeld
from tracker.model.routes import HAIR
from tracker.odds.attempts import TICKS, Attempt, Stretch, Ticks, ticks
from tracker.odds.branching import BranchingDice, QuietTable, TooMany, branches
from tracker.odds.forms import Form, Prospect
from tracker.rules.shared.drops import Drop, drop_from
from tracker.rules.shared.falls import fall

MOST_SEGMENTS = 200

Falls = dict[Ticks, dict[Form, float]]  # the chance of falling from each spot, in each form


class Visit(Struct):
    """The attempts that are made from one spot: how many in each form, on average."""

    stretch: Stretch
    covered: Ticks
    tried: dict[Form, float]
    attempts: dict[Form, Attempt]


class PinnedDice(BranchingDice):
    """Damage comes up at its least, or its most."""

    def __init__(self, damage: set[str], most: bool) -> None:
        super().__init__()
        self.damage, self.most = damage, most

    def roll(self, die: Die, who: int, of: str, read: Callable[[Shown], Hashable], need: str) -> Shown:
        if die.name in self.damage:
            return die.count * (die.sides if self.most else 1)
        return super().roll(die, who, of, read, need)


class UntilHurt(QuietTable):
    hurt = landed = 0.0
    hinged: Hashable = None
    hinges: Mapping[Hashable, float]  # the chance of harm from each that has been worked out

    def emit(self, event: Event) -> None:
        if isinstance(event, FallHeld):
            raise Interrupted
        super().emit(event)

    def foresee(self, hurt: bool) -> None:
        self.hurt = hurt
        raise Interrupted

    def hinge(self, on: Hashable) -> None:
        if on in self.hinges:
            self.hurt = self.hinges[on]
            raise Interrupted
        self.hinged = on


Ways = list[tuple[float, UntilHurt]]


def chance_of(ways: Ways, outcome: str) -> float:
    return round(sum([chance * float(getattr(table, outcome)) for chance, table in ways]), 13)


class Segment:
    """Part of one pitch, with no piton in it."""

    def __init__(self, number: int, roped: bool, extremes: tuple[Form, Form]) -> None:
        self.number, self.roped, self.extremes = number, roped, extremes
        self.spots: list[Ticks] = []  # those worked out so far, in order...
        self.bounds: list[tuple[float, float]] = []  # ...and the chances there of the two extreme forms

    def harm(self, prospect: Prospect, spot: Ticks, form: Form, close: bool = False) -> float:
        """`close` is where the damage roll is already known to matter."""
        ruleset, who, along = prospect.scene.ruleset, prospect.climb.who, prospect.route.snapped(spot / TICKS)
        fields: dict[str, Any] = {"who": who, "damage": prospect.climb.damage}
        action: Any = ruleset.actions["log fall"](**fields)
        scene = prospect.scene_at(along, form, along - 2 * HAIR)
        drop = drop_from(scene, scene.route(prospect.route.id), self.number, along)

        def land(table: UntilHurt, drop: Drop) -> None:
            had, table.landed = ruleset.injuries(climber := table.character(who)), True
            action.land(table, climber, drop)
            table.hurt = ruleset.injuries(climber) != had
            raise Interrupted

        def play(table: UntilHurt) -> None:
            table.hinges = prospect.known.hinges
            fall(table, table.character(who), drop, partial(land, table), roped=self.roped)

        def ways(dice: BranchingDice) -> Ways:
            return list(branches(scene, play, prospect.known.harm_budget, UntilHurt, dice))

        damage = {die.name for die in ruleset.dice_of(type(action)) if not die.count}
        if not close:
            least = chance_of(gentlest := ways(PinnedDice(damage, most=False)), "hurt")
            if least == chance_of(gentlest, "landed"):
                return least
            if least == chance_of(ways(PinnedDice(damage, most=True)), "hurt"):
                return least
        every = ways(BranchingDice())
        for on in {table.hinged for _, table in every} - {None}:
            past = [way for way in every if way[1].hinged == on]
            prospect.known.hinges[on] = sum(chance * table.hurt for chance, table in past) / sum(
                chance for chance, _ in past
            )
        return chance_of(every, "hurt")

    def bounds_at(self, prospect: Prospect, spot: Ticks) -> tuple[float, float]:
        at = bisect_left(self.spots, spot)
        if not (
            at < len(self.spots)
            and (self.spots[at] == spot or (at and self.bounds[at - 1] == self.bounds[at]))
        ):
            fresh, tired = self.extremes
            first = self.harm(prospect, spot, fresh)
            self.bounds.insert(at, (first, first if fresh == tired else self.harm(prospect, spot, tired)))
            self.spots.insert(at, spot)
        return self.bounds[at]

    def total(self, prospect: Prospect, falls: Falls) -> float:
        total = 0.0
        for spot in halving(sorted(falls)):
            least, most = bounds = self.bounds_at(prospect, spot)
            if least == most:
                total += least * sum(falls[spot].values())
                continue
            between = prospect.known.results.setdefault((bounds, self.extremes), {})
            for form, chance in falls[spot].items():
                if form not in between:
                    between[form] = self.harm(prospect, spot, form, close=True)
                total += chance * between[form]
        return total


def halving(spots: list[Ticks]) -> Iterator[Ticks]:
    """Both ends, then the middle, then the middle of each half: the order that works out fewest."""
    yield from dict.fromkeys((spots[0], spots[-1]))
    spans = [(0, len(spots) - 1)]
    for low, high in spans:
        if high - low > 1:
            yield spots[middle := (low + high) // 2]
            spans += [(low, middle), (middle, high)]


def falls_in(visits: list[Visit]) -> dict[tuple[int, str], Falls]:
    """By the pitch, and by what could hold them."""
    found = defaultdict[tuple[int, str], Falls](partial(defaultdict, dict))
    for visit in visits:
        stretch, covered = visit.stretch, visit.covered
        number, here, half = (
            stretch.leg.number,
            stretch.start + stretch.way * covered,
            (stretch.length - covered) // 2,
        )
        for form, mass in visit.tried.items():
            attempt = visit.attempts[form]
            for (distance, kind), chance in attempt.falls.items():
                there = found[number, kind][
                    here + stretch.way * (half if distance > half and attempt.anywhere else distance)
                ]
                there[form] = there.get(form, 0.0) + mass * chance
    return found


def pitons_matter(prospect: Prospect) -> bool:
    return (
        bool(prospect.climber.partners) or type(prospect.scene.ruleset).piton_holds is not Ruleset.piton_holds
    )


def cuts_in(prospect: Prospect) -> list[Ticks]:
    """The spots where what could hold a fall changes."""
    route = prospect.route
    spots = set(route.ends)
    if pitons_matter(prospect):
        rigged = prospect.scene_at(route.length, prospect.form_of(prospect.climber)).route(route.id)
        spots |= {spot for spot, _, _ in rigged.pitons}
    # On a traverse, the nearest piton changes halfway between two.
    spots |= {
        (a + b) / 2 for a, b in pairwise(sorted(spots)) if route.pitch(route.pitch_above(a) or 1).traverse
    }
    return sorted(map(ticks, spots))


def chance_of_harm(prospect: Prospect, visits: list[Visit], every: list[Visit]) -> float:
    """From the attempts of some `visits`, among `every` one of a climb."""
    known, cuts, parts = (
        prospect.known,
        cuts_in(prospect),
        defaultdict[tuple[int, str, int, int], Falls](dict),
    )
    for (number, kind), falls in falls_in(visits).items():
        for spot in falls if kind != "caught" else ():
            parts[number, kind, bisect_left(cuts, spot), bisect_right(cuts, spot)][spot] = falls[spot]
    if not parts:
        return 0.0
    if len(parts) > MOST_SEGMENTS:
        raise TooMany
    forms = sorted({form for visit in every for form in visit.tried})
    forms.sort(key=lambda form: known.forms[form].total_fatigue)
    if isfinite(prospect.limit):  # then every alternative has the same extremes, and so shares its work
        forms.append(prospect.tired(forms[0], FatigueChanged(0, "all", int(prospect.limit) + 1)))
    game, total = type(prospect.scene.ruleset), 0.0
    holding = pitons_matter(prospect) or game.rope_holds is not Ruleset.rope_holds
    aids = (prospect.route.aids, prospect.climb.lead) if holding else None
    for part, falls in parts.items():
        fresh = Segment(part[0], part[1] == "roped", extremes := (forms[0], forms[-1]))
        total += known.results.setdefault((aids, part, extremes), fresh).total(prospect, falls)
    return total
