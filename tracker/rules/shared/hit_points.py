"""Hit points, for the games that have them."""

from typing import Annotated, Any, ClassVar

from msgspec import Struct

from tracker.model.actions import Action, Arg
from tracker.model.cast import Cast
from tracker.model.events import Personal
from tracker.model.routes import Id
from tracker.model.ruleset import Ruleset
from tracker.model.state import Character
from tracker.model.table import Table
from tracker.model.units import Seconds, show_number
from tracker.rules.shared.calls import some_points
from tracker.rules.shared.fields import Who


class Injury(Struct, frozen=True):
    id: Id
    damage: int  # what is still to heal


class Body(Struct, frozen=True, omit_defaults=True):
    injuries: tuple[Injury, ...] = ()

    @property
    def damage(self) -> int:
        return sum([injury.damage for injury in self.injuries])


Climber = Character[Body]
HitPointTable = Table[Body]


class Damaged(Personal, frozen=True, tag="damaged.1"):
    injury: Id
    damage: int

    alarming: ClassVar[bool] = True
    vital: ClassVar[bool] = True

    def change(self, character: Climber) -> None:
        character.body = Body((*character.body.injuries, Injury(self.injury, self.damage)))
        character.rested = 0

    def tell(self, cast: Cast) -> str:
        return f"takes {self.damage} damage"


class Healed(Personal, frozen=True, tag="healed.1"):
    """The oldest injuries close first."""

    hp: int

    vital: ClassVar[bool] = True

    def change(self, character: Climber) -> None:
        healing, left = self.hp, []
        for injury in character.body.injuries:
            if injury.damage > healing:
                left.append(Injury(injury.id, injury.damage - healing))
            healing = max(healing - injury.damage, 0)
        character.body = Body(tuple(left))

    def tell(self, cast: Cast) -> str:
        return f"regains {self.hp} hp"


def heal(table: HitPointTable, patient: Climber, hp: int) -> None:
    if healed := min(hp, patient.body.damage):
        table.emit(Healed(patient.id, healed))


def periods_ended(rester: Climber, seconds: Seconds, period: Seconds) -> int:
    """How many whole periods of unbroken rest came to an end in its last `seconds`."""
    return rester.rested // period - max(rester.rested - seconds, 0) // period


class Heal(Action, frozen=True, kw_only=True, tag="heal.1"):
    """Restore hit points by your word, as magic or first aid might."""

    verb: ClassVar[str] = "log heal"
    example: ClassVar[str] = "Bram --hp 3"

    who: Who
    hp: Annotated[int, Arg("How many.", some_points, "N")]

    def judge(self, table: HitPointTable) -> None:
        heal(table, table.character(self.who), self.hp)

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} is healed"


class HitPointRuleset(Ruleset[Body]):
    body = Body

    def hp(self, character: Climber) -> int:
        return int(self.sheet(character.sheet)["hp"]) - character.body.damage

    def injuries(self, character: Climber) -> list[dict[str, Any]]:
        return [{"damage": injury.damage} for injury in character.body.injuries]

    def tell_injuries(self, character: Climber) -> list[str]:
        injuries = [str(injury.damage) for injury in character.body.injuries]
        return [f"damage: {' + '.join(injuries)}"] if injuries else []

    def vitals(self, character: Climber) -> str:
        hp = self.hp(character)
        return f"hp {show_number(hp)} of {hp + character.body.damage}"
