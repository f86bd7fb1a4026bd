"""What the party could do first, played on a scratch copy of the state by the game's own actions."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.events import ConditionEnded, FatigueChanged, SheetChanged
from tracker.model.judging import AnyScene, Scene
from tracker.model.movements import Moved
from tracker.model.rigging import PitonsSet
from tracker.model.routes import Aid, Route
from tracker.model.units import MINUTE
from tracker.odds.branching import BUDGET, Budget, branches
from tracker.rules.shared.climbing import Climb


def pitches_ahead(climb: Climb, route: Route) -> range:
    return range(1, (climb.pitch or 0) + 1) if climb.down else range(climb.pitch or 1, len(route.pitches) + 1)


def with_route(scene: AnyScene, route: Route) -> AnyScene:
    return Scene(scene.ruleset, replace(scene.state, routes=scene.state.routes | {route.id: route}))


def likeliest(scene: AnyScene, verb: str, **fields: Any) -> Any:
    """The table after the likeliest way for that action to go."""
    ways = branches(scene, scene.ruleset.actions[verb](**fields).judge, Budget(BUDGET))
    return max(ways, key=lambda branch: branch[0])[1]


def with_rope(climb: Climb, scene: AnyScene) -> AnyScene:
    route = scene.route(climb.route)
    for number in pitches_ahead(climb, route):
        if not route.aid("rope", number):
            route = route.with_aid(Aid((0, 0), "rope", number, climb.who))
    return with_route(scene, route)


def pitons_by(setter: int, scene: AnyScene, route: Route, number: int) -> Aid | None:
    there = Scene(scene.ruleset, scene.state.copy())
    there.state.counted = ()
    Moved(setter, route.id, route.length).apply(there.state)
    with suppress(Refusal):
        table = likeliest(there, "log pitons", who=setter, route=route.id, pitch=number)
        return next((event.aid for event in table.events if isinstance(event, PitonsSet)), None)
    return None


def with_pitons(climb: Climb, scene: AnyScene, route: Route) -> tuple[str, Route]:
    """As the party's best hand would most likely set them."""
    setters, name = [each.id for each in scene.state.party] or [climb.who], "with pitons"
    for number in pitches_ahead(climb, route):
        if route.aid("pitons", number):
            continue
        if offers := list(filter(None, [pitons_by(setter, scene, route, number) for setter in setters])):
            best = max(offers, key=lambda aid: aid.bonus)
            setters, route = [best.by or setters[0]], route.with_aid(best)
            name = (
                f"with pitons at +{best.bonus} ({scene.character(setters[0]).name}'s likeliest)"
                if best.bonus
                else name
            )
    return name, route


def alternatives(climb: Climb, scene: AnyScene) -> Iterator[tuple[str, Climb, AnyScene]]:
    route, face = scene.route(climb.route), replace(climb, rope=False, lead=False)
    roped = with_rope(climb, scene)
    if roped.route(route.id) != route:
        yield "with a rope", face, roped
    elif climb.rope:
        yield "on the face, beside the rope", face, scene
    name, pitoned = with_pitons(climb, scene, route)
    if pitoned != route:
        yield name, face, with_route(scene, pitoned)
    yield f"{'down' if climb.down else 'up'} the rope itself", replace(face, rope=True), roped
    with suppress(Refusal):
        rested = likeliest(scene, "log rest", who=(climb.who,), seconds=10 * MINUTE)
        if any(isinstance(event, FatigueChanged | ConditionEnded) for event in rested.events):
            yield "after ten minutes' rest", climb, rested
    burden, sheet = scene.ruleset.unburdened
    if sheet.items() - scene.ruleset.sheet(scene.character(climb.who).sheet).items():
        lighter = Scene(scene.ruleset, scene.state.copy())
        SheetChanged(climb.who, sheet).apply(lighter.state)
        yield f"without {burden}", climb, lighter
