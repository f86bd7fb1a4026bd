"""Where everyone is, how they are, and what is fixed on each route."""

from tracker.campaign import Ruling
from tracker.model.cast import Cast
from tracker.model.judging import AnyScene
from tracker.model.parsers import cast_of
from tracker.model.rigging import tell_gear
from tracker.model.routes import Route
from tracker.model.state import FAIR, AnyCharacter, AnyState
from tracker.model.units import show_length, signed, tell_duration
from tracker.model.wording import listed
from tracker.rules.shared.timing import label, running
from tracker.rules.shared.weather import tell_weather
from tracker.store.history import Correction
from tracker.text.corrections import tell_correction
from tracker.text.lines import INDENT, Line, columns
from tracker.text.sketch import describe_aid, sketch, suspension

MOST_DUE = 3


def position(character: AnyCharacter, state: AnyState, cast: Cast) -> str:
    route = state.route_of(character)
    if route is None:
        return "off the routes"
    if not 0 < character.along < route.length:
        return f"{route.name}, at the {route.end(character.along > 0)}"
    stance, height = str(state.stance(character)), state.height(character)
    whole = show_length(height, cast.units, decimals=0)
    up = f" ({whole} up)" if height and whole != show_length(character.along, cast.units, decimals=0) else ""
    if stance == "standing":
        number = route.pitch_below(character.along) or 1
        stance = (
            "on the ledge"
            if route.pitch(number).ledge and character.along == route.top(number)
            else "on the slope"
        )
    return f"{route.name}, {stance} at {cast.length(character.along)}{up}{suspension(character, state, cast)}"


def pack(character: AnyCharacter, cast: Cast) -> str:
    return listed(
        [tell_gear(kind, amount, cast) for kind, amount in sorted(character.gear.items()) if amount]
    )


def marked(character: AnyCharacter) -> str:
    marks = {"secret": character.secret, "NPC": character.is_npc, "retired": character.retired}
    return " ".join([character.name, *[f"[{mark}]" for mark, holds in marks.items() if holds]])


def shown_conditions(scene: AnyScene, character: AnyCharacter) -> list[str]:
    """With what each adds to a climb. The dead have only the one."""
    mods = {} if scene.veils(character) else character.hindrances
    names = ["dead"] if "dead" in character.conditions else scene.ruleset.conditions_of(character)
    return [f"{name} {signed(mods[name])}" if mods.get(name) else name for name in names]


def outlook(scene: AnyScene, cast: Cast) -> list[str]:
    """The weather, and what falls due next."""
    state = scene.state
    told = [f"Weather: {tell_weather(each, cast)}" for each in state.weather if each != FAIR]
    due = [
        (timer.at, what)
        for timer in running(state)
        if (what := label(scene, timer)) and not (timer.who and scene.veils(state.characters[timer.who]))
    ]
    if due:
        at = min(due)[0]
        soonest = list(dict.fromkeys(what for when, what in due if when == at))
        soonest[MOST_DUE:] = [f"{len(soonest) - MOST_DUE} more"] * (len(soonest) > MOST_DUE)
        told.append(f"In {tell_duration(max(at - state.clock, 0))}: {listed(soonest)}")
    return told


def party(scene: AnyScene, cast: Cast, characters: list[AnyCharacter]) -> list[Line]:
    rows = [[marked(each), position(each, scene.state, cast), scene.vitals(each)] for each in characters]
    lines = []
    for each, row in zip(characters, columns(rows), strict=True):
        lines.append(Line(row))
        if conditions := shown_conditions(scene, each):
            lines.append(Line(INDENT + ", ".join(conditions).upper(), "alarm"))
        lines += [Line(INDENT + injury) for injury in scene.tell_injuries(each)]
        if each.partners:
            lengths = [cast.length(tie.length) for tie in scene.state.ties if each.id in tie.members]
            lines.append(
                Line(
                    f"{INDENT}tied to {cast.all(each.partners)}{f', on {listed(lengths)}' if lengths else ''}"
                )
            )
        if not scene.veils(each) and (carried := pack(each, cast)):
            lines.append(Line(f"{INDENT}carries {carried}"))
    return lines


def aids_on(route: Route, cast: Cast) -> str:
    aids = sorted(route.aids, key=lambda aid: (aid.pitch, aid.kind))
    return " · ".join(f"pitch {aid.pitch}: {describe_aid(aid, cast)}" for aid in aids) or "no aids"


def route_list(routes: list[Route], cast: Cast) -> list[Line]:
    rows = [[route.name, cast.length(route.length), aids_on(route, cast)] for route in routes]
    return [Line(row) for row in columns(rows)]


def status(
    scene: AnyScene, who: int | None = None, cast: Cast | None = None, retired: bool = False
) -> list[Line]:
    """Routes with someone on them are drawn, and the others get a line."""
    state, cast = scene.state, cast or cast_of(scene)
    characters = list(state.characters.values()) if retired else state.in_play
    characters = [scene.character(who)] if who else characters
    clock = f"clock {tell_duration(state.clock)}"
    if who and (own := characters[0].clock) != state.clock:
        clock += f" ({characters[0].name}'s own: {tell_duration(own)})"
    lines = [Line(" · ".join(filter(None, [state.name, scene.ruleset.title, clock])), "heading")]
    lines += [*map(Line, outlook(scene, cast)), Line()]
    lines += party(scene, cast, characters) or [
        Line(f"No characters yet. Add one: tracker character add Ada {scene.ruleset.sheet_example}", "faint")
    ]
    occupied = {each.route for each in characters}
    for route in state.routes.values():
        if route.id in occupied:
            lines += [Line(), *sketch(route, state, cast)]
    if others := [route for route in state.listed_routes if route.id not in occupied and who is None]:
        lines += [Line(), *route_list(others, cast)]
    return lines


def disputes(contests: list[tuple[Ruling, Correction]], cast: Cast) -> list[Line]:
    rows = [
        f"#{ruling.number} is {told}" if cast.numbered else f"{ruling.action.headline(cast)}: {told}"
        for ruling, contest in contests
        for told in [tell_correction(contest, ruling.number, cast)]
    ]
    return [Line(), *[Line(row, "alarm") for row in rows]] if rows else []


def at_a_glance(scene: AnyScene, cast: Cast) -> str:
    """The whole party, in a line."""
    told = []
    for each in scene.state.in_play:
        route = scene.state.route_of(each)
        where = (
            [f"{show_length(each.along, cast.units, bare=True)}/{cast.length(route.length)}"] if route else []
        )
        told.append(
            " ".join(
                [
                    each.name,
                    *where,
                    scene.vitals(each),
                    *map(str.upper, shown_conditions(scene, each)),
                ]
            )
        )
    return " │ ".join(told)
