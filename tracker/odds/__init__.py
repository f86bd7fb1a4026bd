"""Exact odds, from the rules' own code run with dice that branch. Nothing here knows any rule."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.judging import Action, AnyScene
from tracker.model.routes import Aid
from tracker.odds.alternatives import alternatives, with_rope
from tracker.odds.ascent import Chances, chances_of
from tracker.odds.branching import BUDGET, TooMany
from tracker.odds.falling import Falling, falls_ahead
from tracker.odds.forms import Known
from tracker.odds.planning import after_leading
from tracker.rules.shared.climbing import Climb

A_CLIMBER = BUDGET // 4  # of a plan's budget


class Odds(Struct):
    climb: Climb
    chances: Chances
    alternatives: dict[str, Chances] = {}  # only those that make a difference
    falls: list[Falling] = []
    leaves: list[Aid] = []  # in a plan, what the leader would fix...
    following: Chances | None = None  # ...and a follower's chances after that


def odds_of(climb: Climb, scene: AnyScene, known: Known, with_alternatives: bool = False) -> Odds:
    odds = Odds(climb, chances_of(climb, scene, known))
    if with_alternatives:
        with suppress(TooMany):
            for name, other, there in alternatives(climb, scene):
                if (chances := chances_of(other, there, known)) != odds.chances:
                    odds.alternatives[name] = chances
        odds.falls = falls_ahead(climb, scene)
        roped = replace(falls_ahead(climb, with_rope(climb, scene), last=True)[0], roped=True)
        odds.falls += [roped] if roped.outcomes != odds.falls[-1].outcomes else []
    return odds


def merit(odds: Odds) -> tuple[float, float, float]:
    """The likeliest to finish first; then the least likely to fall, and the quickest."""
    return -odds.chances.route.top, odds.chances.route.fall, odds.chances.route.seconds


def as_leader(climb: Climb, scene: AnyScene, plan: Known) -> Odds:
    """Setting pitons on the way, if that opens a pitch."""
    odds = odds_of(climb, scene, plan.for_another())
    if odds.chances.obstacle and not (odds.chances.route.top or climb.lead or climb.down or climb.rope):
        with suppress(TooMany):
            if (leading := odds_of(replace(climb, lead=True), scene, plan.for_another())).chances.route.top:
                return leading
    return odds


def weighed(actions: Sequence[Action], scene: AnyScene, with_alternatives: bool) -> list[Odds]:
    """One climber gets alternatives. Several get a plan, with the leader first."""
    climbs = [replace(each, until_done=False) for each in actions if isinstance(each, Climb)]
    if len(climbs) == 1:
        return [odds_of(climbs[0], scene, Known(), with_alternatives)]
    plan = Known(max(BUDGET, A_CLIMBER * len(climbs)))
    leader, *followers = party = sorted((as_leader(climb, scene, plan) for climb in climbs), key=merit)
    if leader.chances.route.top and not leader.climb.down:
        route = scene.route(leader.climb.route)
        after = after_leading(leader.climb, [climb.who for climb in climbs], scene)
        leader.leaves = [aid for aid in after.route(route.id).aids if aid not in route.aids]
        for each in followers if leader.leaves else ():
            if each.climb.route == route.id:
                with suppress(TooMany):
                    each.following = chances_of(replace(each.climb, lead=False), after, plan.for_another())
    return party
