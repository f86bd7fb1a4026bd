"""What no campaign can come to, even where the GM has rulings kept as they were played."""

from collections.abc import Iterable, Iterator

from tracker.errors import TrackerError
from tracker.model.judging import AnyScene
from tracker.model.routes import HAIR, Route
from tracker.model.state import AnyCharacter
from tracker.model.wording import folded


def namesakes(one: AnyCharacter | Route, others: Iterable[AnyCharacter | Route]) -> Iterator[str]:
    if any(other.id != one.id and folded(other.name) == folded(one.name) for other in others):
        yield f"There would be two called {one.name}."


def flaws_of_character(scene: AnyScene, character: AnyCharacter) -> Iterator[str]:
    yield from namesakes(character, scene.state.characters.values())
    if (route := scene.state.route_of(character)) and character.along > route.length + HAIR:
        yield f"{character.name} would be at {scene.length(character.along)} on {route.name}, past its end."
    try:
        scene.ruleset.sheet(character.sheet)
    except TrackerError as error:
        yield error.message


def flaws_of_route(scene: AnyScene, route: Route) -> Iterator[str]:
    yield from namesakes(
        route, [each for each in scene.state.routes.values() if not (each.under or route.under)]
    )
    for character in scene.state.characters.values():
        if character.route == route.id:
            yield from flaws_of_character(scene, character)


def impossibility(scene: AnyScene, subjects: set[int]) -> str:
    """The first thing about those characters and routes that can't be so."""
    state = scene.state
    flaws = [
        *[
            flaws_of_character(scene, state.characters[id])
            for id in sorted(subjects & state.characters.keys())
        ],
        *[flaws_of_route(scene, state.routes[id]) for id in sorted(subjects & state.routes.keys())],
    ]
    return next((flaw for each in flaws for flaw in each), "")
