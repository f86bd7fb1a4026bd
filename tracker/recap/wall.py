"""A route with its chasms, aids and climbers, laid out for SVG. The recap and the live table both draw it."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.model.cast import Cast
from tracker.model.routes import Route, worse
from tracker.model.state import AnyState
from tracker.recap.profile import HEIGHT, WIDTH, Point, Profile, points
from tracker.recap.tokens import APART, RADIUS, Cord, Token, colour_of, cords, handle_of, place_tokens
from tracker.text.sketch import describe_aid

__all__ = ["Mark", "Wall", "colour_of", "draw_wall", "handle_of", "pictured"]

MOST_PITONS = 30  # drawn on one pitch
LABEL_GAP = 15
LABEL_ROOM = 62  # on the right, clear of every token
ROPE_OUT = 5


class Mark(Struct):
    x: float
    y: float
    text: str = ""
    title: str = ""


class Face(Struct):
    """A pitch, or a chasm's walls and floor."""

    route: int
    pitch: int
    points: str
    condition: str
    title: str


class Wall(Struct):
    """A crowd widens it on either side, so the rock keeps its coordinates from one drawing to the next."""

    description: str
    left: float
    width: float
    outline: str  # the points of the rock
    pitches: list[Face]
    ledges: list[str]
    ropes: list[str]
    pitons: list[Mark]
    labels: list[Mark]  # each at the left end of its line
    cords: list[Cord]
    climbers: list[Token]
    height: int = HEIGHT


def pictured(route: Route, state: AnyState) -> Route:
    """A chasm is in the picture of its crossing."""
    return state.routes[route.under[0]] if route.under else route


def chasms(profile: Profile, state: AnyState) -> Iterator[tuple[int, Route]]:
    return ((number, state.routes[profile.route.chasm_id(number)]) for number in profile.gaps)


def faces(profile: Profile, state: AnyState, cast: Cast) -> Iterator[Face]:
    def face(route: Route, number: int, line: list[Point], name: str) -> Face:
        condition = worse(route.pitch(number).condition, state.weather_on(route.id).condition)
        title = f"{name}: {cast.length(route.pitch(number).length)}, {condition}"
        return Face(handle_of(route.id, state, cast), number, points(line), condition, title)

    for number, chasm in chasms(profile, state):
        gap = profile.gaps[number]
        yield face(chasm, 1, [gap.on(1, False), gap.on(0, False), gap.on(0, True), gap.on(1, True)], "Chasm")
    for number in profile.route.numbers:
        yield face(profile.route, number, profile.line(number), f"Pitch {number}")


def rigging(profile: Profile, state: AnyState, cast: Cast) -> tuple[list[str], list[Mark], list[str]]:
    """The ropes, the pitons, and both in words."""
    ropes, pitons, told = [], [], []
    for number, route in (0, profile.route), *chasms(profile, state):
        gap, rope = profile.gaps.get(number), route.aid("rope", 1)
        far = bool(rope and rope.far)
        for aid in route.aids:
            name = describe_aid(aid, cast)
            told.append(f"{name} in the chasm" if gap else f"{name} on pitch {aid.pitch}")
            if aid.kind == "rope" and gap:
                ropes.append(points([gap.on(0, far, ROPE_OUT), gap.on(1, far, ROPE_OUT)]))
            elif aid.kind == "rope":
                ropes.append(points(profile.line(aid.pitch, ROPE_OUT)))
            for at in aid.pitons[:: len(aid.pitons) // MOST_PITONS + 1]:
                x, y = gap.on(min(at / route.length, 1), far) if gap else profile.on(aid.pitch, at)
                pitons.append(Mark(round(x, 1), round(y, 1), title=name))
    return ropes, pitons, told


def labels(profile: Profile, cast: Cast) -> list[Mark]:
    """Of those that would overlap, a chasm's depth is kept first, and then the higher."""
    route, marks = profile.route, list[Mark]()
    wanted = [
        (gap.on(0, True), f"{cast.length(route.pitch(number).drop or 0)} deep", "The bottom of the chasm")
        for number, gap in profile.gaps.items()
    ]
    across = " across" if route.is_crossing else ""
    wanted += [
        (profile.ends[number - 1][1], cast.length(route.top(number)) + across, f"The end of pitch {number}")
        for number in reversed(route.numbers)
        if route.is_crossing or not route.pitch(number).traverse  # it is level with the ledge before it
    ]
    for (x, y), text, title in wanted:
        if all(abs(y - each.y) >= LABEL_GAP for each in marks):
            marks.append(Mark(round(x, 1), round(y, 1), text, title))
    return marks


def draw_wall(route: Route, state: AnyState, cast: Cast) -> Wall:
    profile = Profile(route := pictured(route, state), APART * len(state.party) + RADIUS)
    tokens = place_tokens(profile, state, cast)
    climbers, edge = list(tokens.values()), profile.edge()
    left = min([0, *[each.x - RADIUS - 8 for each in climbers]])
    right = max([WIDTH, *[each.x + RADIUS + LABEL_ROOM for each in climbers]])
    ropes, pitons, aids = rigging(profile, state, cast)
    marks = labels(profile, cast)
    told = [f"{route.name}, {cast.length(route.length)}"]
    told += [f"A chasm {cast.length(chasm.length)} deep" for _, chasm in chasms(profile, state)]
    return Wall(
        ". ".join([*told, *aids, *[each.title for each in climbers]]),
        left,
        right - left,
        points([(left, HEIGHT), (left, edge[0][1]), *edge, (right, edge[-1][1]), (right, HEIGHT)]),
        list(faces(profile, state, cast)),
        list(map(points, profile.ledges())),
        ropes,
        pitons,
        marks,
        list(cords(tokens, state)),
        climbers,
    )
