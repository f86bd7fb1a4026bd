"""Where a ruling's dice come from: the GM, the ruling's own past, or the campaign's seed."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from tracker.model.dice import Die, MissingRoll, Roll, Shown


def derived_roll(seed: str, ruling: int, die: Die, blank: Roll) -> Roll:
    """The same key always gives the same roll, so what is previewed is what is committed."""
    from random import Random  # a GM who rolls real dice never pays for the import

    # Only random() is promised to give the same numbers in every version of Python.
    chance = Random(
        f"{seed} {0 if blank.is_timed else ruling} {die.name} {blank.who} {blank.of} {blank.turn} {die}"
    ).random
    if die.rows:
        left = chance() * sum(die.rows.values())
        return replace(
            blank, value=next(row for row, weight in die.rows.items() if (left := left - weight) < 0)
        )
    faces = tuple(1 + int(chance() * die.sides) for _ in range(die.count))
    return replace(blank, value=sum(faces), faces=faces if die.count > 1 else ())


def rolls_beyond(rolls: Iterable[Roll], earlier: Iterable[Roll]) -> list[Roll]:
    """A roll that has since found its owner is still the same roll."""
    had = {(roll.key if roll.who else (roll.name, roll.occurrence), roll.value) for roll in earlier}
    return [
        roll
        for roll in rolls
        if (roll.key, roll.value) not in had and ((roll.name, roll.occurrence), roll.value) not in had
    ]


class RulingDice:
    """Serves each roll to its owner, and keeps every one, used or not.

    Rolls that were just `typed`, and any others with no owner yet, are dealt in the order asked for.
    """

    def __init__(
        self,
        seed: str,
        ruling: int,
        had: Iterable[Roll] = (),
        typed: Sequence[Roll] = (),
        ask: Callable[[MissingRoll], Roll | None] | None = None,
        timed: Callable[[], Mapping[Hashable, Roll]] = dict,
    ) -> None:
        """`timed` gives other rulings' timed rolls. `ask` may return None to have a missing roll made."""
        self.kept = {roll.key: roll for roll in had}
        self.seed, self.ruling, self.typed, self.ask = seed, ruling, typed, ask
        self.timed = timed
        self.undealt = {(roll.name, roll.occurrence): roll for roll in typed}
        self.used: list[Roll] = []
        self.by_name: dict[str, list[Roll]] = {}
        self.turns: dict[tuple[str, int, str], int] = {}
        self.asked: dict[str, Die] = {}
        self.wanted: set[str] = set()  # the names of those that their owners didn't have
        self.overruled: list[Roll] = []  # those that their owners had, until another was typed

    def roll(self, die: Die, who: int, of: str, read: Callable[[Shown], Hashable], need: str) -> Shown:
        earlier = self.by_name.setdefault(die.name, [])
        turn = self.turns[die.name, who, of] = self.turns.get((die.name, who, of), -1) + 1
        blank = Roll(die.name, len(earlier), 0, (), False, str(die), True, who, of, turn)
        self.asked.setdefault(die.name, die)
        own, roll = self.kept.pop(blank.key, None), self.dealt(die, blank.occurrence)
        if blank.is_timed and not (own and own.used):
            own = self.timed().get(blank.key, own)
        if own is None:
            self.wanted.add(die.name)
        elif roll is None or roll.value == own.value:
            roll = own
        else:
            self.overruled.append(own)
        roll = roll or self.spare(die, blank) or self.missing(die, blank, need)
        earlier.append(replace(blank, value=roll.value, faces=roll.faces, typed=roll.typed))
        self.used.append(earlier[-1])
        return roll.value

    def dealt(self, die: Die, occurrence: int) -> Roll | None:
        if (roll := self.undealt.pop((die.name, occurrence), None)) and die.objection(roll):
            self.refuse_faces(die)
            die.check(roll)
        return roll

    def spare(self, die: Die, blank: Roll) -> Roll | None:
        for dice in (blank.dice, "") if self.kept else ():
            key = Roll(die.name, blank.occurrence, 0, dice=dice).key
            if key in self.kept and not die.objection(self.kept[key]):
                return self.kept.pop(key)
        return None

    def missing(self, die: Die, blank: Roll, need: str) -> Roll:
        answer = (
            self.ask(MissingRoll(die, blank.who, need, self.by_name[die.name]))
            if self.ask and die.prompted
            else None
        )
        return answer or derived_roll(self.seed, self.ruling, die, blank)

    def refuse_faces(self, die: Die) -> None:
        values = [roll for roll in self.typed if roll.name == die.name]
        if values[-1].occurrence < len(values):  # faces have no gaps
            die.refuse_faces(list(map(str, values)))

    def settled(self, dice: Sequence[Die]) -> tuple[Roll, ...]:
        """All of the rolls, once the action that has those dice is judged."""
        for die in dice if self.undealt else ():
            if any(name == die.name for name, _ in self.undealt):
                self.refuse_faces(self.asked.get(die.name, die))
        unused = self.kept | {roll.key: roll for roll in self.undealt.values()}
        return *self.used, *[replace(roll, used=False) for roll in unused.values()]
