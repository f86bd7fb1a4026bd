"""Wounds and recoveries: this game's own state, and the events that change it."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.cast import Cast
from tracker.model.events import Event, Personal
from tracker.model.references import Amount, Id, InjuryId
from tracker.model.state import Character
from tracker.model.units import Seconds
from tracker.model.wording import counted

SEVERITIES = {1: "M1", 2: "S2", 3: "S3", 4: "G4", 5: "G5"}
GRADES = {1: "minor", 2: "serious", 3: "serious", 4: "grievous", 5: "grievous"}
WORST = 5


def spoken(location: str) -> str:
    return location.replace("-", " ")


class Wound(Struct, frozen=True, omit_defaults=True):
    id: Id
    location: str
    level: int
    rate: int | None = None  # the healing rate, once treated
    treated_at: Seconds = 0  # on the character's count of all rest

    @property
    def severity(self) -> str:
        return SEVERITIES[self.level]

    @property
    def grade(self) -> str:
        return GRADES[self.level]

    @property
    def key(self) -> str:
        """What a roll that is made for it belongs to."""
        return "wound {}.{}".format(*self.id)

    def __str__(self) -> str:
        return f"{self.severity} {spoken(self.location)}"


class Body(Struct, frozen=True, omit_defaults=True):
    wounds: tuple[Wound, ...] = ()
    recovered: dict[str, Seconds] = {}  # when each kind of recovery last came


Climber = Character[Body]


class Wounded(Personal, frozen=True, tag="wounded.1"):
    wound: InjuryId
    location: str
    level: Amount

    alarming: ClassVar[bool] = True

    def change(self, character: Climber) -> None:
        wounds = (*character.body.wounds, Wound(self.wound, self.location, self.level))
        character.body = replace(character.body, wounds=wounds)

    def tell(self, cast: Cast) -> str:
        return f"{SEVERITIES[self.level]} wound to the {spoken(self.location)}"


class WoundChanged(Personal, frozen=True):
    wound: InjuryId
    location: str

    def changed(self, wound: Wound, character: Climber) -> Wound:
        raise NotImplementedError(f"{type(self).__name__} has no changed()")

    def change(self, character: Climber) -> None:
        wounds = [
            self.changed(each, character) if each.id == self.wound else each for each in character.body.wounds
        ]
        character.body = replace(character.body, wounds=tuple(wound for wound in wounds if wound.level > 0))


class WoundWorsened(WoundChanged, frozen=True, tag="wound-worsened.1"):
    alarming: ClassVar[bool] = True

    def changed(self, wound: Wound, character: Climber) -> Wound:
        return replace(wound, level=min(wound.level + 1, WORST))

    def tell(self, cast: Cast) -> str:
        return f"the earlier wound to the {spoken(self.location)} worsens"


class WoundHealed(WoundChanged, frozen=True, tag="wound-healed.1"):
    levels: Amount

    def changed(self, wound: Wound, character: Climber) -> Wound:
        return replace(wound, level=wound.level - self.levels)

    def with_later(self, later: Event) -> Sequence[Event] | None:
        if isinstance(later, WoundHealed) and later.wound == self.wound:
            return [replace(self, levels=self.levels + later.levels)]
        return None

    def tell(self, cast: Cast) -> str:
        return f"the {spoken(self.location)} heals {counted(self.levels, 'level')}"


class WoundTreated(WoundChanged, frozen=True, tag="wound-treated.1"):
    rate: Amount

    def changed(self, wound: Wound, character: Climber) -> Wound:
        return replace(wound, rate=self.rate, treated_at=character.rested_ever)

    def with_later(self, later: Event) -> Sequence[Event] | None:
        return [later] if isinstance(later, WoundHealed) and later.wound == self.wound else None

    def tell(self, cast: Cast) -> str:
        return f"the {spoken(self.location)} has healing rate {self.rate}"


class Recovered(Personal, frozen=True, tag="recovered.1"):
    """A recovery that comes only so often came `ago`, during the rest just ended."""

    kind: str
    ago: Seconds

    minor: ClassVar[bool] = True

    def change(self, character: Climber) -> None:
        recovered = character.body.recovered | {self.kind: character.clock - self.ago}
        character.body = replace(character.body, recovered=recovered)


EVENTS = (Wounded, WoundWorsened, WoundHealed, WoundTreated, Recovered)
