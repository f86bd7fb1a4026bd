"""A route in profile, laid out for SVG: the rock is on the right, and the climbers are on the left."""

import math
from collections import Counter

from msgspec import Struct

from tracker.model.cast import Cast
from tracker.model.routes import Route
from tracker.model.state import AnyState
from tracker.model.units import Feet
from tracker.text.sketch import describe_aid
from tracker.text.status import position

WIDTH, HEIGHT = 300, 320
LEFT, RIGHT, TOP, GROUND = 72, 215, 34, 296
LEDGE = 66
COLOURS = 8
MOST_PITONS = 30  # drawn on one pitch
LABEL_GAP = 15
TOKEN_GAP = 21
TOKENS_ABREAST = 3

Point = tuple[float, float]


class Mark(Struct):
    x: float
    y: float
    text: str = ""
    title: str = ""
    colour: int = 0


class Wall(Struct):
    description: str
    outline: str  # the points of the rock
    pitches: list[tuple[str, str]]  # each one's points, and what it is like
    ledges: list[str]
    ropes: list[str]
    pitons: list[Mark]
    labels: list[Mark]
    climbers: list[Mark]
    width: int = WIDTH
    height: int = HEIGHT


def points(path: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in path)


def colour_of(id: int, state: AnyState) -> int:
    return list(state.characters).index(id) % COLOURS


class Profile:
    """Where each pitch starts and ends on the page."""

    def __init__(self, route: Route) -> None:
        self.route = route
        runs = [
            each.length * (1 if each.traverse else math.cos(math.radians(each.angle)))
            for each in route.pitches
        ]
        ledges = [pitch.ledge for pitch in route.pitches[:-1]]
        step = min(LEDGE, (RIGHT - LEFT) * 0.6 / max(sum(ledges), 1))
        up = (GROUND - TOP) / max(route.height(route.length), 1)
        across = min(up, (RIGHT - LEFT - step * sum(ledges)) / max(sum(map(abs, runs)), 1))
        x, ends = 0.0, []
        y = GROUND if route.height(route.length) else (GROUND + TOP) / 2
        for pitch, run, ledge in zip(route.pitches, runs, [*ledges, False], strict=True):
            ends.append(((x, y), (x := x + run * across, y := y - pitch.rise(pitch.length) * up)))
            x += step * ledge
        xs = [point[0] for pair in ends for point in pair]
        shift = (LEFT + RIGHT - min(xs) - max(xs)) / 2
        self.ends = [((a[0] + shift, a[1]), (b[0] + shift, b[1])) for a, b in ends]

    def on(self, number: int, distance: Feet, out: float = 0) -> Point:
        """The point so far up a pitch, and so many pixels out from its face."""
        (x0, y0), (x1, y1) = self.ends[number - 1]
        share = min(max(distance / self.route.pitch(number).length, 0), 1)
        span = math.hypot(x1 - x0, y1 - y0) or 1
        return x0 + (x1 - x0) * share + (y1 - y0) / span * out, y0 + (y1 - y0) * share - (
            x1 - x0
        ) / span * out

    def line(self, number: int, out: float = 0) -> str:
        return points([self.on(number, 0, out), self.on(number, self.route.pitch(number).length, out)])


def tokens(profile: Profile, state: AnyState, cast: Cast) -> list[Mark]:
    route, marks, crowd = profile.route, [], Counter[tuple[int, int]]()
    for each in state.characters.values():
        if each.route == route.id:
            number = route.pitch_below(each.along) or 1
            standing = route.is_footing(each.along) and each.along in route.ends
            x, y = profile.on(number, each.along - route.foot(number), 0 if standing else 15)
            at_top = each.along >= route.length
            if standing:
                wall = profile.ends[number][0][0] if 0 < each.along < route.length else x
                x, y = wall + (13 if at_top else -14 if each.along else -20), y - 12
            row, nth = divmod(crowd[spot := (round(x / TOKEN_GAP), round(y / TOKEN_GAP))], TOKENS_ABREAST)
            crowd[spot] += 1
            x, y = x + nth * TOKEN_GAP * (1 if at_top else -1), max(y - row * TOKEN_GAP, 11)
            title = f"{each.name}: {position(each, state, cast)}"
            marks.append(Mark(round(x, 1), round(y, 1), each.name[:2], title, colour_of(each.id, state)))
    return marks


def labels(profile: Profile, cast: Cast) -> list[Mark]:
    route, marks = profile.route, list[Mark]()
    for number in reversed(route.numbers):
        y = profile.ends[number - 1][1][1] + 14
        if not marks or y - marks[-1].y >= LABEL_GAP:
            x = profile.ends[number - 1][1][0]
            marks.append(Mark(round(x, 1), round(y, 1), cast.length(route.top(number)), f"pitch {number}"))
    return marks


def draw_wall(route: Route, state: AnyState, cast: Cast) -> Wall:
    profile = Profile(route)
    face = []
    for pitch, (start, end) in zip(route.pitches, profile.ends, strict=True):
        chasm = [(start[0], HEIGHT), (end[0], HEIGHT)] if pitch.drop and pitch.traverse else []
        face += [start, *chasm, end]
    pitons = []
    for aid in route.aids:
        for at in aid.pitons[:: len(aid.pitons) // MOST_PITONS + 1]:
            x, y = profile.on(aid.pitch, at)
            pitons.append(Mark(round(x, 1), round(y, 1), title=describe_aid(aid, cast)))
    climbers = tokens(profile, state, cast)
    told = [f"{describe_aid(aid, cast)} on pitch {aid.pitch}" for aid in route.aids] + [
        each.title for each in climbers
    ]
    return Wall(
        ". ".join([f"{route.name}, {cast.length(route.length)}", *told]),
        points([(0, HEIGHT), (0, face[0][1]), *face, (WIDTH, face[-1][1]), (WIDTH, HEIGHT)]),
        [(profile.line(number), route.pitch(number).condition) for number in route.numbers],
        [points([a[1], b[0]]) for a, b in zip(profile.ends, profile.ends[1:], strict=False) if a[1] != b[0]],
        [profile.line(aid.pitch, out=6) for aid in route.aids if aid.kind == "rope"],
        pitons,
        labels(profile, cast),
        climbers,
    )
