"""A route, described once in physical terms, and the aids left on it."""

import math
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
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
HAIR = 1e-4  # closer than this is the same spot; metres don't add up exactly in feet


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
    id: AidId
    kind: AidKind
    pitch: Amount
    by: CharacterId
    ready: Seconds = 0  # the setter's clock when it was finished
    pitons: tuple[Feet, ...] = ()  # where each stands, from the pitch's foot
    bonus: Amount = 0
    knotted: bool = False
    hook: bool = False


class Route(Struct, frozen=True, omit_defaults=True, dict=True):
    """Pitches are numbered from 1, at the foot."""

    id: int
    name: str
    pitches: tuple[Pitch, ...]
    landing: str = "hard"
    aids: tuple[Aid, ...] = ()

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
        """The foot, the top or a ledge."""
        number = self.pitch_below(along)
        if number is None:
            return True
        return along >= self.top(number) - HAIR and (self.pitch(number).ledge or number == len(self.pitches))

    def footing_under(self, number: int) -> Feet:
        """The highest ledge at or below that pitch's foot, else the route's foot."""
        return self.top(max((below for below in range(1, number) if self.pitch(below).ledge), default=0))

    def aid(self, kind: AidKind, number: int) -> Aid | None:
        for aid in self.aids:
            if aid.pitch == number and aid.kind == kind:
                return aid
        return None

    def with_aid(self, aid: Aid) -> "Route":
        others = [old for old in self.aids if (old.pitch, old.kind) != (aid.pitch, aid.kind)]
        return replace(self, aids=(*others, aid))

    def without_aid(self, id: Id) -> "Route":
        return replace(self, aids=tuple(aid for aid in self.aids if aid.id != id))
