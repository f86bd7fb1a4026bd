"""The people and places of a story, and what a reader would call them."""

from collections.abc import Collection, Sequence
from functools import cache

from tracker.campaign import Ruling
from tracker.campaign.story import Story
from tracker.model.cast import Cast
from tracker.model.events import Event
from tracker.model.movements import Attempted, FallHeld, Fell
from tracker.model.references import Refers
from tracker.model.routes import Route
from tracker.model.state import AnyState
from tracker.model.units import Feet
from tracker.model.wording import listed
from tracker.recap.profile import floor_of

AWAY = 0  # in place of a route's id
MOST_GUESTS = 2  # who are named beside the party
FALLS = frozenset([Fell, FallHeld])


def failed_attempt(events: Sequence[Event]) -> Attempted | None:
    """The one that ended in a fall. It got its climber nowhere, however much ground it covered."""
    if FALLS.isdisjoint(map(type, events)):
        return None
    attempt = None
    for event in events:
        if isinstance(event, Attempted):
            attempt = event
        elif isinstance(event, Fell | FallHeld) and attempt and attempt.who == event.who:
            return attempt
    return None


class Site:
    """A route's shape. A story comes back to the same few spots, so each is worked out once."""

    def __init__(self, route: Route, state: AnyState, cast: Cast) -> None:
        self.route, self.cast = route, cast
        self.id, self.length = route.id, route.length
        self.is_chasm, self.is_crossing = bool(route.under), route.is_crossing
        self.place = route.under[0] if route.under else route.id  # a chasm is told with its crossing
        self.base = floor_of(state.routes[self.place], route.under[1]) if route.under else 0.0
        self.height, self.spot = cache(self._height), cache(self._spot)
        self.is_footing = cache(route.is_footing)

    def is_within(self, along: Feet) -> bool:
        """Whether someone there can't simply walk away."""
        return self.is_chasm or 0 < along < self.length

    def _height(self, along: Feet) -> Feet:
        """Above the foot of its place."""
        return self.base + self.route.height(along)

    def _spot(self, along: Feet) -> str:
        route, length = self.route, self.cast.length(along)
        if not 0 < along < self.length:
            end = f"{'rim' if along else 'bottom'} of the chasm" if self.is_chasm else route.end(along > 0)
            return f"the {end}"
        number = route.pitch_below(along) or 1
        if route.pitch(number).ledge and route.snapped(along) == route.top(number):
            return f"the ledge at {length}"
        return length + (" up the chasm's wall" if self.is_chasm else " out" if self.is_crossing else "")


class Stage:
    """It lags behind the state, so that what a ruling changes can be told as it was."""

    def __init__(self, story: Story, secret_routes: set[int]) -> None:
        self.story, self.scene, self.secret_routes = story, story.scene, secret_routes
        self.state, self.game = self.scene.state, self.scene.ruleset
        self.weather = self.state.weather
        self.reset()

    def reset(self) -> None:
        """After any change of names, routes or units."""
        self.cast, self.sites = self.story.cast, dict[int, Site]()
        self.count_heads()

    def count_heads(self) -> None:
        self.dead = {id for id, each in self.state.characters.items() if "dead" in each.conditions}
        self.party = {each.id for each in self.state.party} - self.dead
        self.party_names = frozenset(map(self.cast.name, self.party))

    def is_secret(self, ruling: Ruling) -> bool:
        """Whether the players aren't told of it: it is secret itself, or only about what is."""
        if ruling.secret or self.story.players:
            return ruling.secret
        characters, routes = self.state.characters, self.secret_routes
        if people := [characters[id] for id in ruling.action.actors if id in characters]:
            return all(who.secret or who.route in routes for who in people)
        return not routes.isdisjoint(ruling.referred(Refers.ROUTE))

    def site(self, id: int | None) -> Site | None:
        if (site := self.sites.get(id or AWAY)) is None and (route := self.state.routes.get(id or AWAY)):
            site = self.sites[route.id] = Site(route, self.state, self.cast)
        return site

    def name(self, who: int) -> str:
        return f"{self.cast.name(who)}'s body" if who in self.dead else self.cast.name(who)

    def collective(self, who: Collection[int], there: Collection[int] = ()) -> str:
        """Words for them all, where those are shorter than their names. Some are already `there`."""
        guests = [self.name(id) for id in who if id not in self.party]
        members, missing = len(who) - len(guests), sorted(self.party.difference(who, there))
        if members < 3 or len(guests) > MOST_GUESTS:
            return ""
        if not missing:
            return listed(["the party" if members == len(self.party) else "the others", *guests])
        return f"all but {self.cast.all(missing)}" if members > 2 * len(missing) and not guests else ""
