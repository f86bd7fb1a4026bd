"""Rain, ice and darkness, on every route or on one."""

from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import BadInput
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.references import RouteId
from tracker.model.routes import POOR, SLICK, Pitch, Route, worse
from tracker.model.scenery import WeatherChanged
from tracker.model.state import AnyCharacter, AnyState, Timer, Weather
from tracker.model.units import signed, tell_duration
from tracker.model.working import Term
from tracker.rules.shared.fields import modifiers
from tracker.rules.shared.timing import Lasting, last_for

KINDS = ("clear", "dry", *POOR, *SLICK)


def weathered(state: AnyState, route: Route, pitch: Pitch) -> Pitch:
    return (
        replace(pitch, condition=worse(pitch.condition, state.weather_on(route.id).condition))
        if state.weather
        else pitch
    )


def hindrances(state: AnyState, route: Route, climber: AnyCharacter) -> tuple[Term, ...]:
    """What the weather and the climber's conditions add to each climbing test."""
    own = [
        Term(mod, name, (climber.conditions[name],))
        for name, mod in climber.hindrances.items()
        if name in climber.conditions
    ]
    return *state.weather_on(route.id).mods, *own


def tell_weather(weather: Weather, cast: Cast) -> str:
    parts = [weather.condition] * (weather.condition != "dry")
    parts += [f"{mod.label} {signed(mod.value)}".strip() for mod in weather.mods]
    return (", ".join(parts) or "clear") + (f" on {cast.name(weather.route)}" if weather.route else "")


class SetWeather(Action, frozen=True, kw_only=True, tag="weather.1"):
    """Say what the weather is, in place of what it was. Of its condition and a pitch's, the worse counts."""

    verb: ClassVar[str] = "log weather"
    example: ClassVar[str] = "wet --mod -20:dark --for 2h"
    sited: ClassVar[bool] = False

    condition: Annotated[
        str | None, Arg("What it does to the rock.", parsers.choice(*KINDS), "|".join(KINDS), positional=True)
    ] = None
    mods: Annotated[
        tuple[Term, ...],
        Arg(
            "A modifier to each climbing test; may be repeated.",
            modifiers,
            "N[:LABEL]",
            many=True,
            option="mod",
        ),
    ] = ()
    route: Annotated[RouteId | None, Arg("Only on that route.", parsers.route, "ROUTE")] = None
    seconds: Lasting = None

    @property
    def weather(self) -> Weather:
        return Weather(
            self.route,
            self.condition if self.condition in POOR + SLICK and self.condition else "dry",
            self.mods,
        )

    def declare(self, scene: AnyScene) -> Self:
        if not (self.condition or self.mods):
            raise BadInput(
                "weather needs a condition, or a --mod.", f"For example: tracker log weather {self.example}"
            )
        return self

    def judge(self, table: AnyTable) -> None:
        if self.route:
            table.route(self.route)
        table.emit(WeatherChanged(self.weather))
        last_for(table, Timer("weather", 0, of=str(self.route or "")), self.seconds)

    def headline(self, cast: Cast) -> str:
        lasting = f", for {tell_duration(self.seconds)}" if self.seconds else ""
        return f"Weather: {tell_weather(self.weather, cast)}{lasting}"
