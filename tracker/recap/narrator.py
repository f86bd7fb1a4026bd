"""A session's rulings as the clauses of a story. It chooses: routine waits, and book-keeping is left out."""

from collections.abc import Callable
from typing import Any

from tracker.campaign import Ruling
from tracker.campaign.ruling import Unreadable
from tracker.model import events as facts
from tracker.model import movements, rigging, scenery
from tracker.model.events import Event
from tracker.model.movements import Attempted, Moved
from tracker.model.units import DAY, MINUTE, Feet
from tracker.recap import travel
from tracker.recap.asides import ASIDES
from tracker.recap.draft import Draft
from tracker.recap.mishaps import Mishaps
from tracker.recap.prose import a_while
from tracker.recap.stage import AWAY, Stage
from tracker.recap.travel import Gait, Step
from tracker.rules.shared.climbing import Climb
from tracker.rules.shared.moving import Haul, Move
from tracker.rules.shared.ties import Untie

BREATHER = 30 * MINUTE  # any shorter rest goes unsaid
CONDITIONS = facts.ConditionGained | facts.ConditionEnded
UNSAID = {
    *(facts.Waited, facts.Worked, facts.FatigueChanged, movements.NearlyFell, facts.SessionStarted),
    *(scenery.TimerSet, scenery.TimerEnded, rigging.GearChanged, rigging.GearCounted),
}


class Narrator(Draft):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.begun = bool(stage.state.characters)  # until then, nobody has anyone to join
        self.last_rest: tuple[Step, int] | None = None
        self.last_to_leave: Step | None = None
        self.take_bearings()

    def take_bearings(self) -> None:
        characters = self.stage.state.characters
        self.at: dict[int, tuple[int | None, Feet]] = {
            id: (each.route, each.along) for id, each in characters.items()
        }

    def add(self, ruling: Ruling, failed: Attempted | None) -> None:
        self.ruling, self.failed, action = ruling, failed, ruling.action
        self.secret = self.stage.is_secret(ruling)
        kinds: dict[type[Event], list[Any]] = {}
        for event in ruling.verdict.events:
            if type(event) not in UNSAID:
                kinds.setdefault(type(event), []).append(event)
        eventful = action.verb in self.stage.game.deeds
        for kind, alike in kinds.items():
            if teller := TELLERS.get(kind):
                teller(self, alike)
            elif kind in ASIDES:
                self.aside(alike[0])
            else:
                eventful = True
        if eventful:
            self.mishaps()
        if ruling.note:
            self.catch_up(*action.actors)
            self.say([], [ruling.note], "note").link = "on"
        if isinstance(action, Unreadable):
            self.say([], ["(A ruling here can't be read.)"])
        if action.sets_up:
            self.take_bearings()
        else:
            self.begun = True

    def aside(self, event: Event) -> None:
        if text := ASIDES[type(event)](event, self.ruling.action, self.stage):
            is_cut = self.ruling.action.verb == "log cut" and isinstance(event, rigging.AidLost)
            if is_cut and (site := self.stage.site(getattr(event, "route", None))):
                self.go_to(site.place)
            self.say([], [text], "grave" if is_cut else "plain").sited = is_cut
        self.stage.weather = self.stage.state.weather

    def mishaps(self) -> None:
        for who, fall, deeds, grave in Mishaps(self.ruling, self.failed, self.stage, self.travel.stood):
            if fall:
                self.travel.legs.pop(who.id, None)
                self.travel.told_at.pop(who.id, None)
                self.at[who.id] = who.route, who.along
            self.catch_up(who.id)
            site = self.stage.site(who.route)
            # Someone at the end of a route that the story has left may as well be in town.
            if site and (site.is_within(who.along) or (fall and fall.start != fall.end)):
                self.go_to(site.place)
            clause = self.say([who.name], deeds, "grave" if grave else "plain")
            if "dead" in who.conditions:  # and not just now raised
                clause.names = [self.stage.name(who.id)]
            clause.sited = bool(fall and site and site.place == self.place)
        if any(
            isinstance(each, CONDITIONS) and each.condition == "dead" for each in self.ruling.verdict.events
        ):
            self.stage.count_heads()

    def attempted(self, attempts: list[Attempted]) -> None:
        action, site = self.ruling.action, self.stage.site(attempts[0].route)
        if site is None:
            return
        self.go_to(site.place)
        lead, down = (action.lead, action.down) if isinstance(action, Climb) else (False, False)
        for each in attempts:
            gait = travel.LEAD if lead else travel.CLIMB
            if down or each.end < each.start:
                gait = travel.ABSEIL if each.rope else travel.DOWN
            moved = each.end != each.start and each is not self.failed
            self.travel.move(each.who, site, gait, moved, each.end, self.secret)
        self.at[each.who] = site.id, each.end

    def gait_of(self, event: Moved) -> Gait:
        action, (route, along) = self.ruling.action, self.at.get(event.who, (None, 0))
        if isinstance(action, Haul):
            return travel.LOWERED if action.down else travel.HAULED
        if (who := self.stage.state.characters.get(event.who)) and who.helpless:
            return travel.CARRIED
        if (site := self.stage.site(route)) and site.is_chasm and site.place == event.route:
            return travel.WENT_UP
        if route != event.route and event.who not in self.stage.party:
            return travel.APPEARED
        return (
            travel.CAME if route != event.route else travel.WENT_UP if event.end > along else travel.WENT_DOWN
        )

    def moved(self, moves: list[Moved]) -> None:
        action, secret = self.ruling.action, self.secret
        start = self.stage.site(action.route) if isinstance(action, Climb | Haul | Move) else None
        for each in moves:
            site, spot = self.stage.site(each.route), (each.route, each.end)
            if site is None or action.sets_up or self.at.get(each.who) == spot:
                continue
            if site.is_chasm and each.end == site.length:  # the next event says which side
                continue
            gait, by = self.gait_of(each), action.by if isinstance(action, Haul) else ()
            self.go_to(site.place)
            inside = start and (isinstance(action, Haul) or self.at.get(each.who, (None,))[0] == start.id)
            if start and inside and start.is_chasm and not site.is_chasm and each.who in action.actors:
                leg = (
                    self.travel.legs.get(each.who) if isinstance(action, Climb) and not action.down else None
                )
                leg = leg or self.travel.move(each.who, start, gait, True, start.length, secret, by)
                is_far = site.is_crossing and each.end == site.length
                self.travel.arrive(leg, "out of the chasm" + " on the far side" * is_far)
            else:
                self.travel.move(each.who, site, gait, True, each.end, secret, by)
            self.at[each.who] = spot

    def fixed(self, fixed: list[rigging.AidFixed]) -> None:
        """A leader's pitons go without saying."""
        event = fixed[0]
        if event.aid.hook:
            self.do([event.who], "lodged a grappling hook", event.route)
        elif not isinstance(self.ruling.action, Climb) and (site := self.stage.site(event.route)):
            self.go_to(site.place)
            self.travel.rig(event.who, site, event.aid.kind == "rope", self.secret)

    def removed(self, removed: list[rigging.AidRemoved | rigging.PitonsTaken]) -> None:
        """One that is replaced goes without saying."""
        event, action = removed[0], self.ruling.action
        if isinstance(action, Climb):
            self.say([], ["The hook came loose"])
        elif action.verb == "log remove":
            is_rope = isinstance(event, rigging.AidRemoved) and event.kind == "rope"
            self.do([event.who], "took down a rope" if is_rope else "took out pitons", event.route)

    def tied(self, ties: list[rigging.Tied]) -> None:
        who = dict.fromkeys(id for each in ties for id in (each.who, each.partner))
        step = self.do(list(who), "roped together")
        step.mutual, step.link = True, "then"

    def untied(self, untied: list[rigging.Untied]) -> None:
        if isinstance(action := self.ruling.action, Untie) and action.cut:
            self.say([self.stage.name(each.who) for each in untied], ["was cut free"], "grave")

    def rested(self, rests: list[facts.Rested]) -> None:
        """Days spent at the end of a route are not part of its story."""
        who, seconds = [each.who for each in rests], rests[0].seconds
        spots = [
            (self.stage.site(route), along) for route, along in (self.at.get(id, (None, 0)) for id in who)
        ]
        if seconds >= DAY and not any(site and site.is_within(along) for site, along in spots):
            self.place = AWAY
        step, earlier = self.last_rest or (None, 0)
        if step and [step] == self.travel.steps[-1:] and (step.who, step.secret) == (who, self.secret):
            self.travel.steps.pop()
            seconds += earlier
        if seconds >= BREATHER or self.ruling.note:
            verb = "slept" if rests[0].asleep and seconds < DAY else "rested"
            self.last_rest = self.do(who, f"{verb} for {a_while(seconds)}"), seconds

    def left(self, left: list[scenery.Left]) -> None:
        """The story follows them once most of the party have gone."""
        who, characters = self.stage.state.characters.get(left[0].who), self.stage.state.characters
        site = self.stage.site(self.at.pop(left[0].who, (None, 0))[0])
        if who and site and not who.retired:
            name, last = self.stage.cast.name(site.place), next(reversed(self.travel.steps), None)
            self.secret |= site.id in self.stage.secret_routes
            step = self.do([who.id], "was carried away" if who.helpless else f"left {name}")
            if last and (last is self.last_to_leave or last.place == site.place):  # they go together
                step.place = last.place
            step.link, self.last_to_leave = "then", step
            if 2 * sum(characters[id].route is None for id in self.stage.party) > len(self.stage.party):
                self.place = AWAY

    def joined(self, added: list[facts.CharacterAdded[Any]]) -> None:
        if self.begun:
            is_member = added[0].who in self.stage.party
            clause = self.say([added[0].name], ["joined the party" if is_member else "came on the scene"])
            self.entrances += [clause] * (not is_member)

    def retired(self, changes: list[scenery.Retired]) -> None:
        who = self.stage.state.characters.get(changes[0].who)
        if who and who.id not in self.stage.dead:
            of = "the scene" if who.is_npc or who.secret else "the party"
            self.catch_up(who.id)
            self.say([who.name], [f"{'left' if changes[0].retired else 'came back to'} {of}"])

    def renamed(self, names: list[scenery.Renamed]) -> None:
        if (was := getattr(self.ruling.action, "was", "") or "Someone") != names[0].name:
            self.say([was], [f"became known as {names[0].name}"])

    def noted(self, notes: list[facts.Noted]) -> None:
        self.catch_up(*self.travel.legs)
        self.say([], [notes[0].text], "note")


TELLERS: dict[type[Event], Callable[[Narrator, list[Any]], None]] = {
    Attempted: Narrator.attempted,
    **dict.fromkeys((Moved, movements.CameTo, movements.LeftHanging), Narrator.moved),
    **dict.fromkeys((rigging.PitonsSet, rigging.RopeFixed), Narrator.fixed),
    **dict.fromkeys((rigging.AidRemoved, rigging.PitonsTaken), Narrator.removed),
    rigging.Tied: Narrator.tied,
    rigging.Untied: Narrator.untied,
    facts.Rested: Narrator.rested,
    facts.Noted: Narrator.noted,
    facts.CharacterAdded: Narrator.joined,
    scenery.Left: Narrator.left,
    scenery.Retired: Narrator.retired,
    scenery.Renamed: Narrator.renamed,
}
