"""A plan for several climbers: what the leader would leave behind, out of all their packs."""

from collections.abc import Sequence
from contextlib import suppress

from tracker.errors import Refusal
from tracker.model.judging import AnyScene, Scene
from tracker.model.movements import Moved
from tracker.odds.alternatives import likeliest
from tracker.odds.branching import quiet_table
from tracker.rules.shared.climbing import Climb
from tracker.rules.shared.legs import is_free


def pooled(scene: AnyScene, leader: int, party: Sequence[int]) -> AnyScene:
    state = scene.state.copy()
    packs = [state.characters[id].gear for id in dict.fromkeys([leader, *party])]
    for id in party:
        state.characters[id].gear = {}
    state.characters[leader].gear = {kind: sum(each.get(kind, 0) for each in packs) for kind in state.counted}
    return Scene(scene.ruleset, state)


def after_leading(climb: Climb, party: Sequence[int], scene: AnyScene) -> AnyScene:
    """With the leader at the end, and a rope and pitons on each pitch, from the lowest, while they last."""
    scene, route = pooled(scene, climb.who, party), scene.route(climb.route)
    start = scene.state.spot_on(route, scene.character(climb.who)) or 0.0
    goal = climb.goal(route, start)
    lowest = min(scene.state.spot_on(route, scene.character(id)) or 0.0 for id in party)
    for number in range(route.pitch_above(lowest) or 1, len(route.pitches) + 1):
        if route.top(number) > goal or is_free(quiet_table(scene), route.pitch(number)):
            continue
        Moved(climb.who, route.id, route.top(number)).apply(scene.state)
        if not route.aid("rope", number) and not route.pitch(number).is_rope:
            with suppress(Refusal):
                scene = likeliest(scene, "log rope", who=climb.who, route=route.id, pitches=(number, number))
        if not route.aid("pitons", number):
            with suppress(Refusal):
                scene = likeliest(scene, "log pitons", who=climb.who, route=route.id, pitch=number)
    Moved(climb.who, route.id, goal).apply(scene.state)
    scene.state.ties = ()  # they go up a pitch at a time, so the rope between them reaches
    return scene
