"""What adds up: a session's figures, and the campaign so far."""

from collections import defaultdict

from msgspec import Struct

from tracker.campaign import Ruling
from tracker.model.events import ConditionGained, Personal
from tracker.model.movements import Attempted, Fell
from tracker.model.rigging import PitonsSet
from tracker.model.routes import Route
from tracker.model.scenery import RouteExtended
from tracker.model.state import AnyCharacter
from tracker.model.units import Feet, tell_duration
from tracker.model.wording import counted, listed
from tracker.recap.closing import left_on
from tracker.recap.model import SoFar
from tracker.recap.prose import capital, so_many
from tracker.recap.stage import Stage

MOST_SCARS = 3  # the newest are named


class Career(Struct):
    climbs: int = 0
    falls: int = 0
    longest: Feet = 0
    scars: list[str] = []
    died: int = 0  # the session


class Tally:
    """It runs through the sessions, and starts its figures afresh at each."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.careers: dict[int, Career] = defaultdict(Career)
        self.firsts: dict[int, tuple[int, int]] = {}  # by route: who, and in which session

    def begin(self, session: int) -> None:
        self.session, self.began = session, self.stage.state.clock
        self.gained, self.attempts, self.pitons = 0.0, 0, set[tuple[int, int, Feet]]()
        self.longest: Fell | None = None

    def add(self, ruling: Ruling, failed: Attempted | None) -> None:
        for event in ruling.verdict.events:
            if type(event) is Attempted:
                self.attempted(event, event is failed)
            elif event.alarming and isinstance(event, Personal):
                self.suffered(event)
            elif isinstance(event, PitonsSet):
                self.pitons.update((event.route, event.aid.pitch, at) for at in event.aid.pitons)
            elif isinstance(event, RouteExtended) and not event.below:
                self.firsts.pop(event.route, None)

    def attempted(self, event: Attempted, failed: bool) -> None:
        self.attempts += 1
        if event.end > event.start and (site := self.stage.site(event.route)):
            self.gained += site.height(event.end) - site.height(event.start)
            if event.end == site.length and not (failed or site.is_chasm):
                self.careers[event.who].climbs += 1
                self.firsts.setdefault(site.id, (event.who, self.session))

    def suffered(self, event: Personal) -> None:
        career, who = self.careers[event.who], self.stage.state.characters.get(event.who)
        if isinstance(event, Fell) and event.distance:
            career.falls, career.longest = career.falls + 1, max(career.longest, event.distance)
            if not self.longest or event.distance > self.longest.distance:
                self.longest = event
        elif isinstance(event, ConditionGained):
            career.died = self.session if event.condition == "dead" else career.died
        elif who and not (who.is_npc or "dead" in who.conditions):
            career.scars += [
                f"{each} (session {self.session})" for each in self.stage.game.scars(who, [event])
            ]

    def figures(self) -> dict[str, str]:
        cast = self.stage.cast
        figures = {"Height gained": cast.length(round(self.gained, 1)), "Attempts": str(self.attempts)}
        if fall := self.longest:
            figures["Longest fall"] = f"{cast.length(fall.distance)} ({cast.name(fall.who)})"
        figures |= {"Pitons set": str(len(self.pitons))} if self.pitons else {}
        return figures | {
            "Game time": " ".join(tell_duration(self.stage.state.clock - self.began).split()[:4])
        }

    def record_of(self, route: Route) -> str:
        cast, done = self.stage.cast, "crossed" if route.is_crossing else "climbed"
        told = [f"{cast.length(route.length)} in {counted(len(route.pitches), 'pitch', 'pitches')}."]
        if first := self.firsts.get(route.id):
            told.append(f"First {done} by {cast.name(first[0])}, in session {first[1]}.")
        else:
            told.append(f"Not yet {done}.")
        return " ".join(told + [f"Still on it: {left}." for left in [left_on(route, self.stage)] if left])

    def life_of(self, who: AnyCharacter) -> str:
        career = self.careers[who.id]
        longest = f" ({'the longest ' * (career.falls > 1)}{self.stage.cast.length(career.longest)})"
        falls = so_many(career.falls, "one fall") + longest * bool(career.falls)
        told = [f"{capital(so_many(career.climbs, 'one climb'))} finished, and {falls}."]
        if career.scars:
            older = len(career.scars[:-MOST_SCARS])
            scars = career.scars[-MOST_SCARS:] + [so_many(older, "one older", "older")] * bool(older)
            told.append(f"Scars: {listed(scars)}.")
        if "dead" in who.conditions:
            return " ".join([*told, f"Died in session {career.died}."])
        return " ".join(told + ["Has left the party."] * who.retired)

    def so_far(self) -> SoFar:
        state = self.stage.state
        return SoFar(
            {each.name: self.record_of(each) for each in state.routes.values() if not each.under},
            {each.name: self.life_of(each) for each in state.characters.values() if not each.is_npc},
        )
