"""The facts that every game shares.

An event may be folded onto a state that it was not judged in. So positions are absolute, fatigue and time
are amounts, and `apply` holds no rules and passes over a missing target.
"""

from collections.abc import Sequence
from typing import ClassVar, Generic

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.cast import Cast
from tracker.model.references import Actor, AidId, Amount, CharacterId, RouteId, Spot
from tracker.model.routes import Aid, AidKind, Pitch, Route, Scalar
from tracker.model.state import AnyCharacter, AnyState, Body, Character
from tracker.model.units import Feet, Seconds, tell_duration
from tracker.model.wording import counted


class Event(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    """The tag, "kind.version", is stored format. A changed shape takes the next version, and an upcast."""

    alarming: ClassVar[bool] = False
    vital: ClassVar[bool] = False  # the character's running totals are worth showing after it
    minor: ClassVar[bool] = False  # book-keeping, which only `explain` tells

    def apply(self, state: AnyState) -> None:
        pass

    def tell(self, cast: Cast) -> str:
        """A few words, without the subject's name; none if the action's headline says it all."""
        return ""

    def as_known(self, known: AnyState) -> "Event | None":
        """As much of it as makes sense to those who know only that state."""
        return self

    def unexplained(self, supposed: Sequence["Event"]) -> "Event | None":
        """What the players see when it refers to a secret. `supposed` is what they would have expected."""
        return None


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


class SheetChanged(Personal, frozen=True, tag="sheet-changed.1"):
    sheet: dict[str, Scalar]
    cleared: tuple[str, ...] = ()

    def change(self, character: AnyCharacter) -> None:
        kept = {key: value for key, value in character.sheet.items() if key not in self.cleared}
        character.sheet = kept | self.sheet


class RouteAdded(Event, frozen=True, tag="route-added.1"):
    route: RouteId
    name: str
    pitches: tuple[Pitch, ...]
    landing: str

    def apply(self, state: AnyState) -> None:
        state.routes[self.route] = Route(self.route, self.name, self.pitches, self.landing)


class PitchChanged(Event, frozen=True, tag="pitch-changed.1"):
    route: RouteId
    pitch: Amount
    values: dict[str, Scalar]

    def apply(self, state: AnyState) -> None:
        route = state.routes.get(self.route)
        if route and self.pitch in route.numbers:
            pitches = list(route.pitches)
            pitches[self.pitch - 1] = route.pitch(self.pitch).having(self.values)
            state.routes[self.route] = replace(route, pitches=tuple(pitches))


class Moved(Personal, frozen=True, tag="moved.1"):
    """Put somewhere without climbing: by the GM's word, or on the end of a rope."""

    route: RouteId
    end: Spot
    hanging: bool = False

    def apply(self, state: AnyState) -> None:
        if (character := state.characters.get(self.who)) and self.route in state.routes:
            character.route, character.along, character.hanging = self.route, self.end, self.hanging

    def tell(self, cast: Cast) -> str:
        return f"now at {cast.length(self.end)}"


class Attempted(Personal, frozen=True, tag="attempted.1"):
    route: RouteId
    pitch: Amount
    start: Spot
    end: Spot
    of: Spot  # the route's length
    seconds: Seconds
    cost: str = ""

    vital: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        if character := state.characters.get(self.who):
            character.clock += self.seconds
            character.rested = 0
            if self.route in state.routes:
                character.route, character.along, character.hanging = self.route, self.end, False

    def tell(self, cast: Cast) -> str:
        where = f"no headway, at {cast.length(self.end)}"
        if self.end != self.start:
            where = cast.span(self.start, self.end)
        return f"{where} of {cast.length(self.of)}{', ' if self.cost else ''}{self.cost}"


class Fell(Personal, frozen=True, tag="fell.1"):
    route: RouteId | None
    start: Spot
    end: Spot
    distance: Feet  # in height

    alarming: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        if character := state.characters.get(self.who):
            character.rested = 0
            if self.route in state.routes:
                character.route, character.along, character.hanging = self.route, self.end, False

    def tell(self, cast: Cast) -> str:
        if not self.distance:
            return "falls, but no distance"
        landing = f" to the ledge at {cast.length(self.end)}" if self.end else " to the foot"
        return f"falls {cast.length(self.distance)}{landing if self.end != self.start else ''}"


class FallHeld(Moved, frozen=True, kw_only=True, tag="fall-held.1"):
    """A fall began, and was stopped at `end`."""

    start: Spot
    held_by: str  # piton, rope, partner or catch; empty where the players aren't to know
    by: CharacterId | None = None  # the partner, or whoever left the aid
    aid: AidId | None = None

    alarming: ClassVar[bool] = True

    def as_known(self, known: AnyState) -> Event:
        secretly_tied = self.held_by == "partner" and self.by not in known.characters[self.who].partners
        return self.unexplained(()) if secretly_tied else self

    def unexplained(self, supposed: Sequence[Event]) -> Event:
        return replace(self, held_by="", by=None, aid=None)

    def tell(self, cast: Cast) -> str:
        how = f"is held by {cast.name(self.by)}" + ("" if self.held_by == "partner" else f"'s {self.held_by}")
        if self.by is None:
            how = "catches the wall" if self.held_by else "is stopped"
        if self.start == self.end:
            return f"slips, and {how}"
        return f"falls from {cast.length(self.start)}, and {how} at {cast.length(self.end)}"


class NearlyFell(Personal, frozen=True, tag="nearly-fell.1"):
    def tell(self, cast: Cast) -> str:
        return "nearly falls"


class AidChanged(Personal, frozen=True):
    route: RouteId

    def unexplained(self, supposed: Sequence[Event]) -> Event | None:
        """A secret aid has taken the place of the one that they know."""
        return next((each for each in supposed if type(each) is type(self)), None)


class AidFixed(AidChanged, frozen=True):
    aid: Aid

    def apply(self, state: AnyState) -> None:
        route, setter = state.routes.get(self.route), state.characters.get(self.who)
        if route and setter and self.aid.pitch in route.numbers:
            by = self.aid.by if self.aid.by in state.characters else self.who
            state.routes[self.route] = route.with_aid(replace(self.aid, by=by, ready=setter.clock))


class PitonsSet(AidFixed, frozen=True, tag="pitons-set.1"):
    def tell(self, cast: Cast) -> str:
        bonus = f", +{self.aid.bonus} for those who follow" if self.aid.bonus else ""
        return f"{counted(len(self.aid.pitons), 'piton')} in place{bonus}"


class RopeFixed(AidFixed, frozen=True, tag="rope-fixed.1"):
    def tell(self, cast: Cast) -> str:
        return f"{'knotted ' if self.aid.knotted else ''}rope on pitch {self.aid.pitch}"


class AidRemoved(AidChanged, frozen=True, tag="aid-removed.1"):
    pitch: Amount
    kind: AidKind
    aid: AidId

    def apply(self, state: AnyState) -> None:
        if route := state.routes.get(self.route):
            state.routes[self.route] = route.without_aid(self.aid)

    def tell(self, cast: Cast) -> str:
        return f"{self.kind} gone from pitch {self.pitch}"


class Tied(Personal, frozen=True, tag="tied.1"):
    partner: CharacterId

    def apply(self, state: AnyState) -> None:
        if self.who in state.characters and self.partner in state.characters:
            for one, other in (self.who, self.partner), (self.partner, self.who):
                if other not in state.characters[one].partners:
                    state.characters[one].partners += (other,)


class Untied(Personal, frozen=True, tag="untied.1"):
    def apply(self, state: AnyState) -> None:
        for each in state.characters.values():
            each.partners = tuple(id for id in each.partners if self.who not in (id, each.id))


class Worked(Personal, frozen=True, tag="worked.1"):
    seconds: Seconds

    def change(self, character: AnyCharacter) -> None:
        character.clock += self.seconds
        character.rested = 0

    def tell(self, cast: Cast) -> str:
        return f"takes {tell_duration(self.seconds)}"


class Waited(Personal, frozen=True, tag="waited.1"):
    """A clock caught up with someone else's. It is neither rest nor work."""

    seconds: Seconds

    minor: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.clock += self.seconds

    def tell(self, cast: Cast) -> str:
        return f"waits {tell_duration(self.seconds)}"


class Rested(Personal, frozen=True, tag="rested.1"):
    seconds: Seconds
    asleep: bool = False

    vital: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.clock += self.seconds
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

    def as_known(self, known: AnyState) -> Event | None:
        amount = max(self.amount, -known.characters[self.who].fatigue.get(self.kind, 0))
        return replace(self, amount=amount) if amount else None

    def tell(self, cast: Cast) -> str:
        return f"{'+' if self.amount > 0 else '−'}{abs(self.amount)} {self.kind}"


class ConditionGained(Personal, frozen=True, tag="condition-gained.1"):
    condition: str
    ruling: Amount

    alarming: ClassVar[bool] = True

    def change(self, character: AnyCharacter) -> None:
        character.conditions = character.conditions | {self.condition: self.ruling}

    def tell(self, cast: Cast) -> str:
        return self.condition


class ConditionEnded(Personal, frozen=True, tag="condition-ended.1"):
    condition: str

    def change(self, character: AnyCharacter) -> None:
        character.conditions = {
            name: by for name, by in character.conditions.items() if name != self.condition
        }

    def as_known(self, known: AnyState) -> Event | None:
        return self if self.condition in known.characters[self.who].conditions else None

    def tell(self, cast: Cast) -> str:
        return f"no longer {self.condition}"


SHARED_EVENTS = (
    *(CampaignBegan, SettingsChanged, SessionStarted, Noted, CharacterAdded, SheetChanged),
    *(RouteAdded, PitchChanged),
    *(Moved, Attempted, Fell, FallHeld, NearlyFell, PitonsSet, RopeFixed, AidRemoved, Tied, Untied),
    *(Worked, Waited, Rested, FatigueChanged, ConditionGained, ConditionEnded),
)
