"""Who can act, and where they are."""

from tracker.errors import Refusal
from tracker.model.judging import AnyScene, Interrupted, Table
from tracker.model.routes import Route
from tracker.model.state import AnyCharacter, AnyState, Body, Character
from tracker.model.units import Feet
from tracker.model.wording import quoted


def in_play(table: Table[Body], who: int) -> Character[Body]:
    if (character := table.character(who)).retired:
        raise Refusal(f"{character.name} is retired.", f"tracker character return {quoted(character.name)}")
    return character


def actor(table: Table[Body], who: int) -> Character[Body]:
    """Someone who is able to act."""
    refuse_helpless(character := in_play(table, who))
    return character


def refuse_helpless(character: AnyCharacter) -> None:
    if condition := character.helpless:
        raise Refusal(
            f"{character.name} is {condition}, and can't act.",
            f"If that has passed: tracker log condition {quoted(character.name)} --remove {condition}",
        )


def begin_acting(table: Table[Body], character: Character[Body]) -> None:
    """Call once nothing can be refused. The character gets up, unless their game stops them."""
    if not table.ruleset.can_go_on(table, character):
        raise Interrupted
    table.relieve(character, "prone")


def route_meant(scene: AnyScene, character: AnyCharacter, named: int | None, hint: str) -> Route:
    """The route named, or else the one that the character is on. `hint` has a {route} to fill."""
    if named is None and character.route is None:
        routes = scene.state.listed_routes
        raise Refusal(
            f"{character.name} is not on a route.",
            "tracker log " + hint.format(who=quoted(character.name), route=quoted(routes[-1].name))
            if routes
            else "Add one first: tracker route add Crag --pitch 60ft",
        )
    return scene.route(character.route if named is None else named)


def starting_point(scene: AnyScene, character: AnyCharacter, route: Route, down: bool = False) -> Feet:
    """Where the character is on that route, or would join it."""
    if (spot := scene.state.spot_on(route, character)) is not None:
        return spot
    move = f"tracker log move {quoted(character.name)} {quoted(route.name)} --to {'top' if down else 'foot'}"
    if (stance := scene.state.stance(character)) != "standing":
        raise Refusal(
            f"{character.name} is still {stance} on {scene.route(character.route).name}.",
            f"Finish that climb, or: {move}",
        )
    if (here := scene.state.route_of(character)) and here.under:
        raise Refusal(f"{character.name} is down in {here.name}.", f"Climb out, be hauled out, or: {move}")
    return route.length if down else 0.0


def refuse_if_holding(scene: AnyScene, holder: AnyCharacter) -> None:
    for each in hanging_from(scene.state, holder):
        raise would_drop(scene, each, f"{holder.name} is holding {each.name}")


def hanging_from(state: AnyState, holder: AnyCharacter) -> list[AnyCharacter]:
    others = map(state.characters.__getitem__, holder.partners)
    return [
        each
        for each in others
        if each.hold and each.hold.partner == holder.id and state.stance(each) == "hanging"
    ]


def would_drop(scene: AnyScene, hanger: AnyCharacter, cause: str) -> Refusal:
    name, partner = quoted(hanger.name), hanger.hold and hanger.hold.partner
    hauler = quoted(scene.character(partner).name) if partner else "WHO"
    drop = f"untie {name} --cut" if partner else f"cut {quoted(scene.route(hanger.route).name)}"
    drop = drop if partner or not (hanger.hold and hanger.hold.piton) else f"fall {name}"
    return Refusal(
        f"{cause}, who would fall from {scene.length(hanger.along)}.",
        f"Let them climb on, or lower them: tracker log haul {name} --by {hauler} --down."
        f" To drop them: log {drop}",
    )


def pitch_ahead(character: AnyCharacter, route: Route, along: Feet, down: bool, verb: str) -> int:
    number = route.pitch_ahead(along, down)
    if number is None:
        other_way = f"tracker log {verb} {quoted(character.name)}{'' if down else ' --down'}"
        raise Refusal(
            f"{character.name} is already at the {route.end(not down)} of {route.name}.",
            f"Name another route, or go the other way: {other_way}"
            if verb == "climb"
            else "Name another route.",
        )
    return number


def same_pitch(character: AnyCharacter, declared: int | None, ahead: int) -> None:
    """A corrected past must not turn a ruling into a different one."""
    if ahead != declared:
        raise Refusal(f"{character.name} would now start on pitch {ahead}, not pitch {declared}.")


def existing_pitch(route: Route, number: int | None) -> int:
    if number is None or number not in route.numbers:
        raise Refusal(
            f"{route.name} has no pitch {number}: its highest is {len(route.pitches)}.",
            f"tracker route show {quoted(route.name)}",
        )
    return number


def be_between(
    scene: AnyScene, character: AnyCharacter, route: Route, low: Feet, high: Feet, why: str
) -> None:
    """Refuse unless the character is on that stretch of the route. `why` says where they should be."""
    along = scene.state.spot_on(route, character)
    if along is None or not low <= route.snapped(along) <= high:
        where = "not on" if along is None else f"at {scene.length(along)} on"
        spot = "top" if low == route.length else f"{low:.10g}ft"
        move = f"tracker log move {quoted(character.name)} {quoted(route.name)} --to {spot}"
        raise Refusal(
            f"{character.name} is {where} {route.name}, and must be {why} ({scene.length(low)}).",
            f"Climb there first, or: {move}",
        )


def where_working(scene: AnyScene, who: int, named: int | None) -> tuple[int, int]:
    """The route that someone is on, and the pitch that they last climbed into."""
    worker = scene.character(who)
    route = route_meant(scene, worker, named, "move {who} {route} --to top")
    return route.id, route.pitch_below(scene.state.spot_on(route, worker) or 0) or 1
