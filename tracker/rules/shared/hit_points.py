"""Hit points, for the games that have them."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import Event, Personal, Rested
from tracker.model.judging import Action, Table
from tracker.model.references import Amount, Id, InjuryId
from tracker.model.state import AnyState, Character
from tracker.model.units import Seconds, show_number
from tracker.model.wording import quoted
from tracker.rules.shared.calls import some_points
from tracker.rules.shared.fields import Who
from tracker.rules.shared.settling import SharedRuleset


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
    injury: InjuryId
    damage: Amount

    alarming: ClassVar[bool] = True
    vital: ClassVar[bool] = True

    def change(self, character: Climber) -> None:
        character.body = replace(
            character.body, injuries=(*character.body.injuries, Injury(self.injury, self.damage))
        )
        character.rested = 0

    def tell(self, cast: Cast) -> str:
        return f"takes {self.damage} damage"


class Healed(Personal, frozen=True, tag="healed.1"):
    """The oldest injuries close first."""

    hp: Amount

    vital: ClassVar[bool] = True

    def change(self, character: Climber) -> None:
        healing, left = self.hp, []
        for injury in character.body.injuries:
            if injury.damage > healing:
                left.append(Injury(injury.id, injury.damage - healing))
            healing = max(healing - injury.damage, 0)
        character.body = replace(character.body, injuries=tuple(left))

    def as_known(self, known: AnyState) -> "Healed | None":
        hp = min(self.hp, known.characters[self.who].body.damage)
        return Healed(self.who, hp) if hp else None

    def tell(self, cast: Cast) -> str:
        return f"regains {self.hp} hp"


def heal(table: HitPointTable, patient: Climber, hp: int) -> None:
    if healed := min(hp, patient.body.damage):
        table.emit(Healed(patient.id, healed))
    if "dead" in patient.conditions:
        table.show("gm", outcome=f"{patient.name} stays dead, unless you remove that condition")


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

    def without_numbers(self) -> Self:
        return replace(self, hp=0)

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} is healed"


def harmful_sheet(character: Climber, why: str) -> Refusal:
    name = quoted(character.name)
    return Refusal(
        f"{character.name} {why}. A sheet's hp is the figure when unhurt.",
        f"To change how hurt they are: tracker log injury {name} --damage N, or log heal {name} --hp N",
    )


class HitPointRuleset(SharedRuleset[Body]):
    body = Body
    # A recap's word for a blow that takes more than that share of someone's hit points; the worst first.
    blows: Sequence[tuple[float, str]] = (
        (1 / 2, "was badly hurt"),
        (1 / 5, "was hurt"),
        (0, "was slightly hurt"),
    )
    scar = "a bad injury"  # what the worst of them leaves

    def hp(self, character: Climber) -> int:
        return int(self.sheet(character.sheet)["hp"]) - character.body.damage

    def check_sheet_change(self, before: Climber, after: Climber) -> None:
        if self.hp(after) <= 0 and self.hp(after) < self.hp(before):
            raise harmful_sheet(
                after,
                f"has taken {after.body.damage} damage, so that would leave {show_number(self.hp(after))} hp",
            )

    def is_badly_hurt(self, character: Climber) -> bool:
        return self.hp(character) <= character.body.damage

    def share_lost(self, character: Climber, events: Sequence[Event]) -> float:
        damage = sum([each.damage for each in events if isinstance(each, Damaged)])
        return damage and damage / int(self.sheet(character.sheet)["hp"])

    def recount(self, character: Climber, events: Sequence[Event]) -> list[str]:
        if "dead" in character.conditions:
            return []
        if lost := self.share_lost(character, events):
            fells = self.hp(character) <= 0 and lost <= self.blows[0][0]  # no such blow is a slight one
            return ["was badly hurt" if fells else next(words for share, words in self.blows if lost > share)]
        mended = {Rested, Healed} <= set(map(type, events)) and not character.body.injuries
        return ["recovered fully"] * mended

    def describe(self, character: Climber) -> list[str]:
        hp, damage = self.hp(character), character.body.damage
        return [f"is down to {show_number(hp)} of {hp + damage} hit points"] if damage else []

    def scars(self, character: Climber, events: Sequence[Event]) -> list[str]:
        return [self.scar] * (self.share_lost(character, events) > self.blows[0][0])

    def injury_ids(self, character: Climber) -> list[Id]:
        return [injury.id for injury in character.body.injuries]

    def injuries(self, character: Climber) -> list[dict[str, Any]]:
        return [{"damage": injury.damage} for injury in character.body.injuries]

    def tell_injuries(self, character: Climber) -> list[str]:
        injuries = [str(injury.damage) for injury in character.body.injuries]
        return [f"damage: {' + '.join(injuries)}"] if injuries else []

    def vitals(self, character: Climber) -> str:
        hp = self.hp(character)
        return f"hp {show_number(hp)} of {hp + character.body.damage}"
