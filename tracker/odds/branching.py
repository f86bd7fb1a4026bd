"""Every way that a piece of judging can go, each with its chance."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, TypeVar

from tracker.errors import TrackerError
from tracker.model.dice import Die, Shown
from tracker.model.judging import AnyScene, Interrupted, Table

MOST_DICE = 100
NEGLIGIBLE = 1e-15  # what is dropped stays below the tenth decimal
BUDGET = 900_000
# What each kind of work takes from the budget: very roughly, its microseconds.
A_BRANCH, A_ROLL, A_PITON, A_STATE = 40, 10, 3, 4

Branch = tuple[Shown, float]
Result = TypeVar("Result", bound=Hashable)


class TooMany(TrackerError):
    def __init__(self) -> None:
        super().__init__(
            "There are too many ways for that to go to work them all out.",
            "Ask about a part of it, with --until ledge or --until LENGTH.",
        )


class Budget:
    """Work is counted and not timed, so a question gets the same answer on any machine."""

    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooMany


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
        self.chance, self.depth = 1.0, 0

    def paths(self, budget: Budget, each: int) -> Iterator[None]:
        while self.pending:
            (self.path, self.chance), self.depth = self.pending.pop(), 0
            yield
            budget.spend(each + A_ROLL * self.depth)

    def roll(self, die: Die, who: int, of: str, read: Callable[[Shown], Hashable], need: str) -> Shown:
        if self.depth == len(self.path):
            if self.chance < NEGLIGIBLE:  # or one path might pull out ten thousand pitons
                raise Interrupted
            (shown, chance), *others = (readings if die.rows else usual_readings)(die, read)
            self.pending += [
                ([*self.path, other], both)
                for other, its in others
                if (both := self.chance * its) > NEGLIGIBLE
            ]
            self.path, self.chance = [*self.path, shown], self.chance * chance
        self.depth += 1
        return self.path[self.depth - 1]


class QuietTable(Table[Any]):
    """Nobody reads the working of a roll that was never made."""

    def show(self, *working: Any, **how: Any) -> None:
        pass


def quiet_table(scene: AnyScene) -> QuietTable:
    return QuietTable(scene.ruleset, scene.state, BranchingDice(), 0)


def branches(
    scene: AnyScene,
    play: Callable[[Any], object],
    budget: Budget,
    kind: type[QuietTable] = QuietTable,
    dice: BranchingDice | None = None,
) -> Iterator[tuple[float, Any]]:
    """Each chance, with the table as `play` left it."""
    dice = dice or BranchingDice()
    pitons = sum(len(aid.pitons) for route in scene.state.routes.values() for aid in route.aids)
    for _ in dice.paths(budget, A_BRANCH + A_PITON * pitons):
        table = kind(scene.ruleset, scene.state, dice, 0)
        with suppress(Interrupted):
            play(table)
        yield dice.chance, table


def spread(table: QuietTable, part: Callable[[], Result], budget: Budget) -> dict[Result, float]:
    """The chance of each result of a part of a rule that only rolls, and so can use one table throughout."""
    table.dice = dice = BranchingDice()
    chances: dict[Result, float] = {}
    for _ in dice.paths(budget, 0):
        try:
            result = part()
        except Interrupted:
            continue
        chances[result] = chances.get(result, 0.0) + dice.chance
    return chances
