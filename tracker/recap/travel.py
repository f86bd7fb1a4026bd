"""The routine of a session, drawn together: who got where, and not each try that it took."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.model.units import Feet
from tracker.model.wording import listed
from tracker.recap.prose import Clause, Link, so_many
from tracker.recap.stage import Site, Stage

MOST_HAULERS = 3  # who are named


class Gait(Struct, frozen=True):
    """A way to get along a route."""

    way: str  # a change of this starts another leg
    wall: str
    crossing: str
    partway: str = ""  # if they can stop short, by their own effort
    to: str = "to"


CLIMB = Gait("up", "climbed", "crossed", "got as far as")
LEAD = Gait("up", "led the way", "led the way", "led as far as")
DOWN = Gait("down", "climbed down", "crossed back", "climbed back to")
ABSEIL = Gait("down", "abseiled", "crossed back", "abseiled to")
WENT_UP = Gait("up", "went up", "went over", "went as far as")
WENT_DOWN = Gait("down", "went down", "went back", "went back to")
HAULED = Gait("hauled", "was hauled", "was hauled")
LOWERED = Gait("lowered", "was lowered", "was hauled back")
CAME = Gait("came", "arrived", "arrived", to="at")
APPEARED = Gait("appeared", "appeared", "appeared", to="at")
CARRIED = Gait("carried", "was brought", "was brought")

# What is said instead, when someone has just gone to the same spot.
AFTER = {"up": "followed", "down": "followed", "hauled": "was hauled there", "lowered": "was lowered there"}


class Leg(Struct):
    """One climber going one way on one route."""

    who: int
    site: Site
    gait: Gait
    secret: bool
    end: Feet
    moved: bool = False  # since they last had somewhere to stand
    pending: bool = True  # where they have got to is in no step yet
    by: tuple[int, ...] = ()
    step: "Step | None" = None  # their last arrival, until it is told


class Step(Struct, eq=False):
    """An arrival; or with no gait, any other piece of routine."""

    who: list[int]
    place: int
    words: str  # where to, or the whole deed
    secret: bool
    gait: Gait | None = None
    verb: str = ""
    by: tuple[int, ...] = ()
    first: bool = False  # to the top in this session
    turned_back: bool = False
    filler: bool = False
    mutual: bool = False
    sited: bool = True
    link: Link = "and"
    pitons: bool = False
    ropes: int = 0
    follows: bool = False
    passed: bool = False  # they went on from there
    onward: "Step | None" = None  # to this arrival

    @property
    def stop(self) -> object:
        return self.place, self.words, self.secret, self.gait and self.gait.way

    def take_in(self, other: "Step") -> None:
        self.who += [each for each in other.who if each not in self.who]
        self.by = tuple(dict.fromkeys(self.by + other.by))
        self.turned_back &= other.turned_back


class Travel:
    """Steps wait here, in the order that they were finished, until something worth telling happens."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.legs: dict[int, Leg] = {}
        self.steps: list[Step] = []
        self.bound_up: dict[int, int] = {}  # the route that each has set out to climb, and not yet has
        self.topped: set[int] = set()
        self.stood: dict[int, tuple[int | None, Feet]] = {}  # where each last had somewhere to stand
        self.told_at: dict[int, tuple[int, str]] = {}  # where the reader last saw each

    def move(
        self, who: int, site: Site, gait: Gait, moved: bool, end: Feet, secret: bool, by: tuple[int, ...] = ()
    ) -> Leg:
        leg = self.legs.get(who)
        if not (leg and leg.site.id == site.id and leg.gait.way == gait.way and leg.secret == secret):
            if leg and gait is HAULED and leg.gait is CLIMB and leg.site.id == site.id:
                self.pass_over(leg)
            self.halt(who)
            leg = self.legs[who] = Leg(who, site, gait, secret, end)
            if gait.way == "up":
                self.bound_up[who] = site.id
            elif gait is LOWERED:
                self.bound_up.pop(who, None)
        elif leg.gait is not LEAD or not (leg.step or leg.pending):
            leg.gait = gait
        leg.end, leg.pending, leg.by = end, True, tuple(dict.fromkeys(leg.by + by)) if by else ()
        leg.moved |= moved
        if moved and site.is_footing(end):
            self.arrive(leg, f"{gait.to} {site.spot(end)}")
        return leg

    def arrive(self, leg: Leg, where: str) -> None:
        site, gait = leg.site, leg.gait
        verb = gait.crossing if site.is_crossing else gait.wall
        self.steps.append(step := Step([leg.who], site.place, where, leg.secret, gait, verb, leg.by))
        self.pass_over(leg, step)
        leg.step = step
        leg.pending = leg.moved = False
        self.stood[leg.who] = site.id, leg.end
        if leg.end == site.length:
            self.bound_up.pop(leg.who, None)
            step.first = gait is CLIMB and site.id not in self.topped
            self.topped.add(site.id)
        elif not (leg.end or site.is_chasm):
            step.turned_back = gait.way == "down" and self.bound_up.pop(leg.who, None) == site.id
        step.filler = gait is CAME and not (leg.end or site.is_chasm)

    def pass_over(self, leg: Leg, onward: Step | None = None) -> None:
        if leg.step:
            leg.step.passed, leg.step.onward = True, onward

    def halt(self, who: int) -> None:
        """Say how far they have got, if that is short of anywhere to stand."""
        if (leg := self.legs.pop(who, None)) is None or not leg.pending:
            return
        if leg.moved and not leg.gait.partway:
            self.arrive(leg, f"{leg.gait.to} {leg.site.spot(leg.end)}")
            return
        if leg.moved:
            self.pass_over(leg)
            deed = f"{leg.gait.partway} {leg.site.spot(leg.end)}"
        else:
            deed = "got no further" if leg.end else "made no headway"
        self.do([who], leg.site.place, deed, leg.secret).link = "then"

    def do(self, who: list[int], place: int, deed: str, secret: bool) -> Step:
        self.steps.append(step := Step(who, place, deed, secret))
        return step

    def rig(self, who: int, site: Site, rope: bool, secret: bool) -> None:
        """It is part of their way up, if that is still to be told."""
        step = leg.step if (leg := self.legs.get(who)) and leg.gait.way == "up" else None
        if step and leg and (leg.site.id, step.secret) == (site.id, secret):
            step.ropes, step.pitons = step.ropes + rope, step.pitons or not rope
        else:
            fixed = "let a rope down into the chasm" if site.is_chasm else "fixed a rope"
            self.do([who], site.place, fixed if rope else "set pitons", secret)

    def worth_telling(self) -> Iterator[Step]:
        """A ledge on the way goes unsaid, unless others who stay there would seem to have come alone."""
        latest = {step.who[0]: step for step in self.steps if step.gait}
        order: dict[Step | None, int] = {step: nth for nth, step in enumerate(self.steps)}
        stayed = {  # when the first of those who stay came to each
            step.stop: order[step]
            for step in reversed(self.steps)
            if not step.passed and latest.get(step.who[0]) is step
        }
        never = order[None] = len(order)
        for step in self.steps:
            if not step.passed or stayed.get(step.stop, never) < order[step.onward]:
                yield step
            elif onward := step.onward:
                onward.ropes, onward.pitons = onward.ropes + step.ropes, onward.pitons or step.pitons
            elif step.ropes or step.pitons:
                yield step

    def gathered(self) -> list[Step]:
        """Like steps as one, unless that would put anyone's own doings out of order."""
        groups: list[Step] = []
        open_to_join: dict[object, int] = {}
        latest: dict[int, int] = {}
        for step in self.worth_telling():
            key, who = (step.place, step.verb, step.words, step.secret), step.who[0]
            if rigged := step.pitons or step.ropes:
                open_to_join.clear()
            if (nth := open_to_join.get(key, -1)) > latest.get(who, -1) and len(step.who) == 1:
                groups[nth].take_in(step)
            else:
                nth = len(groups)
                groups.append(step)
                open_to_join = open_to_join if step.gait or step.link == "then" else {}
                if len(step.who) == 1 and not rigged:
                    open_to_join[key] = nth
            latest[who] = nth
        return groups

    def in_file(self, groups: list[Step]) -> list[Step]:
        """Those who go where someone has just gone, by their own effort, only follow."""
        steps: list[Step] = []
        ahead = None
        for step in groups:
            gait = step.gait
            step.follows = bool(gait and gait.way in AFTER and ahead == (step.place, step.words, step.secret))
            if gait and step.follows and gait is not LEAD:
                step.verb = AFTER[gait.way]
                if steps[-1].follows and steps[-1].verb == step.verb and not (step.pitons or step.ropes):
                    steps[-1].take_in(step)
                    continue
            else:
                step.follows = False
                ahead = (step.place, step.words, step.secret) if gait and gait.partway else None
            steps.append(step)
        return steps

    def arrival(self, step: Step, unnamed: bool) -> list[str]:
        cast, deed = self.stage.cast, step.verb if step.follows else f"{step.verb} {step.words}"
        if haulers := [each for each in step.by if each not in step.who]:
            deed += f" by {cast.all(haulers)}" * (len(haulers) <= MOST_HAULERS)
        if step.first and unnamed and not step.follows:
            deed += f", {cast.name(step.who[0])} first"
        if step.pitons or step.ropes:
            ropes = [f"fixing {so_many(step.ropes, 'a rope')}"] * bool(step.ropes)
            deed += f", {listed(['setting pitons'] * step.pitons + ropes)}"
        return ["turned back", deed] if step.turned_back and not step.follows else [deed]

    def clauses(self) -> Iterator[Clause]:
        """All that is waiting."""
        stage = self.stage
        for step in self.in_file(self.gathered()):
            names, spot = list(map(stage.name, step.who)), (step.place, step.words)
            clause = Clause(names, [step.words], step.place, "plain", step.secret, link=step.link)
            clause.filler, clause.mutual, clause.sited = step.filler, step.mutual, step.sited
            if len(step.who) > 2:
                there = [who for who, at in self.told_at.items() if at == spot]
                clause.collective = stage.collective(step.who, there)
            if step.gait:
                clause.deeds, clause.link = (
                    self.arrival(step, bool(clause.collective)),
                    "beside" if step.follows else "then",
                )
                self.told_at.update(dict.fromkeys(step.who, spot))
            yield clause
        self.steps.clear()
        for leg in self.legs.values():
            leg.step, leg.by = None, ()
