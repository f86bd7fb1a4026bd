"""Rolls that rules ask for, and rolls that rulings keep."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import ImpossibleRoll, TrackerError
from tracker.model.wording import did_you_mean, listed

Shown = int | str  # a total, or the row of a weighted table

MOST_DICE = 10_000
TIMED = "due "  # what the `of` of a timed roll starts with
MOST_SIDES = 10_000


class Die(Struct, frozen=True):
    """A named roll. A count or sides of 0 is one that the rule works out when it asks."""

    name: str
    count: int = 1
    sides: int = 0
    rows: Mapping[str, int] | None = None  # a table's, with their weights, in place of sides
    prompted: bool = True

    def __str__(self) -> str:
        return "table" if self.rows else f"{self.count if self.count > 1 else ''}d{self.sides}"

    def of(self, count: int) -> "Die":
        return replace(self, count=count)

    def objection(self, roll: "Roll") -> str | None:
        """Why these dice can't have shown that."""
        if isinstance(roll.value, str):
            return None
        sides = self.sides or MOST_SIDES
        if roll.faces and self.count and len(roll.faces) != self.count:
            return f"takes {self.count} {'die' if self.count == 1 else 'dice'}, not {len(roll.faces)}"
        if roll.faces and not 1 <= min(roll.faces) <= max(roll.faces) <= sides:
            return f"has dice that show 1 to {sides}"
        least, most = self.count or 1, (self.count or MOST_DICE) * sides
        if least <= roll.value <= most:
            return None
        if self.count and self.sides:
            return f"is {self}, which shows {least} to {most}, not {roll.value}"
        return f"can't be {roll.value}"

    def check(self, roll: "Roll") -> None:
        if objection := self.objection(roll):
            zero = {100: " Write a hundred as 00 or 100."}
            raise ImpossibleRoll(
                f"The {self.name} roll {objection}.",
                f"Give what the dice showed, as in --roll {self.name}={self.example}, or leave it out."
                + (zero.get(self.sides, "") if roll.value == 0 else ""),
            ).about(f"rolls.{self.name}")

    @property
    def example(self) -> Shown:
        return next(iter(self.rows)) if self.rows else (self.count or 2) * ((self.sides or 4) + 1) // 2

    def could_show(self, values: Sequence[str]) -> bool:
        """Whether several values could be the faces of one throw. A d100 is a tens die and a units die."""
        if len(values) < 2 or not all(value.isdecimal() and len(value) < 10 for value in values):
            return False
        if self.count == 1:
            return self.sides == 100 and bool(re.fullmatch(r"\d0 \d", " ".join(values)))
        return all(1 <= int(value) <= (self.sides or MOST_SIDES) for value in values)

    def refuse_faces(self, values: Sequence[str]) -> None:
        """Call this when values that were typed with commas can't each be a roll."""
        if self.could_show(values):
            several, one = (f"{self.name}={mark.join(values)}" for mark in ",+")
            raise ImpossibleRoll(
                f"{several} is {len(values)} separate rolls, which don't fit here.",
                f"For the faces of one roll, write {one}. Commas are for a roll that is made again.",
            ).about(f"rolls.{self.name}")

    def parse(self, text: str, occurrence: int) -> "Roll":
        """A roll as the GM typed it: a total, faces as 3+4+6, or a table's row."""
        text = text.strip().lower()
        if self.rows:
            row = re.sub("[ _]+", "-", text)
            if row not in self.rows:
                raise ImpossibleRoll(
                    f"'{text}' is not a {self.name}.{did_you_mean(row, self.rows, cutoff=0.85)}",
                    f"Name one, as in --roll {self.name}={self.example}: {', '.join(self.rows)}.",
                ).about(f"rolls.{self.name}")
            return Roll(self.name, occurrence, row, typed=True)
        parts = re.split("[+, ]+", text)
        if self.sides == 100 and (text == "00" or self.could_show(parts)):
            parts = [str(sum(map(int, parts)) or 100)]
        if self.sides == 10:
            parts = ["10" if part == "0" else part for part in parts]
        if not all(part.isdecimal() and len(part) < 10 for part in parts):
            raise ImpossibleRoll(
                f"'{text}' is not what dice show, for the {self.name} roll.",
                f"Give a total, as in --roll {self.name}={self.example}, or the faces, as in 3+4+6.",
            ).about(f"rolls.{self.name}")
        faces = tuple(map(int, parts))
        roll = Roll(self.name, occurrence, sum(faces), faces if len(faces) > 1 else (), typed=True)
        self.check(roll)
        return roll


class Roll(Struct, frozen=True, omit_defaults=True):
    """One that no rule has asked for yet has no `dice` and no owner, and goes by its `occurrence`."""

    name: str
    occurrence: int  # among the ruling's rolls of that name, as it was last judged
    value: Shown
    faces: tuple[int, ...] = ()
    typed: bool = False
    dice: str = ""
    used: bool = False
    who: int = 0
    of: str = ""  # the wound or aid, where there are several
    turn: int = 0  # among its owner's rolls of that name

    @property
    def key(self) -> Hashable:
        """No two of a ruling's rolls have the same."""
        return self.name, self.who, self.of, self.turn if self.who else self.occurrence, self.dice

    @property
    def is_timed(self) -> bool:
        """It belongs to a wound's turn, whichever ruling that falls in."""
        return self.of.startswith(TIMED)

    def __str__(self) -> str:
        return "+".join(map(str, self.faces)) or str(self.value)


class Dice(Protocol):
    def roll(self, die: Die, who: int, of: str, read: Callable[[Shown], Hashable], need: str) -> Shown:
        """What the die shows. Rolls that `read` makes the same of must lead to the same harm and headway."""


class MissingRoll(TrackerError):
    """The GM rolls real dice, and has not given this one."""

    def __init__(self, die: Die, who: int, need: str, earlier: Sequence[Roll] = ()) -> None:
        """`earlier` are the ruling's rolls of that name so far."""
        again = f" (number {len(earlier) + 1} of that name)" if earlier else ""
        dice = "" if die.rows else f"{die}, "
        values = ",".join(map(str, [*earlier, die.example]))
        super().__init__(
            f"The {die.name} roll{again} is needed: {dice}{need}.",
            f"Add what the dice showed, as in --roll {die.name}={values}",
        )
        self.die, self.who, self.occurrence, self.need = die, who, len(earlier), need
        self.field = f"rolls.{die.name}"
        self.key = ""  # which no other roll of its request has
        self.so_far: Any = None  # the action, and the table as it was when the roll was needed
        self.earlier: Sequence[Any] = ()  # the rulings that the same request had made by then
        self.ruling: int | None = None  # set where a correction needs it for a ruling already made

    def for_ruling(self, number: int) -> None:
        self.ruling, self.need = number, f"{self.need} (#{number})"
        self.about("rolls_for").within(f"#{number} would be judged again")
        self.hint = self.hint.replace("--roll ", f"--roll-for {number}:")


def die_named(name: str, dice: Sequence[Die], verb: str) -> Die:
    """The die of that name; with no name, the action's main test."""
    if not dice:
        raise ImpossibleRoll(f"{verb} takes no rolls.", "Leave the roll out.")
    for die in dice:
        if name.lower() in ("", die.name):
            return die
    names = [die.name for die in dice]
    raise ImpossibleRoll(
        f"{verb} has no roll called '{name}'.{did_you_mean(name, names)}", f"Its rolls are {listed(names)}."
    )
