"""The campaign as it stands: only ever a fold of events."""

from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.references import Amount, CharacterId, RouteId
from tracker.model.routes import Route, Scalar, Stance
from tracker.model.units import Feet, Seconds
from tracker.model.working import Term

Body = TypeVar("Body")  # what one game knows of a character's harm and recovery

HELPLESS = ("dead", "unconscious", "incapacitated")


class Hold(Struct, frozen=True, omit_defaults=True):
    """What has a character's weight, where that isn't their own hands and feet."""

    kind: str  # piton, rope or partner; empty where the players aren't to know
    partner: int | None = None
    piton: bool = False  # the one at their spot


class Tie(Struct, frozen=True, omit_defaults=True):
    """A rope of some length between characters. Those of no stated length are only in `partners`."""

    id: Amount
    members: tuple[CharacterId, ...]
    length: Feet
    owner: CharacterId | None = None  # whose pack it goes back to, if it is counted


class Timer(Struct, frozen=True, omit_defaults=True):
    """Something that falls due on the campaign's clock. Its kind's `Timed` says what."""

    kind: str
    at: Seconds
    who: CharacterId | None = None
    of: str = ""  # the wound, condition or route
    turn: Amount = 1
    amount: Amount = 0  # whatever its kind counts
    note: str = ""
    cause: Amount = 0  # the ruling that brought it on, where it could come twice

    @property
    def key(self) -> tuple[str, int | None, str]:
        return self.kind, self.who, self.of


class Weather(Struct, frozen=True, omit_defaults=True):
    route: RouteId | None = None  # None for every route
    condition: str = "dry"
    mods: tuple[Term, ...] = ()


FAIR = Weather()


class Character(Struct, Generic[Body]):
    """Apart from `fatigue`, a collection here is replaced and never changed, so a shallow copy is safe."""

    id: int
    name: str
    sheet: dict[str, Scalar]  # only what the GM gave; the game derives the rest
    body: Body
    route: int | None = None
    along: Feet = 0.0
    hanging: bool = False
    hold: Hold | None = None
    clock: Seconds = 0
    rested: Seconds = 0  # since the last exertion
    rested_ever: Seconds = 0
    fatigue: dict[str, int] = {}  # by kind
    conditions: dict[str, int] = {}  # each with the ruling that caused it
    partners: tuple[int, ...] = ()  # in the order tied
    secret: bool = False
    gear: dict[str, float] = {}  # in their pack, of each kind that is counted
    retired: bool = False
    hindrances: dict[str, int] = {}  # what each condition adds to a climbing test
    shock: int = 0  # a penalty that lasts until their clock next moves

    @property
    def is_npc(self) -> bool:
        return bool(self.sheet.get("npc"))

    @property
    def total_fatigue(self) -> int:
        return sum(self.fatigue.values())

    @property
    def helpless(self) -> str | None:
        """The condition that stops this character acting, if there is one."""
        for condition in HELPLESS:
            if condition in self.conditions:
                return condition
        return None


class State(Struct, Generic[Body]):
    name: str = ""
    settings: dict[str, Scalar] = {}
    session_clock: Seconds = 0  # when the current session began
    characters: dict[int, Character[Body]] = {}
    routes: dict[int, Route] = {}
    ties: tuple[Tie, ...] = ()
    weather: tuple[Weather, ...] = ()
    timers: tuple[Timer, ...] = ()
    least_clock: Seconds = 0  # so that it doesn't go back when someone leaves the party
    counted: tuple[str, ...] = ()  # the kinds of gear

    @property
    def party(self) -> list[Character[Body]]:
        return [each for each in self.characters.values() if not (each.secret or each.retired or each.is_npc)]

    @property
    def in_play(self) -> list[Character[Body]]:
        return [each for each in self.characters.values() if not each.retired]

    @property
    def clock(self) -> Seconds:
        """The party's furthest. Nobody else's time moves it."""
        return max([self.least_clock, *[character.clock for character in self.party]])

    @property
    def units(self) -> str:
        return str(self.settings.get("units", "ft"))

    @property
    def names(self) -> dict[int, str]:
        """Of the characters and the routes."""
        characters = {id: each.name for id, each in self.characters.items()}
        return characters | {id: each.name for id, each in self.routes.items()}

    @property
    def listed_routes(self) -> list[Route]:
        return [route for route in self.routes.values() if not route.unused]

    def weather_on(self, route: int) -> Weather:
        """A route's own comes after any for them all."""
        return next((each for each in reversed(self.weather) if each.route in (None, route)), FAIR)

    def put_route(self, route: Route) -> None:
        """A chasm keeps what has happened in it, and is as deep as its crossing says."""
        self.routes[route.id] = route
        for fresh in route.chasms():
            old = self.routes.get(fresh.id, fresh)
            pitch = replace(old.pitch(1), length=fresh.length)
            self.routes[fresh.id] = replace(old, name=fresh.name, pitches=(pitch,), under=fresh.under)

    def place(self, character: Character[Body], id: int | None, along: Feet) -> None:
        """On their own hands and feet."""
        if route := self.routes.get(id):  # type: ignore[arg-type]
            character.route, character.along, character.hanging, character.hold = id, along, False, None
            if route.unused:
                self.routes[route.id] = replace(route, unused=False)

    def spot_on(self, route: Route, character: Character[Body]) -> Feet | None:
        """Where someone is on a route. Either end of a crossing is the top of its chasm."""
        if character.route == route.id:
            return character.along
        if route.under and character.route == route.under[0]:
            over, number = self.routes[route.under[0]], route.under[1]
            if over.snapped(character.along) in (over.foot(number), over.top(number)):
                return route.length
        return None

    def route_of(self, character: Character[Body]) -> Route | None:
        return None if character.route is None else self.routes[character.route]

    def height(self, character: Character[Body]) -> Feet:
        route = self.route_of(character)
        return route.height(character.along) if route else 0.0

    def stance(self, character: Character[Body]) -> Stance:
        route = self.route_of(character)
        if route is None or route.is_footing(character.along):
            return "standing"
        return "hanging" if character.hanging else "climbing"

    def copy(self) -> "State[Body]":
        """A state that events can change without touching this one."""
        characters = {id: replace(each, fatigue=each.fatigue.copy()) for id, each in self.characters.items()}
        return replace(self, characters=characters, routes=self.routes.copy())


AnyCharacter = Character[Any]
AnyState = State[Any]


class HasState(Protocol):
    """All that it takes to read a value, such as a length in the campaign's unit."""

    @property
    def state(self) -> AnyState: ...
