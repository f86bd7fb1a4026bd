"""What the players may be told of a ruling: only what rests on nothing but what they know.

Events and actions say what they refer to. For working and waiting, the ruling is judged again, with its own
dice, on the state that the players know. What comes out the same can't have come from a secret.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, takewhile
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign.dice import RulingDice
from tracker.campaign.owners import with_owners
from tracker.campaign.ruling import Ruling
from tracker.errors import TrackerError
from tracker.model.dice import Die, Roll
from tracker.model.events import Event, General
from tracker.model.judging import Action, AnyScene, Interrupted, Scene, Verdict, judge
from tracker.model.references import PEOPLE, Refers, links_of, references, referred
from tracker.model.routes import Route
from tracker.model.scenery import TimerEnded
from tracker.model.state import AnyState
from tracker.model.units import Feet

Part = TypeVar("Part", bound=Struct)


class StoredDice(RulingDice):
    """Nobody is shown a roll that was never made."""

    def missing(self, die: Die, blank: Roll, need: str) -> Roll:
        raise Interrupted


def as_on(known: Route, real: Route, along: Feet) -> Feet:
    """Where a pitch's length has secretly changed, its top is still its top, and a lower spot lower."""
    if (number := real.pitch_below(along)) is None or along >= real.top(number):
        return known.top(number or 0)
    length, covered = known.pitch(number).length, along - real.foot(number)
    return known.snapped(known.foot(number) + (covered if covered < length else 0.9 * length))


def own_routes(ruling: Ruling) -> set[int]:
    """Where it happens, as against where anything falls due meanwhile."""
    own = takewhile(lambda event: not isinstance(event, TimerEnded) or not event.turn, ruling.verdict.events)
    return {id for part in (ruling.action, *own) for id in referred(part, Refers.ROUTE)}


class Secrets:
    """The difference between the whole state and the players', just before a ruling."""

    def __init__(self, known: AnyScene, whole: AnyState) -> None:
        self.known, self.seen, self.whole = known, known.state, whole

    def told(self, ruling: Ruling) -> Ruling | None:
        if self.obstacle(ruling):
            return None
        action = self.scrubbed(ruling.action)
        if (verdict := self.verdict(ruling, action)) is None:
            return None
        shared = self.whole is not self.seen and any(map(self.is_offstage, ruling.referred(*PEOPLE)))
        note = "" if shared or self.named_in(ruling.note) else ruling.note
        standing = "played" if ruling.stands else ruling.standing
        return replace(
            ruling, action=action, verdict=verdict, note=note, rolls=(), lapse="", standing=standing
        )

    def withheld(self, ruling: Ruling) -> str:
        if (told := self.told(ruling)) is None:
            return (
                f"The players still can't see it: {self.obstacle(ruling) or 'all that it changes is secret'}."
            )
        if told.note != ruling.note:
            secret = self.named_in(ruling.note) or "a secret"
            return f"The players can't see its note, which may speak of {secret}."
        return ""

    def obstacle(self, ruling: Ruling) -> str:
        """Why nothing of it can be told."""
        if ruling.secret:
            return "it is secret"
        if self.whole is self.seen and ruling.stands:
            return ""
        actors, routes = ruling.action.actors, own_routes(ruling) - {ruling.number}
        if actors and not any(id in self.seen.characters for id in actors):
            return f"{self.name(actors[0])} is secret"
        if actors and not (routes or ruling.action.sets_up) and all(map(self.is_offstage, actors)):
            routes = {self.whole.characters[id].route for id in actors if id in self.seen.characters}
        for id in sorted(routes - self.seen.routes.keys()):
            return f"it happens on {self.name(id)}, which is secret"
        things = [(to, id) for to, id in references(ruling.action) if to not in PEOPLE]
        return "" if all(self.knows(to, id, ruling.number) for to, id in things) else "it is about a secret"

    def name(self, id: int) -> str:
        return self.whole.names.get(id, f"what #{id} added")

    def is_offstage(self, id: int) -> bool:
        """A secret character, or one who is on a secret route."""
        character = self.whole.characters.get(id)
        return character is not None and not (
            id in self.seen.characters and character.route in (None, *self.seen.routes)
        )

    def knows(self, to: Refers, id: Any, number: int) -> bool:
        """They know what ruling `number` itself brings in."""
        seen = self.seen
        if to in PEOPLE or to is Refers.ROUTE:
            return id == number or id in (seen.routes if to is Refers.ROUTE else seen.characters)
        if to is Refers.AID:
            return id[0] == number or any(
                aid.id == id for route in seen.routes.values() for aid in route.aids
            )
        if to is Refers.INJURY:
            return id[0] == number or any(
                id in self.known.ruleset.injury_ids(each) for each in seen.characters.values()
            )
        return to is not Refers.UNDECLARED

    def named_in(self, text: str) -> str:
        """A secret character or route that some text names: in full, or by a capitalised word of it."""
        if not text or self.whole is self.seen:
            return ""
        known = self.seen.names
        for name in [name for id, name in self.whole.names.items() if id not in known]:
            own = [word for word in name.split() if len(word) > 2 and word[0].isupper() and word != "The"]
            spellings = [f"(?i:{re.escape(name)})", *map(re.escape, own)]
            for pattern in (rf"(?<!\w){each}(?!\w)" for each in spellings):
                if re.search(pattern, text) and not any(re.search(pattern, each) for each in known.values()):
                    return name
        return ""

    def scrubbed(self, part: Part) -> Part:
        """Without the secret characters who had a part in it, or a remark that names one."""
        if self.whole is self.seen:
            return part
        fields: dict[str, object] = {}
        for link in links_of(type(part)):
            value = getattr(part, link.field)
            if link.to in PEOPLE and link.many:
                fields[link.field] = tuple(id for id in value if id in self.seen.characters)
            elif link.to in PEOPLE and value and value not in self.seen.characters:
                fields[link.field] = 0
            elif link.to in (Refers.REMARK, Refers.LABEL) and self.named_in(value):
                fields[link.field] = ""
            elif link.to is None and link.many:
                fields[link.field] = tuple(map(self.scrubbed, value))
        return replace(part, **fields)

    def verdict(self, ruling: Ruling, action: Action) -> Verdict | None:
        """None if all that came of it is secret."""
        stored = ruling.verdict
        if not ruling.stands or (self.whole is self.seen and ruling.standing == "played"):
            return stored
        supposed = self.supposed(ruling, action)
        untouched = {replace(step, event=0) for step in supposed.working}
        working = [step for step in stored.working if replace(step, event=0) in untouched]
        if self.whole is self.seen:  # it was kept as played, perhaps on a secret that has been undone
            return Verdict(stored.events, tuple(working))
        known = list(self.events(ruling, supposed))
        facts = [event for event in known if event]
        if not facts and any(not event.minor for event in stored.events):
            return None
        if facts == [event for event in supposed.events if not event.minor] and ruling.standing == "played":
            return supposed
        # A secret changed the result, which is told with only the working that the secret didn't touch.
        first = list(takewhile(lambda event: event.minor, supposed.events))
        last = [event for event in supposed.events[len(first) :] if event.minor]
        ordinals = list(accumulate(map(bool, known), initial=len(first)))
        return Verdict(
            (*first, *facts, *last), tuple(replace(step, event=ordinals[step.event]) for step in working)
        )

    def supposed(self, ruling: Ruling, action: Action) -> Verdict:
        """What would have come of it if the players knew all that there is."""
        rolls = with_owners(ruling, ruling, Scene(self.known.ruleset, self.whole)).rolls
        try:
            return judge(action, self.known, StoredDice("", ruling.number, rolls), ruling.number)[0]
        except TrackerError:
            return Verdict()

    def events(self, ruling: Ruling, supposed: Verdict) -> Iterator[Event | None]:
        """What may be told of each, leaving out the book-keeping."""
        state = self.seen.copy()
        for event in ruling.verdict.events:
            told = None
            if not event.minor and (links_of(type(event)) or isinstance(event, General)):
                unknown = {to for to, id in references(event) if not self.knows(to, id, ruling.number)}
                if not unknown:
                    told = (event if event in supposed.events else self.placed(event)).as_known(state)
                elif not unknown & {Refers.ACTOR, Refers.ROUTE, Refers.UNDECLARED}:
                    told = self.placed(event).unexplained(supposed.events)
            if told:
                told.apply(state)
            yield told

    def placed(self, event: Event) -> Event:
        for id in referred(event, Refers.ROUTE):
            real, known = self.whole.routes.get(id), self.seen.routes.get(id)
            if real and known and real.ends != known.ends:
                spots = {
                    each.field: getattr(event, each.field)
                    for each in links_of(type(event))
                    if each.to is Refers.SPOT
                }
                # Where someone really was is where they were seen to be.
                stood = {
                    self.whole.characters[who].along: self.seen.characters[who].along
                    for who in referred(event, Refers.ACTOR)
                    if who in self.seen.characters
                    and self.whole.characters[who].route == self.seen.characters[who].route == id
                }
                return replace(
                    event, **{field: stood.get(at, as_on(known, real, at)) for field, at in spots.items()}
                )
        return event
