"""Where a fall ends, and how far it goes, if nothing stops it."""

from functools import cached_property

from msgspec import Struct

from tracker.model.judging import AnyScene
from tracker.model.movements import Fell
from tracker.model.routes import GENTLE, HAIR, Route
from tracker.model.units import Feet, tidy

SHEER = 90


class Drop(Struct, frozen=True, dict=True):
    route: Route | None
    number: int  # the pitch that it is from
    start: Feet
    end: Feet
    distance: Feet  # the height that hurts
    floor: Feet = 0.0  # the landing's height, above the route's foot
    chasm: int | None = None  # the one that it ends in

    @cached_property
    def steepest(self) -> float:
        """The steepest pitch fallen along. Open air, and a chasm, are sheer."""
        route = self.route
        if route is None or self.chasm:
            return SHEER
        angles = [
            route.pitch(number).angle
            for number in route.numbers
            if route.foot(number) < self.start - HAIR and route.top(number) > self.end + HAIR
            if not route.pitch(number).traverse
        ]
        return max(angles, default=SHEER)

    @property
    def wall(self) -> Route | None:
        """The route, if the fall passes any of it: only then can something on it stop the fall."""
        return self.route if self.distance and (self.start != self.end or self.chasm) else None

    def reaches(self, last: Feet, point: Feet) -> bool:
        """Whether a point can hold someone who is at `last`: they fall as far again as the rope between."""
        above = self.route.height(point) - self.floor if self.route else 0
        return above > HAIR and self.route is not None and self.route.swing(last, point) <= above + HAIR

    def landing(self, who: int) -> Fell:
        if self.route is None:
            return Fell(who, None, self.start, self.end, self.distance)
        number = self.route.pitch_below(self.end)
        ledge = not number or (self.route.pitch(number).ledge and self.end == self.route.top(number))
        return Fell(
            who,
            self.route.id,
            self.start,
            0.0 if self.chasm else self.end,
            self.distance,
            self.chasm,
            not (ledge or self.chasm),
        )


def drop_from(scene: AnyScene, route: Route, number: int, along: Feet) -> Drop:
    """Down pitch by pitch, to a ledge, gentle ground or a chasm."""
    end, slid, height = along, 0.0, route.height(along)
    for below in range(number, 0, -1):
        pitch = route.pitch(below)
        if below < number and pitch.ledge:
            break
        if pitch.drop and not route.under:
            floor = route.height(end) - pitch.drop
            return Drop(route, number, along, end, tidy(height - floor), floor, route.chasm_id(below))
        if pitch.is_ground and pitch.angle < SHEER and pitch.angle < scene.setting("walk_angle"):
            break
        if pitch.is_ground and pitch.angle < GENTLE:
            left = scene.setting("slide") - slid
            if (slid := slid + end - route.foot(below)) >= scene.setting("slide"):
                end = route.snapped(end - left)
                break
        else:
            slid = 0.0
        end = route.foot(below)
    return Drop(route, number, along, end, tidy(height - route.height(end)), route.height(end))


def drop_off(scene: AnyScene, route: Route, along: Feet) -> Drop:
    """For someone who isn't making an attempt: from the pitch last climbed into."""
    return drop_from(scene, route, route.pitch_below(along) or 1, along)
