"""Where a route lies on the page, seen from the side. Heights are to scale; widths make room to stand."""

import math

from msgspec import Struct

from tracker.model.routes import Pitch, Route
from tracker.model.units import Feet

WIDTH, HEIGHT = 320, 320
MIDDLE, TOP, GROUND = 165, 36, 294
SPREAD, CROSSING = 170, 130  # the most that a route reaches across, and how far a crossing does
LEDGE, SHELF, GAP = 48, 14, 72  # the widths of a ledge, a chasm's rim, and the narrowest chasm

Point = tuple[float, float]


def points(path: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in path)


def floor_of(route: Route, number: int) -> Feet:
    """The height of the bottom of that pitch's chasm. It may be below the route's foot."""
    return route.height(route.foot(number)) - (route.pitch(number).drop or 0)


def run_of(pitch: Pitch, scale: float) -> float:
    if pitch.traverse:
        return max(pitch.length * scale, GAP)
    return pitch.length * scale * math.cos(math.radians(pitch.angle))


class Gap(Struct):
    """A chasm: the x of its two walls, and the y of its rim and its floor."""

    near: float
    far: float
    rim: float
    floor: float

    def on(self, share: float, far: bool, out: float = 0) -> Point:
        """So far up one of its walls."""
        return self.far - out if far else self.near + out, self.floor + (self.rim - self.floor) * share


class Profile:
    """The rock is on the right of the face, and the open air on its left."""

    def __init__(self, route: Route, room: float = 0) -> None:
        """A ledge has that much `room`, where the picture can spare it."""
        self.route, self.ledge = route, max(LEDGE, room)
        low = min([0, *[floor_of(route, number) for number in route.numbers]])
        high = route.height(route.length)
        self.scale = (GROUND - TOP) / (high - low or 1)
        self.base = GROUND + low * self.scale if high > low else HEIGHT / 2
        spans = self.spans()
        xs = [0, *[x for span in spans for x in span]]
        width = max(xs) - min(xs)
        squeeze = CROSSING / width if route.is_crossing else SPREAD / max(width, SPREAD)
        middle = (min(xs) + max(xs)) / 2
        self.ends: list[tuple[Point, Point]] = []
        self.gaps: dict[int, Gap] = {}
        for number, span in enumerate(spans, 1):
            rim, start, end = (MIDDLE + (x - middle) * squeeze for x in span)
            foot = self.y(route.height(route.foot(number)))
            self.ends.append(((start, foot), (end, self.y(route.height(route.top(number))))))
            if route.pitch(number).drop:
                self.gaps[number] = Gap(rim, max(start, end), foot, self.y(floor_of(route, number)))

    def spans(self) -> list[tuple[float, float, float]]:
        """For each pitch, how far across the ground before it ends, and it starts and ends."""
        x, spans, below = 0.0, [], None
        for pitch in self.route.pitches:
            if below:
                x += self.ledge if below.ledge else SHELF if pitch.drop else 0
            run = run_of(pitch, self.scale)
            start = x + (max(GAP - max(run, 0), 0) if pitch.drop else 0)
            spans.append((x, start, start + run))
            x, below = start + run, pitch
        return spans

    def y(self, height: Feet) -> float:
        return self.base - height * self.scale

    def on(self, number: int, distance: Feet, out: float = 0) -> Point:
        """The point so far up a pitch, and so many pixels out from its face."""
        (x0, y0), (x1, y1) = self.ends[number - 1]
        across, up = x1 - x0, y1 - y0
        share = min(max(distance / self.route.pitch(number).length, 0), 1)
        out /= math.hypot(across, up) or 1
        return x0 + across * share + up * out, y0 + up * share - across * out

    def line(self, number: int, out: float = 0) -> list[Point]:
        return [self.on(number, 0, out), self.on(number, self.route.pitch(number).length, out)]

    def edge(self) -> list[Point]:
        """Of the rock, from the foot to the top, and down into each chasm."""
        edge = []
        for number, (start, end) in enumerate(self.ends, 1):
            if gap := self.gaps.get(number):
                edge += [gap.on(1, False), gap.on(0, False), gap.on(0, True)]
            edge += [end] if gap and end[0] > start[0] else [start, end]
        return edge

    def ledges(self) -> list[list[Point]]:
        return [
            [self.ends[number - 1][1], gap.on(1, False) if gap else self.ends[number][0]]
            for number in self.route.numbers[:-1]
            for gap in [self.gaps.get(number + 1)]
            if self.route.pitch(number).ledge
        ]
