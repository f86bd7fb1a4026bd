"""Where a ruling's dice come from: the GM, the ruling's own past, or the campaign's seed."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from msgspec.structs import replace

from tracker.model.dice import Die, MissingRoll, Roll, Shown


def derived_roll(seed: str, ruling: int, die: Die, occurrence: int) -> Roll:
    """The same key always gives the same roll, so what is previewed is what is committed."""
    from random import Random  # a GM who rolls real dice never pays for the import

    # Only random() is promised to give the same numbers in every version of Python.
    chance = Random(f"{seed} {ruling} {die.name} {occurrence} {die}").random
    if die.table:
        left = chance() * sum(die.table.values())
        row = next(row for row, weight in die.table.items() if (left := left - weight) < 0)
        return Roll(die.name, occurrence, row, dice=str(die))
    faces = tuple(1 + int(chance() * die.sides) for _ in range(die.count))
    return Roll(die.name, occurrence, sum(faces), faces if die.count > 1 else (), dice=str(die))


def rolls_beyond(rolls: Iterable[Roll], earlier: Iterable[Roll]) -> list[Roll]:
    had = {(roll.name, roll.occurrence, roll.value) for roll in earlier}
    return [roll for roll in rolls if (roll.name, roll.occurrence, roll.value) not in had]


class RulingDice:
    """Serves the rolls that a ruling has, and keeps every one, used or not."""

    def __init__(
        self,
        seed: str,
        ruling: int,
        had: Iterable[Roll] = (),
        typed: Sequence[Roll] = (),
        ask: Callable[[MissingRoll], Roll | None] | None = None,
    ) -> None:
        """A roll just `typed` must fit its dice. `ask` may return None to have a missing roll made."""
        self.kept = {(roll.name, roll.occurrence, roll.dice): roll for roll in (*had, *typed)}
        self.seed, self.ruling, self.typed, self.ask = seed, ruling, typed, ask
        self.counts: dict[str, int] = {}
        self.used: dict[tuple[str, int, str], Roll] = {}

    def roll(self, die: Die, read: Callable[[Shown], Hashable], need: str) -> Shown:
        occurrence = self.counts.get(die.name, 0)
        self.counts[die.name] = occurrence + 1
        key = die.name, occurrence, str(die)
        roll = self.kept.pop(key, None) or self.unclaimed(die, occurrence)
        if roll is None and self.ask and die.prompted:
            roll = self.ask(MissingRoll(die, occurrence, need))
        roll = roll or derived_roll(self.seed, self.ruling, die, occurrence)
        self.used[key] = replace(roll, dice=key[2], used=True)
        return roll.value

    def unclaimed(self, die: Die, occurrence: int) -> Roll | None:
        """A roll that was typed before any rule said what its dice were."""
        key = die.name, occurrence, ""
        if key not in self.kept:
            return None
        if not die.objection(roll := self.kept[key]):
            return self.kept.pop(key)
        if roll in self.typed:
            die.check(roll)
        return None

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return *self.used.values(), *[replace(roll, used=False) for roll in self.kept.values()]
