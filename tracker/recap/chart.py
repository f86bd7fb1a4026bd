"""Each climber's height over time, laid out for SVG."""

import math
import statistics
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct

from tracker.model.cast import Cast
from tracker.model.units import FEET_IN, Feet, Seconds, tell_duration
from tracker.recap.profile import HEIGHT, points
from tracker.recap.wall import Mark

WIDTH = 420
LEFT, RIGHT, TOP, BOTTOM = 58, 388, 22, 284
LETTER, TICK_GAP = 7, 16  # the width of a label's letter, and the least between two labels
SPREAD, WIDEST = 2.2, 9  # pixels between two climbers and across them all, so that a shared path hides nobody
CROSS = 12  # the room that the mark of a death takes

Ending = Literal["", "left", "died"]


class Moment(Struct):
    clock: Seconds
    height: Feet
    fell: bool = False  # they got here by falling


class Track(Struct):
    """One climber's stay at one place."""

    name: str
    colour: int
    moments: list[Moment] = []
    ending: Ending = ""

    def reach(self, clock: Seconds, height: Feet, fell: bool = False) -> None:
        self.moments.append(Moment(max([clock, *[each.clock for each in self.moments[-1:]]]), height, fell))


class Chart(Struct):
    description: str
    lines: list[tuple[str, int, str]]  # a name, its colour and its points
    falls: list[tuple[str, Mark]]
    deaths: list[Mark]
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


def time_marks(across: dict[Seconds, float]) -> list[Mark]:
    """Each has two units, or as many more as tell it from the one before."""
    marks, start, last = list[Mark](), next(iter(across)), list[str]()
    for clock, x in across.items():
        words = tell_duration(clock - start).split()
        size = next((size for size in (4, 6) if words[:size] != last[:size]), len(words))
        text = " ".join(words[:size]) if clock > start else "0"
        reach = len(text) * LETTER / 2
        clear = not marks or x - reach - marks[-1].x - len(marks[-1].text) * LETTER / 2 >= TICK_GAP
        if clear and x + reach <= WIDTH:
            marks.append(Mark(round(x, 1), BOTTOM + 22, text))
            last = words
    return marks


def round_heights(low: Feet, high: Feet, units: str) -> list[Feet]:
    rough = (high - low) / FEET_IN[units] / 6
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * nice for nice in (1, 2, 5, 10) if power * nice >= rough) * FEET_IN[units]
    return [step * nth for nth in range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)]


def apart(deaths: list[Mark]) -> list[Mark]:
    """Those who die together share a mark, as several would make a blot."""
    kept: list[Mark] = []
    for mark in deaths:
        if near := next(
            (each for each in kept if math.dist((each.x, each.y), (mark.x, mark.y)) < CROSS), None
        ):
            near.title += f". {mark.title}"
        else:
            kept.append(mark)
    return kept


def draw_chart(tracks: list[Track], cast: Cast) -> Chart | None:
    """None if nobody's height changed, or no time passed."""
    tracks = [each for each in tracks if len(each.moments) > 1 or not each.ending]
    reached = {moment.height for track in tracks for moment in track.moments}
    if len(reached) < 2 or len({moment.clock for track in tracks for moment in track.moments}) < 2:
        return None
    low = min(0, *reached)
    high = max(0, low + 10, *reached)
    across = time_scale(tracks)

    def up(height: Feet) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (height - low) / (high - low), 1)

    lines, falls, deaths, told = [], [], [], []
    colours = sorted({track.colour for track in tracks})
    for track in tracks:
        lift = min(SPREAD, WIDEST / len(colours)) * (colours.index(track.colour) - (len(colours) - 1) / 2)
        path = [(across[each.clock] - lift, up(each.height) - lift) for each in track.moments]
        lines.append(
            (track.name, track.colour, points(path if track.ending else [*path, (RIGHT, path[-1][1])]))
        )
        for (before, start), (moment, end) in pairwise(zip(track.moments, path, strict=True)):
            if moment.fell:
                title = f"{track.name} falls {cast.length(abs(before.height - moment.height))}"
                falls.append(
                    (points([start, end]), Mark(round(start[0], 1), round(start[1], 1), title=title))
                )
        if track.ending == "died":
            deaths.append(Mark(round(path[-1][0], 1), round(path[-1][1], 1), title=f"{track.name} is dead"))
        heights = [moment.height for moment in track.moments]
        told.append(f"{track.name} is between {cast.length(min(heights))} and {cast.length(max(heights))}")
    marks = [Mark(LEFT - 8, up(each), cast.length(each)) for each in round_heights(low, high, cast.units)]
    return Chart(
        f"Height over time. {'. '.join(told)}", lines, falls, apart(deaths), marks, time_marks(across)
    )
