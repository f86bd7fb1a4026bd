"""The events of pitons, ropes, ties and the gear in packs."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import ClassVar

from msgspec.structs import replace

from tracker.model.cast import Cast
from tracker.model.events import Event, Personal
from tracker.model.references import AidId, Amount, CharacterId, RouteId
from tracker.model.routes import Aid, AidKind
from tracker.model.state import AnyCharacter, AnyState, Tie
from tracker.model.units import Feet, tidy
from tracker.model.wording import counted, listed


def tell_aid(aid: Aid) -> str:
    if aid.kind == "rope":
        return f"{'knotted ' if aid.knotted else ''}rope on pitch {aid.pitch}"
    bonus = f", +{aid.bonus} for those who follow" if aid.bonus else ""
    return f"{counted(len(aid.pitons), 'piton')} in place{bonus}"


def tell_gear(kind: str, amount: float, cast: Cast) -> str:
    return (
        f"{cast.length(amount)} of rope" if kind == "rope" else counted(int(amount), kind.removesuffix("s"))
    )


def lose_pitons(state: AnyState, id: int, pitch: int, aid: tuple[int, int], lost: Sequence[Feet]) -> None:
    route = state.routes.get(id)
    if route and (pitons := route.aid("pitons", pitch)) and pitons.id == aid:
        left = replace(pitons, pitons=tuple(filterfalse(set(lost).__contains__, pitons.pitons)))
        state.routes[id] = route.with_aid(left) if left.pitons else route.without_aid(aid)


class AidChanged(Personal, frozen=True):
    route: RouteId

    visible: ClassVar[bool] = True

    def unexplained(self, supposed: Sequence[Event]) -> Event | None:
        """A secret aid has taken the place of the one that they know."""
        return next((each for each in supposed if type(each) is type(self)), None)


class AidFixed(AidChanged, frozen=True):
    aid: Aid

    def apply(self, state: AnyState) -> None:
        route, setter = state.routes.get(self.route), state.characters.get(self.who)
        if route and setter and self.aid.pitch in route.numbers:
            by = self.aid.by if self.aid.by in (None, *state.characters) else self.who
            state.routes[self.route] = route.with_aid(replace(self.aid, by=by, ready=setter.clock))

    def tell(self, cast: Cast) -> str:
        return tell_aid(self.aid)


class PitonsSet(AidFixed, frozen=True, tag="pitons-set.1"):
    pass


class RopeFixed(AidFixed, frozen=True, tag="rope-fixed.1"):
    pass


class AidRemoved(AidChanged, frozen=True, tag="aid-removed.1"):
    pitch: Amount
    kind: AidKind
    aid: AidId

    def apply(self, state: AnyState) -> None:
        if route := state.routes.get(self.route):
            state.routes[self.route] = route.without_aid(self.aid)

    def tell(self, cast: Cast) -> str:
        return f"{self.kind} gone from pitch {self.pitch}"


class PitonsTaken(AidChanged, frozen=True, tag="pitons-taken.1"):
    """Some of those on a pitch."""

    pitch: Amount
    aid: AidId
    at: tuple[Feet, ...]  # from the pitch's foot

    def apply(self, state: AnyState) -> None:
        lose_pitons(state, self.route, self.pitch, self.aid, self.at)

    def tell(self, cast: Cast) -> str:
        return f"the lowest {counted(len(self.at), 'piton')} gone from pitch {self.pitch}"


class PitonPulled(Personal, frozen=True, tag="piton-pulled.1"):
    route: RouteId
    pitch: Amount
    aid: AidId
    at: Feet  # from the pitch's foot

    visible: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        lose_pitons(state, self.route, self.pitch, self.aid, [self.at])

    def tell(self, cast: Cast) -> str:
        return f"the piton {cast.length(self.at)} up pitch {self.pitch} is gone"


class AidFound(Event, frozen=True, tag="aid-found.1"):
    route: RouteId
    aid: Aid

    def apply(self, state: AnyState) -> None:
        if (route := state.routes.get(self.route)) and self.aid.pitch in route.numbers:
            state.routes[self.route] = route.with_aid(self.aid)

    def tell(self, cast: Cast) -> str:
        return tell_aid(self.aid).replace("in place", f"on pitch {self.aid.pitch}")


class AidLost(Event, frozen=True, tag="aid-lost.1"):
    """Cut, or found to be gone. It goes to nobody's pack."""

    route: RouteId
    pitch: Amount
    kind: AidKind
    aid: AidId

    def apply(self, state: AnyState) -> None:
        if route := state.routes.get(self.route):
            state.routes[self.route] = route.without_aid(self.aid)

    def unexplained(self, supposed: Sequence[Event]) -> Event | None:
        return next(
            (each for each in supposed if isinstance(each, AidLost) and each.pitch == self.pitch), None
        )

    def tell(self, cast: Cast) -> str:
        return f"{self.kind} lost from pitch {self.pitch}"


class Tied(Personal, frozen=True, tag="tied.1"):
    partner: CharacterId

    visible: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        if self.who in state.characters and self.partner in state.characters:
            for one, other in (self.who, self.partner), (self.partner, self.who):
                if other not in state.characters[one].partners:
                    state.characters[one].partners += (other,)


class Untied(Personal, frozen=True, tag="untied.1"):
    visible: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        for each in state.characters.values():
            each.partners = tuple(id for id in each.partners if self.who not in (id, each.id))


class TieMeasured(Personal, frozen=True, tag="tie-measured.1"):
    tie: Tie

    visible: ClassVar[bool] = True

    def apply(self, state: AnyState) -> None:
        if all(id in state.characters for id in self.tie.members):
            state.ties += (self.tie,)

    def tell(self, cast: Cast) -> str:
        return f"on {cast.length(self.tie.length)} of rope"


class TieLeft(Personal, frozen=True, tag="tie-left.1"):
    """One that has a length. It ends once fewer than two are on it."""

    tie: Amount

    visible: ClassVar[bool] = True
    minor: ClassVar[bool] = True

    def remains(self, tie: Tie) -> Tie:
        return replace(tie, members=tuple(id for id in tie.members if id != self.who))

    def apply(self, state: AnyState) -> None:
        ties = [self.remains(tie) if tie.id == self.tie else tie for tie in state.ties]
        state.ties = tuple(tie for tie in ties if len(tie.members) > 1)


class TieParted(TieLeft, frozen=True, tag="tie-parted.1"):
    """Cut or snapped, so that it goes back to no pack."""

    minor: ClassVar[bool] = False
    alarming: ClassVar[bool] = True

    def remains(self, tie: Tie) -> Tie:
        return replace(TieLeft.remains(self, tie), owner=None)

    def apply(self, state: AnyState) -> None:
        members = next((tie.members for tie in state.ties if tie.id == self.tie), ())
        for each in map(state.characters.__getitem__, members):
            each.partners = tuple(
                id for id in each.partners if id not in members or self.who not in (id, each.id)
            )
        TieLeft.apply(self, state)

    def as_known(self, known: AnyState) -> Event | None:
        """A secret tie may have taken the place of the one that they know."""
        ids = [tie.id for tie in known.ties if self.who in tie.members]
        return self if self.tie in ids else replace(self, tie=ids[0]) if ids else None

    def tell(self, cast: Cast) -> str:
        return "the tie is parted"


class GearCounted(Personal, frozen=True, tag="gear-counted.1"):
    gear: dict[str, float]

    def apply(self, state: AnyState) -> None:
        if character := state.characters.get(self.who):
            character.gear = character.gear | self.gear
            state.counted = tuple(sorted({*state.counted, *self.gear}))

    def tell(self, cast: Cast) -> str:
        return listed([tell_gear(kind, amount, cast) for kind, amount in self.gear.items()])


class GearChanged(Personal, frozen=True, tag="gear-changed.1"):
    kind: str
    amount: float

    def change(self, character: AnyCharacter) -> None:
        left = tidy(character.gear.get(self.kind, 0) + self.amount)
        character.gear = character.gear | {self.kind: max(left, 0.0)}

    def as_known(self, known: AnyState) -> Event | None:
        amount = max(self.amount, -known.characters[self.who].gear.get(self.kind, 0))
        return replace(self, amount=amount) if amount and self.kind in known.counted else None

    def tell(self, cast: Cast) -> str:
        return (
            f"{tell_gear(self.kind, abs(self.amount), cast)} {'into' if self.amount > 0 else 'from'} the pack"
        )


EVENTS = (
    *(PitonsSet, RopeFixed, AidRemoved, PitonsTaken, PitonPulled, AidFound, AidLost),
    *(Tied, Untied, TieMeasured, TieLeft, TieParted, GearCounted, GearChanged),
)
