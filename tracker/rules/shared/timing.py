"""What falls due on the campaign's clock: one mechanism for weather, conditions and each game's own."""

from typing import Annotated

from msgspec.structs import replace

from tracker.errors import BadInput
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.judging import AnyScene, AnyTable, Timed
from tracker.model.scenery import TimerEnded, WeatherEnded
from tracker.model.state import AnyState, Timer
from tracker.model.units import Seconds


def some_time(text: str, scene: AnyScene) -> Seconds:
    if not (seconds := parsers.duration(text, scene)):
        raise BadInput(f"'{text}' is no time at all.", "Give longer, as in --for 10m.")
    return seconds


Lasting = Annotated[
    Seconds | None, Arg("How long it lasts, as in 10m or 8h.", some_time, "DURATION", option="for")
]


def cancel(table: AnyTable, timer: Timer) -> None:
    if any(each.key == timer.key for each in table.state.timers):
        table.emit(TimerEnded(*timer.key))


def last_for(table: AnyTable, timer: Timer, seconds: Seconds | None) -> None:
    """With no time, it lasts until the GM ends it."""
    if seconds:
        table.schedule(replace(timer, at=table.lined_up_clock() + seconds))
    else:
        cancel(table, timer)


def label(scene: AnyScene, timer: Timer) -> str:
    """Nothing, if it can no longer happen."""
    who = scene.state.characters.get(timer.who or 0)
    if timer.who and (who is None or "dead" in who.conditions):
        return ""
    return scene.ruleset.timed[timer.kind].label(scene.state, timer)


def running(state: AnyState) -> list[Timer]:
    """Time stands still for the retired."""
    retired = {id for id, each in state.characters.items() if each.retired}
    return [timer for timer in state.timers if timer.who not in retired]


def let_one_fall_due(table: AnyTable) -> bool:
    """The earliest, if any is due. One that has become moot is dropped."""
    for timer in table.state.timers:
        if not label(table, timer):
            cancel(table, timer)
    due = min(running(table.state), key=lambda timer: timer.at, default=None)
    if due is None or due.at > table.state.clock:
        return False
    table.emit(TimerEnded(*due.key, due.turn))
    table.ruleset.timed[due.kind].happen(table, due)
    return True


def weather_route(timer: Timer) -> int | None:
    return int(timer.of) if timer.of else None


def clearing(state: AnyState, timer: Timer) -> str:
    route = weather_route(timer)
    where = f" on {state.routes[route].name}" if route in state.routes else ""
    return f"the weather clears{where}" if any(each.route == route for each in state.weather) else ""


def wearing_off(state: AnyState, timer: Timer) -> str:
    who = state.characters[timer.who or 0]
    return f"{who.name} is no longer {timer.of}" if timer.of in who.conditions else ""


SHARED_TIMED = {
    "weather": Timed(clearing, lambda table, timer: table.emit(WeatherEnded(weather_route(timer)))),
    "condition": Timed(
        wearing_off, lambda table, timer: table.relieve(table.character(timer.who or 0), timer.of)
    ),
}
