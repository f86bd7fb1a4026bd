"""Exact odds, from the rules' own code run with dice that branch. Nothing here knows any rule."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.judging import Action, AnyScene
from tracker.odds.alternatives import alternatives, with_rope
from tracker.odds.ascent import Chances, chances_of
from tracker.odds.attempts import Known
from tracker.odds.falling import Falling, falls_ahead
from tracker.rules.shared.climbing import Climb


class Odds(Struct):
    climb: Climb
    chances: Chances
    alternatives: dict[str, Chances] = {}  # only those that make a difference
    falls: list[Falling] = []


def odds_of(action: Action, scene: AnyScene, with_alternatives: bool) -> Odds:
    assert isinstance(action, Climb)
    climb, known = replace(action, until_done=False), Known()
    odds = Odds(climb, chances_of(climb, scene, known))
    if with_alternatives:
        for name, other, there in alternatives(climb, scene):
            if (chances := chances_of(other, there, known)) != odds.chances:
                odds.alternatives[name] = chances
        odds.falls = falls_ahead(climb, scene)
        roped = replace(falls_ahead(climb, with_rope(climb, scene))[-1], roped=True)
        odds.falls += [roped] if roped.outcomes != odds.falls[-1].outcomes else []
    return odds


def ranked(party: list[Odds]) -> list[Odds]:
    """The likeliest to finish first; then the least likely to fall, and the quickest."""
    return sorted(
        party, key=lambda odds: (-odds.chances.route.top, odds.chances.route.fall, odds.chances.route.seconds)
    )
