"""What happens to the scene, and not to anyone in it: a sentence for each kind of event."""

from collections.abc import Callable
from typing import Any

from tracker.model.cast import Cast
from tracker.model.events import Event, PitchChanged
from tracker.model.judging import Action
from tracker.model.rigging import AidFound, AidLost
from tracker.model.scenery import RouteExtended, RouteRenamed, WeatherChanged, WeatherEnded
from tracker.model.state import FAIR, Weather
from tracker.model.wording import listed
from tracker.recap.prose import capital
from tracker.recap.stage import Stage

DARK = "darkness fell"
# By the label of a modifier that hinders.
SKIES = {
    **dict.fromkeys(("dark", "darkness", "night"), DARK),
    **dict.fromkeys(("wind", "windy", "gale", "gusts"), "the wind rose"),
    **dict.fromkeys(("fog", "foggy", "mist"), "fog came down"),
    **dict.fromkeys(("rain", "raining"), "it began to rain"),
    **dict.fromkeys(("snow", "snowing"), "it began to snow"),
    "storm": "a storm broke",
    "cold": "it grew cold",
}


def on(route: int | None, cast: Cast) -> str:
    return f" on {cast.name(route)}" if route else ""


def sky(weather: Weather) -> list[str]:
    """What it would take to bring it on. A label that isn't known is quoted."""
    told = [f"the {'weather' if weather.condition in ('wet', 'icy') else 'going'} turned {weather.condition}"]
    told *= weather.condition != "dry"
    for mod in weather.mods:
        known = SKIES.get(mod.label.lower()) if mod.value < 0 else None
        told.append(known or (f"the weather brought “{mod.label}”" if mod.label else "the weather changed"))
    return list(dict.fromkeys(told))


def weather(event: WeatherChanged | WeatherEnded, action: Action, stage: Stage) -> str:
    """Only what is new."""
    route = event.weather.route if isinstance(event, WeatherChanged) else event.route
    before = sky(next((each for each in reversed(stage.weather) if each.route in (None, route)), FAIR))
    after = sky(stage.state.weather_on(route or 0))
    told = [each for each in after if each not in before]
    if not told and (gone := [each for each in before if each not in after]):
        told = ["the darkness lifted" if gone == [DARK] else f"the weather {'eased' if after else 'cleared'}"]
    return capital(listed(told)) + on(route, stage.cast) if told else ""


def lost(event: AidLost, action: Action, stage: Stage) -> str:
    what = "rope was" if event.kind == "rope" else "pitons were"
    return (
        "The rope was cut"
        if action.verb == "log cut"
        else f"The {what} gone from {stage.cast.name(event.route)}"
    )


def found(event: AidFound, action: Action, stage: Stage) -> str:
    what = "was an old rope" if event.aid.kind == "rope" else "were old pitons"
    return f"There {what}{on(event.route, stage.cast)}"


def changed(event: PitchChanged, action: Action, stage: Stage) -> str:
    """Any other change is the GM's book-keeping."""
    condition = event.values.get("condition")
    return f"The going turned {condition}{on(event.route, stage.cast)}" if condition else ""


def extended(event: RouteExtended, action: Action, stage: Stage) -> str:
    length = stage.cast.length(sum(pitch.length for pitch in event.pitches))
    return f"{stage.cast.name(event.route)} turned out to go on {'down ' * event.below}for another {length}"


def renamed(event: RouteRenamed, action: Action, stage: Stage) -> str:
    was = getattr(action, "was", "") or "A route"
    return f"{was} became known as {event.name}" if was != event.name else ""


ASIDES: dict[type[Event], Callable[[Any, Action, Stage], str]] = {
    WeatherChanged: weather,
    WeatherEnded: weather,
    AidLost: lost,
    AidFound: found,
    PitchChanged: changed,
    RouteExtended: extended,
    RouteRenamed: renamed,
}
