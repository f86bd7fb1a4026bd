"""Every way that a piece of judging can go, each with its chance."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from tracker.errors import TrackerError
from tracker.model.dice import Die, Shown
from tracker.model.events import Event
from tracker.model.judging import AnyScene, Interrupted, Table
from tracker.model.movements import FallHeld

MOST_DICE = 300
MOST_ROLLS = 200_000  # in following one action every way

Branch = tuple[Shown, float]


class TooMany(TrackerError):
    def __init__(self) -> None:
        super().__init__(
            "There are too many ways for that to go to work them all out.", "Ask about a shorter route."
        )


@cache
def totals(count: int, sides: int) -> list[Branch]:
    if count > MOST_DICE:
        raise TooMany
    ways = [1]
    for _ in range(count):
        running = [0, *accumulate(ways)]
        ways = [
            running[min(at + 1, len(ways))] - running[max(at + 1 - sides, 0)]
            for at in range(len(ways) + sides - 1)
        ]
    every = sides**count
    return [(total, each / every) for total, each in enumerate(ways, count)]


def readings(die: Die, read: Callable[[Shown], Hashable]) -> list[Branch]:
    """One roll to stand for each distinct reading, with the chance of them all."""
    every = sum(die.rows.values()) if die.rows else 0
    rolls = (
        [(row, weight / every) for row, weight in die.rows.items()]
        if die.rows
        else totals(die.count, die.sides)
    )
    groups: dict[Hashable, list[Any]] = {}
    for shown, chance in rolls:
        if (group := groups.get(reading := read(shown))) is None:
            groups[reading] = [shown, chance]
        else:
            group[1] += chance
    return [(shown, chance) for shown, chance in groups.values()]


# A rule that reads a roll with the same function each time has its readings worked out once.
usual_readings = lru_cache(maxsize=2000)(readings)


class BranchingDice:
    """Follows a path of choices, and notes the other readings of each roll beyond its end."""

    def __init__(self) -> None:
        self.pending: list[tuple[list[Shown], float]] = [([], 1.0)]
        self.path: list[Shown] = []
        self.chance, self.depth, self.rolls = 1.0, 0, 0

    def next_path(self) -> bool:
        if not self.pending:
            return False
        (self.path, self.chance), self.rolls, self.depth = self.pending.pop(), self.rolls + self.depth, 0
        if self.rolls > MOST_ROLLS:
            raise TooMany
        return True

    def roll(self, die: Die, who: int, of: str, read: Callable[[Shown], Hashable], need: str) -> Shown:
        if self.depth == len(self.path):
            (shown, chance), *others = (readings if die.rows else usual_readings)(die, read)
            self.pending += [([*self.path, other], self.chance * its) for other, its in others]
            self.path, self.chance = [*self.path, shown], self.chance * chance
        self.depth += 1
        return self.path[self.depth - 1]


class QuietTable(Table[Any]):
    """Nobody reads the working of a roll that was never made."""

    def show(self, *working: Any, **how: Any) -> None:
        pass


class UntilAFall(QuietTable):
    """What a fall does is no part of the chance of one."""

    fell = False

    def emit(self, event: Event) -> None:
        if isinstance(event, FallHeld):  # a climber's own catch
            self.begin_fall()
        super().emit(event)

    def begin_fall(self) -> None:
        self.fell = True
        raise Interrupted


def branches(
    scene: AnyScene, play: Callable[[Any], object], kind: type[QuietTable] = QuietTable
) -> Iterator[tuple[float, Any]]:
    """Each chance, with the table as `play` left it."""
    dice = BranchingDice()
    while dice.next_path():
        table = kind(scene.ruleset, scene.state, dice, 0)
        with suppress(Interrupted):
            play(table)
        yield dice.chance, table
