"""The events of a scene: who is in it and what they are called, the weather, more of a route, and timers."""

from typing import ClassVar

from msgspec.structs import replace

from tracker.model.cast import Cast
from tracker.model.events import Event, Personal
from tracker.model.references import Amount, CharacterId, RouteId
from tracker.model.routes import Pitch
from tracker.model.state import AnyCharacter, AnyState, Timer, Weather
from tracker.model.units import tidy


class Renamed(Personal, frozen=True, tag="renamed.1"):
    name: str

    visible: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.name = self.name


class RouteRenamed(Event, frozen=True, tag="route-renamed.1"):
    route: RouteId
    name: str

    def apply(self, state: AnyState) -> None:
        if route := state.routes.get(self.route):
            state.put_route(replace(route, name=self.name))


class Left(Personal, frozen=True, tag="left.1"):
    """Off the routes."""

    visible: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.route, character.along, character.hanging, character.hold = None, 0.0, False, None


class Retired(Personal, frozen=True, tag="retired.1"):
    retired: bool = True

    visible: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        if character := state.characters.get(self.who):
            state.least_clock, character.retired = state.clock, self.retired


class Looked(Personal, frozen=True, tag="looked.1"):
    """Never stored: it is what the players are told in place of an NPC's harm or healing."""

    health: str

    def tell(self, cast: Cast) -> str:
        return f"looks {self.health}" if self.health != "down" else ""


class RouteExtended(Event, frozen=True, tag="route-extended.1"):
    """Climbers and aids keep their spots on the rock, and the old end becomes a ledge."""

    route: RouteId
    pitches: tuple[Pitch, ...]
    below: bool = False

    def apply(self, state: AnyState) -> None:
        if (route := state.routes.get(self.route)) is None:
            return
        lower, upper = (self.pitches, route.pitches) if self.below else (route.pitches, self.pitches)
        shift = len(self.pitches) * self.below
        aids = tuple(replace(aid, pitch=aid.pitch + shift) for aid in route.aids)
        pitches = (*lower[:-1], replace(lower[-1], ledge=True), *upper)
        state.put_route(longer := replace(route, pitches=pitches, aids=aids, below=route.below + shift))
        for each in state.characters.values():
            if each.route == route.id:
                each.along = longer.snapped(tidy(each.along + longer.top(shift)))


class WeatherChanged(Event, frozen=True, tag="weather-changed.1"):
    weather: Weather

    def apply(self, state: AnyState) -> None:
        route = self.weather.route
        state.weather = (*[each for each in state.weather if route not in (None, each.route)], self.weather)


class WeatherEnded(Event, frozen=True, tag="weather-ended.1"):
    route: RouteId | None = None

    def apply(self, state: AnyState) -> None:
        state.weather = tuple(each for each in state.weather if each.route != self.route)

    def as_known(self, known: AnyState) -> Event | None:
        return self if any(each.route == self.route for each in known.weather) else None

    def tell(self, cast: Cast) -> str:
        return f"the weather clears{f' on {cast.name(self.route)}' if self.route else ''}"


class TimerSet(Event, frozen=True, tag="timer-set.1"):
    timer: Timer

    minor: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        state.timers = (*[each for each in state.timers if each.key != self.timer.key], self.timer)


class TimerEnded(Event, frozen=True, tag="timer-ended.1"):
    kind: str
    who: CharacterId | None
    of: str
    turn: Amount = 0  # the one that fell due, if that is why

    minor: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        state.timers = tuple(each for each in state.timers if each.key != (self.kind, self.who, self.of))


EVENTS = (
    Renamed,
    RouteRenamed,
    Left,
    Retired,
    RouteExtended,
    WeatherChanged,
    WeatherEnded,
    TimerSet,
    TimerEnded,
)
