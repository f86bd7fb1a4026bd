"""What it makes sense for a character to do where they are. The game's own rules say which are allowed."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress

from msgspec import Struct

from tracker.campaign.input.options import build
from tracker.errors import TrackerError
from tracker.model.dice import Die, Shown
from tracker.model.judging import Action, AnyScene, Interrupted
from tracker.model.routes import Route
from tracker.model.state import AnyCharacter
from tracker.odds.ascent import next_try
from tracker.odds.branching import QuietTable
from tracker.rules.shared.climbing import Climb
from tracker.rules.shared.goals import next_footing
from tracker.text.odds import percent

OTHER_ROUTES = 3


class Move(Struct):
    label: str
    verb: str
    options: dict[str, object]
    odds: str = ""


class NoDice:
    def roll(self, die: Die, who: int, of: str, read: Callable[[Shown], Hashable], need: str) -> Shown:
        raise Interrupted


def roughly(chance: float) -> str:
    return f"{chance:.0%}" if 0.01 <= chance <= 0.99 else percent(chance)


def climbs(route: Route, along: float, down: bool, gm: bool) -> Iterator[Move]:
    verb = ("Cross back" if down else "Cross") if route.is_crossing else "Climb down" if down else "Climb"
    way: dict[str, object] = {"down": True} if down else {}
    if down:
        yield Move("Back along the rope" if route.is_crossing else "Abseil", "log abseil", {})
    yield Move(verb, "log climb", way)
    if gm:
        goal = next_footing(route, along, down)
        where = "ledge" if 0 < goal < route.length else route.end(not down)
        yield Move(f"{verb}, until the {where}", "log climb", way | {"until": "ledge"})
    if not down:
        if (pitons := route.aid("pitons", number := route.pitch_above(along) or 0)) is None or route.foot(
            number
        ) + pitons.pitons[-1] <= along:
            yield Move("Lead, with pitons", "log climb", {"lead": True})
        yield Move("Along the rope" if route.is_crossing else "Climb the rope", "log climb", {"rope": True})


def candidates(scene: AnyScene, character: AnyCharacter, descending: bool, gm: bool) -> Iterator[Move]:
    state = scene.state
    if route := state.route_of(character):
        yield from climbs(route, character.along, descending, gm)
        if number := route.pitch_below(character.along):
            yield from [Move("Fix a rope", "log rope", {})] * (not route.aid("rope", number))
            yield from [Move("Set pitons", "log pitons", {})] * (not route.aid("pitons", number))
        yield from climbs(route, character.along, not descending, gm=False)
    if route is None or character.along in (0, route.length):
        # Where the rest of the party are, and then the newest.
        busy = {each.route for each in state.party}
        others = [each for each in reversed(state.listed_routes) if each is not route and not each.under]
        for other in sorted(others, key=lambda each: each.id not in busy)[:OTHER_ROUTES]:
            yield Move(
                f"{'Cross' if other.is_crossing else 'Climb'} {other.name}",
                "log climb",
                {"route": other.name},
            )
            if route is None:
                yield Move(f"Lead on {other.name}", "log climb", {"route": other.name, "lead": True})
    yield Move("Rest ten minutes", "log rest", {"for": "10m"})
    yield Move("Rest an hour", "log rest", {"for": "1h"})


def allowed(move: Move, scene: AnyScene) -> Action | None:
    """Whatever refuses an action does so before its first roll."""
    with suppress(TrackerError):
        action = build(scene.ruleset.actions[move.verb], move.options, scene).declared(scene)
        with suppress(Interrupted):
            action.judge(QuietTable(scene.ruleset, scene.state, NoDice(), 0))
        return action
    return None


def moves_of(scene: AnyScene, character: AnyCharacter, descending: bool, gm: bool = False) -> list[Move]:
    moves = []
    for move in candidates(scene, character, descending, gm):
        move.options = {"who": character.name, **move.options}
        if action := allowed(move, scene):
            if isinstance(action, Climb) and not action.repeats and (odds := next_try(action, scene)):
                move.odds = f"{roughly(odds[0])} headway, {roughly(odds[1])} fall"
            moves.append(move)
    return moves
