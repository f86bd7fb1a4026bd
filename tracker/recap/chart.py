"""Each climber's height over time, laid out for SVG."""

import math
import statistics
from itertools import accumulate, pairwise

from msgspec import Struct

from tracker.model.cast import Cast
from tracker.model.units import FEET_IN, Feet, Seconds, tell_duration
from tracker.recap.profile import HEIGHT, points
from tracker.recap.wall import Mark

WIDTH = 420
LEFT, RIGHT, TOP, BOTTOM = 52, 388, 18, 284
TICK_GAP = 78
SPREAD = 1.6  # pixels between climbers, so that a shared path hides nobody


class Moment(Struct):
    clock: Seconds
    height: Feet
    fell: bool = False  # they got here by falling


class Track(Struct):
    name: str
    colour: int
    moments: list[Moment] = []


class Chart(Struct):
    description: str
    lines: list[tuple[str, int, str]]  # a name, its colour and its points
    falls: list[tuple[str, Mark]]
    heights: list[Mark]
    times: list[Mark]
    width: int = WIDTH
    height: int = HEIGHT


def time_scale(tracks: list[Track]) -> dict[Seconds, float]:
    """A long wait is shortened, so that a second's climb still shows beside a night's rest."""
    clocks = sorted({moment.clock for track in tracks for moment in track.moments})
    moving = [
        b.clock - a.clock for track in tracks for a, b in pairwise(track.moments) if a.height != b.height
    ]
    usual = statistics.median([seconds for seconds in moving if seconds] or [1])
    offsets = list(accumulate((min(max((b - a) / usual, 0.4), 2) for a, b in pairwise(clocks)), initial=0.0))
    return {
        clock: LEFT + (RIGHT - LEFT) * at / (offsets[-1] or 1)
        for clock, at in zip(clocks, offsets, strict=True)
    }


def round_heights(top: Feet, units: str) -> list[Feet]:
    rough = top / FEET_IN[units] / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * nice for nice in (1, 2, 5, 10) if power * nice >= rough) * FEET_IN[units]
    return [step * nth for nth in range(int(top / step + 1e-6) + 1)]


def draw_chart(tracks: list[Track], top: Feet, cast: Cast) -> Chart:
    top = max(top, 10, *[moment.height for track in tracks for moment in track.moments])
    across = time_scale(tracks)

    def up(height: Feet) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * height / top, 1)

    lines, falls, told = [], [], []
    for nth, track in enumerate(tracks):
        lift = SPREAD * (nth % 8)
        path = [(across[moment.clock], up(moment.height) - lift) for moment in track.moments]
        lines.append((track.name, track.colour, points([*path, (RIGHT, path[-1][1])])))
        for at, moment in enumerate(track.moments):
            if moment.fell:
                x, y = path[max(at - 1, 0)]
                falls.append((points([(x, y), path[at]]), Mark(round(x, 1), y, title=f"{track.name} falls")))
        told.append(f"{track.name} reaches {cast.length(max(moment.height for moment in track.moments))}")
    times: list[Mark] = []
    for clock, x in across.items():
        if not times or x - times[-1].x >= TICK_GAP:
            elapsed = clock - next(iter(across))
            times.append(
                Mark(
                    round(x, 1), BOTTOM + 20, " ".join(tell_duration(elapsed).split()[:4]) if elapsed else "0"
                )
            )
    heights = [Mark(LEFT - 8, up(height), cast.length(height)) for height in round_heights(top, cast.units)]
    return Chart(f"Height over time. {'. '.join(told)}", lines, falls, heights, times)
