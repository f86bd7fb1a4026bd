"""The facts that every game shares.

An event may be folded onto a state that it was not judged in. So positions are absolute, fatigue and time
are amounts, and `apply` holds no rules and passes over a missing target.
"""

from collections.abc import Sequence
from typing import ClassVar, Generic

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.cast import Cast
from tracker.model.references import Actor, Amount, RouteId
from tracker.model.routes import Pitch, Route, Scalar
from tracker.model.state import AnyCharacter, AnyState, Body, Character
from tracker.model.units import Seconds, signed, tell_duration


class Event(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    """The tag, "kind.version", is stored format. A changed shape takes the next version, and an upcast."""

    alarming: ClassVar[bool] = False
    vital: ClassVar[bool] = False  # the character's running totals are worth showing after it
    visible: ClassVar[bool] = False  # the players are told it of an NPC too: it has none of their numbers
    minor: ClassVar[bool] = False  # book-keeping, which only `explain` tells

    def apply(self, state: AnyState) -> None:
        pass

    def tell(self, cast: Cast) -> str:
        """A few words, without the subject's name; none if the action's headline says it all."""
        return ""

    def with_later(self, later: "Event") -> "Sequence[Event] | None":
        """What the two come to, if they can be told together."""
        return None

    def as_known(self, known: AnyState) -> "Event | None":
        """As much of it as makes sense to those who know only that state."""
        return self

    def unexplained(self, supposed: Sequence["Event"]) -> "Event | None":
        """What the players see when it refers to a secret. `supposed` is what they would have expected."""
        return None

    def without_numbers(self) -> "Event | None":
        """What the players see when it happens to an NPC."""
        return self if self.visible else None


class General(Event, frozen=True):
    """About no character or route. Any other event that refers to nothing is kept from the players."""


class Personal(Event, frozen=True):
    """Something that happened to one character."""

    who: Actor

    def apply(self, state: AnyState) -> None:
        if character := state.characters.get(self.who):
            self.change(character)

    def change(self, character: AnyCharacter) -> None:
        pass


class CampaignBegan(General, frozen=True, tag="campaign-began.1"):
    name: str
    settings: dict[str, Scalar]

    def apply(self, state: AnyState) -> None:
        state.name, state.settings = self.name, self.settings


class SettingsChanged(General, frozen=True, tag="settings-changed.1"):
    settings: dict[str, Scalar]

    def apply(self, state: AnyState) -> None:
        state.settings = state.settings | self.settings


class SessionStarted(General, frozen=True, tag="session-started.1"):
    title: str

    def apply(self, state: AnyState) -> None:
        state.session_clock = state.clock


class Noted(General, frozen=True, tag="noted.1"):
    text: str


class CharacterAdded(Personal, Generic[Body], frozen=True, tag="character-added.1"):
    name: str
    sheet: dict[str, Scalar]
    body: Body
    secret: bool = False

    def apply(self, state: AnyState) -> None:
        character = Character(self.who, self.name, self.sheet, self.body, secret=self.secret)
        character.clock, state.characters[self.who] = state.session_clock, character

    def without_numbers(self) -> Event:
        return replace(self, sheet={})


class SheetChanged(Personal, frozen=True, tag="sheet-changed.1"):
    sheet: dict[str, Scalar]
    cleared: tuple[str, ...] = ()

    def apply(self, state: AnyState) -> None:
        state.least_clock = state.clock
        Personal.apply(self, state)

    def change(self, character: AnyCharacter) -> None:
        kept = {key: value for key, value in character.sheet.items() if key not in self.cleared}
        character.sheet = kept | self.sheet


class RouteAdded(Event, frozen=True, tag="route-added.1"):
    route: RouteId
    name: str
    pitches: tuple[Pitch, ...]
    landing: str

    def apply(self, state: AnyState) -> None:
        state.put_route(Route(self.route, self.name, self.pitches, self.landing))


class PitchChanged(Event, frozen=True, tag="pitch-changed.1"):
    route: RouteId
    pitch: Amount
    values: dict[str, Scalar]

    def apply(self, state: AnyState) -> None:
        route = state.routes.get(self.route)
        if route and self.pitch in route.numbers:
            pitches = list(route.pitches)
            pitches[self.pitch - 1] = route.pitch(self.pitch).having(self.values)
            state.put_route(replace(route, pitches=tuple(pitches), unused=False))


class Worked(Personal, frozen=True, tag="worked.1"):
    seconds: Seconds

    visible: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.clock += self.seconds
        character.rested = character.shock = 0

    def tell(self, cast: Cast) -> str:
        return f"takes {tell_duration(self.seconds)}"


class Waited(Personal, frozen=True, tag="waited.1"):
    """A clock caught up with someone else's. It is neither rest nor work."""

    seconds: Seconds

    minor: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.clock += self.seconds
        character.shock = 0

    def tell(self, cast: Cast) -> str:
        return f"waits {tell_duration(self.seconds)}"


class Rested(Personal, frozen=True, tag="rested.1"):
    seconds: Seconds
    asleep: bool = False

    visible: ClassVar[bool] = True
    vital: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.clock += self.seconds
        character.shock = 0
        character.rested += self.seconds
        character.rested_ever += self.seconds

    def tell(self, cast: Cast) -> str:
        return f"{'sleeps' if self.asleep else 'rests'} {tell_duration(self.seconds)}"


class FatigueChanged(Personal, frozen=True, tag="fatigue-changed.1"):
    kind: str
    amount: Amount

    vital: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        if (level := character.fatigue.get(self.kind, 0) + self.amount) > 0:
            character.fatigue[self.kind] = level
        else:
            character.fatigue.pop(self.kind, None)
        if self.amount > 0:
            character.rested = 0

    def with_later(self, later: Event) -> Sequence[Event] | None:
        if isinstance(later, FatigueChanged) and (later.kind, later.amount > 0) == (
            self.kind,
            self.amount > 0,
        ):
            return [replace(self, amount=self.amount + later.amount)]
        return None

    def as_known(self, known: AnyState) -> Event | None:
        amount = max(self.amount, -known.characters[self.who].fatigue.get(self.kind, 0))
        return replace(self, amount=amount) if amount else None

    def tell(self, cast: Cast) -> str:
        return f"{'+' if self.amount > 0 else '−'}{abs(self.amount)} {self.kind}"


class ConditionGained(Personal, frozen=True, tag="condition-gained.1"):
    condition: str
    ruling: Amount
    mod: Amount = 0  # to each climbing test

    alarming: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.conditions = character.conditions | {self.condition: self.ruling}
        if self.mod or character.hindrances:
            character.hindrances = character.hindrances | {self.condition: self.mod}

    def with_later(self, later: Event) -> Sequence[Event] | None:
        return [] if later == ConditionEnded(self.who, self.condition) else None

    def without_numbers(self) -> Event:
        return replace(self, mod=0)

    def tell(self, cast: Cast) -> str:
        return self.condition + (f" ({signed(self.mod)} to climb)" if self.mod else "")


class ConditionEnded(Personal, frozen=True, tag="condition-ended.1"):
    condition: str

    visible: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.conditions = {
            name: by for name, by in character.conditions.items() if name != self.condition
        }
        character.hindrances = {
            name: mod for name, mod in character.hindrances.items() if name != self.condition
        }

    def as_known(self, known: AnyState) -> Event | None:
        return self if self.condition in known.characters[self.who].conditions else None

    def tell(self, cast: Cast) -> str:
        is_noun = self.condition.endswith(("shock", "coma"))
        return f"out of the {self.condition.replace('-', ' ')}" if is_noun else f"no longer {self.condition}"


EVENTS = (
    *(
        CampaignBegan,
        SettingsChanged,
        SessionStarted,
        Noted,
        CharacterAdded,
        SheetChanged,
        RouteAdded,
        PitchChanged,
    ),
    *(Worked, Waited, Rested, FatigueChanged, ConditionGained, ConditionEnded),
)
