"""Each climber's height over time, at each place."""

from collections import defaultdict

from tracker.campaign import Ruling
from tracker.model.events import ConditionEnded, ConditionGained, Personal, Rested, Waited, Worked
from tracker.model.movements import Attempted, FallHeld, Fell, Moved
from tracker.model.scenery import Left, RouteExtended
from tracker.model.units import Feet, Seconds
from tracker.recap.chart import Ending, Moment, Track
from tracker.recap.stage import Site, Stage
from tracker.recap.wall import colour_of

TAKES_TIME = Attempted | Worked | Waited | Rested
SHOWN = Attempted | Moved | Fell | Left | ConditionGained | ConditionEnded


class Tracks:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.by_place: dict[int, list[Track]] = defaultdict(list)
        self.open: dict[int, tuple[int, Track]] = {}  # each climber's place, and their line there
        self.dead = set(stage.dead)
        self.found_at = {  # those who were on a route as the session began
            id: (site.place, site.height(each.along))
            for id, each in stage.state.characters.items()
            if (site := stage.site(each.route))
        }

    def add(self, ruling: Ruling, failed: Attempted | None) -> None:
        """Each one's clock is known at the ruling's end, so their moments are counted back from there."""
        events, characters = ruling.verdict.events, self.stage.state.characters
        for event in events:
            if isinstance(event, RouteExtended) and event.below:
                self.raise_all(event.route, sum(each.rise(each.length) for each in event.pitches))
        for id in dict.fromkeys(
            each.who for each in events if isinstance(each, SHOWN) and each.who in characters
        ):
            own = [each for each in events if isinstance(each, Personal) and each.who == id]
            # An outsider's own clock may be far behind the story's.
            clock = (
                characters[id].clock if id in self.stage.party | self.stage.dead else self.stage.state.clock
            )
            clock -= sum(each.seconds for each in own if isinstance(each, TAKES_TIME))
            began = clock
            for event in own:
                seconds = event.seconds if isinstance(event, TAKES_TIME) else 0
                self.follow(event, began if isinstance(event, Moved) else clock, clock := clock + seconds)
                began = began if isinstance(event, Worked) else clock  # a haul is work, and then a move

    def raise_all(self, place: int, rise: Feet) -> None:
        """Heights are counted from the new foot."""
        for moment in (moment for track in self.by_place[place] for moment in track.moments):
            moment.height += rise
        self.found_at = {
            id: (at, height + rise * (at == place)) for id, (at, height) in self.found_at.items()
        }

    def follow(self, event: Personal, began: Seconds, ended: Seconds) -> None:
        if isinstance(event, Left):
            self.close(event.who, "left")
        elif isinstance(event, ConditionGained) and event.condition == "dead":
            self.dead.add(event.who)
            if track := self.close(event.who, "died"):
                track.reach(ended, track.moments[-1].height)
        elif isinstance(event, ConditionEnded) and event.condition == "dead":
            self.dead.discard(event.who)
        elif isinstance(event, Attempted | Moved | Fell) and event.who not in self.dead:
            self.move(event, began, ended)

    def move(self, event: Attempted | Moved | Fell, began: Seconds, ended: Seconds) -> None:
        if (site := self.stage.site(event.route)) is None:
            return
        track = self.line(event.who, site, began)
        if isinstance(event, Attempted | Fell | FallHeld):
            track.reach(began, site.height(event.start))
        elif track.moments:
            track.reach(began, track.moments[-1].height)
        if isinstance(event, Fell):  # the GM's own distance may be more than the route has
            landing = (self.stage.site(event.into) or site).height(event.end)
            track.reach(ended, min(landing, site.height(event.start) - event.distance), bool(event.distance))
        else:
            track.reach(ended, site.height(event.end), isinstance(event, FallHeld))

    def line(self, who: int, site: Site, clock: Seconds) -> Track:
        place, track = self.open.get(who, (None, None))
        if track is None or place != site.place:
            self.close(who, "left")
            track = Track(self.stage.cast.name(who), colour_of(who, self.stage.state))
            place, height = self.found_at.pop(who, (None, 0))
            track.moments += [Moment(clock, height)] * (place == site.place)
            self.open[who] = site.place, track
            self.by_place[site.place].append(track)
        return track

    def close(self, who: int, ending: Ending) -> Track | None:
        _, track = self.open.pop(who, (None, None))
        if track:
            track.ending = ending
        return track
