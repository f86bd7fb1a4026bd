"""A route, described once in physical terms, and the aids left on it."""

import math
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from operator import itemgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.references import AidId, Amount, CharacterId, Id
from tracker.model.units import Feet, Seconds, tidy

Scalar = bool | int | float | str
AidKind = Literal["pitons", "rope"]
Stance = Literal["standing", "climbing", "hanging"]

ROPES = ("rope", "knotted-rope")
POOR = ("wet", "mossy", "crumbling")
SLICK = ("icy", "slimy", "greased")
GENTLE = 40  # ground under this angle is somewhere to stand
HAIR = 1e-4  # closer than this is the same spot; metres don't add up exactly in feet


def worse(one: str, other: str) -> str:
    """Of two conditions of the ground; the first, if they are as bad."""
    return max(one, other, key=lambda each: (each in POOR) + 2 * (each in SLICK) + (each == "greased"))


def end_name(crossing: bool, far: bool) -> str:
    return (("foot", "top"), ("near side", "far side"))[crossing][far]


class Pitch(Struct, frozen=True, omit_defaults=True):
    length: Feet
    angle: float = 90
    holds: str = "few"
    overhangs: str | None = None
    surface: str = "rock"
    condition: str = "dry"
    ledge: bool = False
    traverse: bool = False
    drop: Feet | None = None
    mod: Amount = 0
    own: dict[str, Scalar] = {}  # the keys that only one game reads

    @property
    def overhang(self) -> str:
        return self.overhangs or ("frequent" if self.angle > 90 else "none")

    @property
    def is_rope(self) -> bool:
        return self.surface in ROPES

    @property
    def is_ground(self) -> bool:
        """One could lie on it, if it weren't too steep."""
        return not (self.is_rope or self.traverse or self.drop or self.surface == "ladder")

    def rise(self, distance: Feet) -> Feet:
        """The height gained over that much of this pitch."""
        if self.traverse:
            return 0.0
        return distance * math.sin(math.radians(self.angle)) if self.angle < 90 else distance

    def having(self, values: dict[str, Scalar]) -> "Pitch":
        shared = {key: value for key, value in values.items() if key in self.__struct_fields__}
        own = {key: value for key, value in values.items() if key not in shared}
        return replace(self, **shared, own=self.own | own)


class Aid(Struct, frozen=True, omit_defaults=True):
    """The pitons on one pitch, or one pitch's length of a rope. A rope's lengths come from one ruling."""

    id: AidId
    kind: AidKind
    pitch: Amount
    by: CharacterId | None  # None for what was found there
    ready: Seconds = 0  # the setter's clock when it was finished
    pitons: tuple[Feet, ...] = ()  # where each stands, from the pitch's foot
    bonus: Amount = 0
    knotted: bool = False
    hook: bool = False
    far: bool = False  # in a chasm: it hangs from the far side


class Route(Struct, frozen=True, omit_defaults=True, dict=True):
    """Pitches are numbered from 1, at the foot."""

    id: int
    name: str
    pitches: tuple[Pitch, ...]
    landing: str = "hard"
    aids: tuple[Aid, ...] = ()
    under: tuple[int, int] | None = None  # for a chasm: the route and the pitch that cross it
    below: int = 0  # how many pitches have been added under its first
    unused: bool = False  # a chasm that nothing has happened in, which isn't listed

    @cached_property
    def ends(self) -> list[Feet]:
        """How far along the foot is, and the top of each pitch."""
        return list(map(tidy, accumulate([pitch.length for pitch in self.pitches], initial=0.0)))

    @property
    def numbers(self) -> range:
        return range(1, len(self.pitches) + 1)

    @property
    def length(self) -> Feet:
        return self.ends[-1]

    def pitch(self, number: int) -> Pitch:
        return self.pitches[number - 1]

    def foot(self, number: int) -> Feet:
        return self.ends[number - 1]

    def top(self, number: int) -> Feet:
        return self.ends[number]

    def pitch_above(self, along: Feet) -> int | None:
        """The pitch ahead of someone going up."""
        number = bisect_right(self.ends, along + HAIR)
        return number if number < len(self.ends) else None

    def pitch_below(self, along: Feet) -> int | None:
        """The pitch last climbed into, which is also the one ahead of someone going down."""
        if along < HAIR:
            return None
        return self.pitch_above(along - 2 * HAIR) or len(self.pitches)

    def pitch_ahead(self, along: Feet, down: bool) -> int | None:
        return self.pitch_below(along) if down else self.pitch_above(along)

    def snapped(self, along: Feet) -> Feet:
        """A spot within a hair of a pitch's end is that end."""
        top = self.top(self.pitch_below(along) or 0)
        return top if abs(top - along) <= HAIR else tidy(along)

    def height(self, along: Feet) -> Feet:
        height = 0.0
        for pitch in self.pitches:
            height += pitch.rise(min(along, pitch.length))
            if (along := along - pitch.length) <= 0:
                break
        return tidy(height)

    def is_footing(self, along: Feet) -> bool:
        """The foot, the top, a ledge or gentle ground."""
        below, above = self.pitch_below(along), self.pitch_above(along)
        if below is None or above is None or (above != below and self.pitch(below).ledge):
            return True
        return any(each.angle < GENTLE and each.is_ground for each in (self.pitch(below), self.pitch(above)))

    @property
    def is_crossing(self) -> bool:
        return all(pitch.traverse for pitch in self.pitches)

    def end(self, far: bool) -> str:
        return end_name(self.is_crossing, far)

    def swing(self, one: Feet, other: Feet) -> Feet:
        """How far a rope lets someone drop between two spots: their height apart, and any traverse."""
        low, high = sorted((one, other))
        across = [
            min(high, self.top(n)) - max(low, self.foot(n)) for n in self.numbers if self.pitch(n).traverse
        ]
        return self.height(high) - self.height(low) + sum(each for each in across if each > 0)

    def chasm_id(self, number: int) -> int:
        """No ruling adds a chasm, so its id is no ruling's number."""
        return -(self.id * 1000 + number - self.below)

    def chasms(self) -> "list[Route]":
        """The way down from each pitch that has a drop, as it is until something happens there."""
        drops = {
            number: pitch.drop
            for number, pitch in enumerate(self.pitches, 1)
            if pitch.drop and not self.under
        }
        return [
            Route(
                self.chasm_id(number),
                f"{self.name} chasm" + (f" {number}" if len(drops) > 1 else ""),
                (Pitch(depth),),
                self.landing,
                under=(self.id, number),
                unused=True,
            )
            for number, depth in drops.items()
        ]

    @cached_property
    def pitons(self) -> list[tuple[Feet, Aid, Feet]]:
        """From the lowest: each one's spot on the route, its aid, and how far up its pitch it is."""
        found = [
            (self.snapped(self.foot(aid.pitch) + min(at, self.pitch(aid.pitch).length)), aid, at)
            for aid in self.aids
            for at in aid.pitons
        ]
        return sorted(found, key=itemgetter(0))

    def rope(self, number: int) -> list[Aid]:
        """Every length of the rope that is on that pitch, from the lowest."""
        ruling = (part := self.aid("rope", number)) and part.id[0]
        return sorted(
            (aid for aid in self.aids if aid.kind == "rope" and aid.id[0] == ruling),
            key=lambda aid: aid.pitch,
        )

    def rope_at(self, along: Feet) -> Aid | None:
        return self.aid("rope", self.pitch_above(along) or 0) or self.aid(
            "rope", self.pitch_below(along) or 0
        )

    def aid(self, kind: AidKind, number: int) -> Aid | None:
        for aid in self.aids:
            if aid.pitch == number and aid.kind == kind:
                return aid
        return None

    def with_aid(self, aid: Aid) -> "Route":
        others = [old for old in self.aids if (old.pitch, old.kind) != (aid.pitch, aid.kind)]
        return replace(self, aids=(*others, aid), unused=False)

    def without_aid(self, id: Id) -> "Route":
        return replace(self, aids=tuple(aid for aid in self.aids if aid.id != id))
