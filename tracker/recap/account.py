"""The full account: every ruling in order, with a section for each change of route."""

from msgspec import Struct

from tracker.campaign import Ruling
from tracker.model.events import PitchChanged
from tracker.model.movements import Attempted
from tracker.model.references import Refers
from tracker.model.scenery import Renamed, Retired, RouteExtended, RouteRenamed
from tracker.model.wording import counted, listed
from tracker.recap import entries
from tracker.recap.entries import Run, cite
from tracker.recap.model import Entry, Section
from tracker.recap.stage import AWAY, Site, Stage
from tracker.rules.shared.climbing import Climb

TOLD_SET_UP = PitchChanged | RouteExtended | RouteRenamed | Renamed | Retired


class Stay(Struct):
    site: Site | None
    section: Section
    topped_out: list[str] = []

    def summed_up(self) -> Section:
        if site := self.site:
            pitches = counted(len(site.route.pitches), "pitch", "pitches")
            told = [f"{site.cast.length(site.length)} in {pitches}."]
            told += [f"Led by {self.section.leader}."] * bool(self.section.leader)
            done = "crossed" if site.is_crossing else "climbed out" if site.is_chasm else "climbed to the top"
            told += [f"{listed(self.topped_out)} {done}."] * bool(self.topped_out)
            self.section.summary = " ".join(told)
        return self.section


class Account:
    def __init__(self, stage: Stage, dice: bool) -> None:
        self.stage, self.dice = stage, dice
        self.stays: list[Stay] = []
        self.runs: dict[int, tuple[Stay, Run]] = {}  # those that a further attempt would join
        self.opened: set[int] = set()  # the routes where someone has made headway, so nobody else can lead
        self.route = AWAY

    def stay(self) -> Stay:
        site = self.stage.site(self.route)
        if not self.stays or (self.stays[-1].site and self.stays[-1].site.id) != (site and site.id):
            self.stays.append(Stay(site, Section(site.route.name if site else "")))
        return self.stays[-1]

    def follow(self, ruling: Ruling) -> None:
        """What names no route belongs where its character is, or else where the account last was."""
        state, actors = self.stage.state, ruling.action.actors
        who = state.characters.get(actors[0]) if len(actors) == 1 else None
        named = [id for id in ruling.referred(Refers.ROUTE) if id in state.routes]
        if named or who:
            self.route = named[0] if named else (who and who.route) or AWAY

    def add(self, ruling: Ruling, failed: Attempted | None) -> None:
        action, events, cast = ruling.action, ruling.verdict.events, self.stage.cast
        if action.sets_up and not (ruling.note or any(isinstance(each, TOLD_SET_UP) for each in events)):
            return
        attempts = [event for event in events if isinstance(event, Attempted)]
        entry = entries.mishap(ruling, cast)
        if attempts and isinstance(action, Climb) and (site := self.stage.site(attempts[0].route)):
            self.route = site.id
            # A fall before any headway is told by the fall alone.
            if entry is None or attempts[-1].end != attempts[0].start:
                run = self.climb(ruling, action, attempts, site, failed is not None)
                if entry is None and not any(each.alarming for each in events):
                    cite(run.entry, ruling, self.stage, self.dice)
                    return
        else:
            self.follow(ruling)
        entry = entry or entries.happening(ruling, cast)
        self.stay().section.entries.append(cite(entry, ruling, self.stage, self.dice))
        self.runs.clear()

    def climb(
        self, ruling: Ruling, action: Climb, attempts: list[Attempted], site: Site, failed: bool
    ) -> Run:
        name, route = self.stage.cast.name(action.who), self.stage.state.routes[site.id]
        stay, run = self.runs.get(action.who, (None, None))
        way = site, action.down, action.rope, attempts[0].start
        if not (stay and run) or (stay.site, run.down, run.rope, run.entry.end) != way:
            stay, run = self.runs[action.who] = (
                self.stay(),
                Run(Entry("climb", name, ""), action.down, action.rope),
            )
            stay.section.entries.append(run.entry)
        run.leads |= action.lead
        run.credit(ruling, route, self.stage.cast)
        if attempts[-1].end != attempts[0].start and not failed:
            if site.id not in self.opened and (action.lead or not (action.down or action.rope or route.aids)):
                stay.section.leader, run.leads = name, True
            self.opened.add(site.id)
            if attempts[-1].end >= site.length and name not in stay.topped_out:
                stay.topped_out.append(name)
        run.add(attempts, site, failed)
        return run

    def sections(self) -> list[Section]:
        return [stay.summed_up() for stay in self.stays]
