"""From a session's rulings, as its audience may see them, to a chapter."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from tracker.campaign import Campaign, Ruling
from tracker.campaign.ruling import Unreadable
from tracker.campaign.sessions import Session
from tracker.campaign.story import Story
from tracker.model.cast import Cast
from tracker.model.events import PitchChanged
from tracker.model.movements import Attempted, FallHeld, Fell, Moved
from tracker.model.references import Refers
from tracker.model.rigging import PitonsSet
from tracker.model.routes import Route
from tracker.model.units import tell_duration
from tracker.model.wording import counted, listed
from tracker.recap import sentences
from tracker.recap.chart import Moment, Track, draw_chart
from tracker.recap.model import Chapter, Dispute, Entry, Member, Recap, Section
from tracker.recap.sentences import Run, cite, full_stop
from tracker.recap.wall import colour_of, draw_wall
from tracker.rules.shared.climbing import Climb
from tracker.store.history import Correction
from tracker.text.explain import DONE
from tracker.text.sketch import describe_aid
from tracker.text.status import position
from tracker.text.story import headline, subject

AWAY = 0  # in place of a route's id


class Thread(Struct):
    """One route's part of the story, as it is gathered."""

    entries: list[Entry] = []
    runs: dict[int, Run] = {}  # those that a further attempt would join
    tracks: dict[int, Track] = {}
    leader: int | None = None
    opened: bool = False  # someone has made headway, so nobody else can lead
    topped_out: list[int] = []


class Chronicle:
    def __init__(self, story: Story) -> None:
        self.story, self.state, self.cast = story, story.scene.state, story.cast
        self.threads: dict[int, Thread] = {}
        self.latest = AWAY
        self.began = self.state.clock
        self.gained, self.attempts, self.pitons = 0.0, 0, set[tuple[int, int, float]]()
        self.falls: list[Fell] = []

    def thread_for(self, ruling: Ruling) -> tuple[Route | None, Thread]:
        """What names no route belongs where its character is, or else where the story last was."""
        actors = ruling.action.actors
        who = self.state.characters.get(actors[0]) if len(actors) == 1 else None
        named = [id for id in ruling.referred(Refers.ROUTE) if id in self.state.routes]
        if named or who:
            self.latest = named[0] if named else (who and who.route) or AWAY
        return self.state.routes.get(self.latest), self.threads.setdefault(self.latest, Thread())

    def add(self, ruling: Ruling) -> None:
        events = ruling.verdict.events
        if ruling.action.sets_up or isinstance(ruling.action, Unreadable):
            known = self.story.cast
            self.cast.names |= known.names
            self.cast.units = known.units
            if ruling.action.sets_up and not (
                ruling.note or any(isinstance(event, PitchChanged) for event in events)
            ):
                return
        self.pitons |= {
            (each.route, each.aid.pitch, at)
            for each in events
            if isinstance(each, PitonsSet)
            for at in each.aid.pitons
        }
        route, thread = self.thread_for(ruling)
        attempts = [event for event in events if isinstance(event, Attempted)]
        entry = sentences.mishap(ruling, self.cast)
        if route:
            self.track(ruling, route, thread)
        if route and attempts and isinstance(ruling.action, Climb):
            run = self.climb(ruling, attempts, route, thread, entry is not None)
            if entry is None:
                cite(run.entry, ruling, self.cast)
                return
        thread.entries.append(cite(entry or sentences.happening(ruling, self.cast), ruling, self.cast))
        thread.runs.clear()
        self.falls += [event for event in events if isinstance(event, Fell)]

    def climb(
        self, ruling: Ruling, attempts: list[Attempted], route: Route, thread: Thread, slipped: bool
    ) -> Run:
        assert isinstance(ruling.action, Climb)
        who, down, rope = attempts[0].who, ruling.action.down, ruling.action.rope
        self.attempts += len(attempts)
        self.gained += sum(max(route.height(each.end) - route.height(each.start), 0) for each in attempts)
        moved = attempts[-1].end != attempts[0].start
        run = thread.runs.get(who)
        if not run or (run.down, run.rope, run.entry.end) != (down, rope, attempts[0].start):
            run = thread.runs[who] = Run(Entry("climb", self.cast.name(who), ""), down, rope)
            # A fall before any headway is told by the fall alone.
            thread.entries += [run.entry] if moved or not slipped else []
        if moved or not slipped:
            run.credit(ruling, route, self.cast)
            if moved and not (thread.opened or down or rope or route.aids or slipped):
                thread.leader, run.leads = who, True
            thread.opened |= moved and not slipped
            run.add(attempts, route, self.cast)
        if attempts[-1].end >= route.length and moved and not slipped and who not in thread.topped_out:
            thread.topped_out.append(who)
        return run

    def track(self, ruling: Ruling, route: Route, thread: Thread) -> None:
        """Each mover's clock is known at the ruling's end, so their moments are counted back from there."""
        events = ruling.verdict.events
        for id in dict.fromkeys(each.who for each in events if isinstance(each, Attempted | Moved | Fell)):
            if id not in self.state.characters:
                continue
            own = [each for each in events if subject(each) == id]
            clock = self.state.characters[id].clock - sum(getattr(each, "seconds", 0) for each in own)
            moments = thread.tracks.setdefault(
                id, Track(self.cast.name(id), colour_of(id, self.state))
            ).moments
            for event in own:
                if isinstance(event, Attempted | Fell | FallHeld):
                    moments.append(Moment(clock, route.height(event.start)))
                elif moments:
                    moments.append(Moment(clock, moments[-1].height))
                clock += getattr(event, "seconds", 0)
                if isinstance(event, Attempted | Moved | Fell):
                    moments.append(Moment(clock, route.height(event.end), isinstance(event, Fell | FallHeld)))

    def section(self, id: int, thread: Thread, pictures: bool) -> Section:
        if (route := self.state.routes.get(id)) is None:
            return Section("", entries=thread.entries)
        cast, leader = self.cast, self.cast.name(thread.leader) if thread.leader else ""
        summary = [f"{cast.length(route.length)} in {counted(len(route.pitches), 'pitch', 'pitches')}."]
        summary += [f"Led by {leader}."] if leader else []
        summary += (
            [f"{cast.all(thread.topped_out)} {'crossed' if route.is_crossing else 'climbed to the top'}."]
            if thread.topped_out
            else []
        )
        section = Section(route.name, " ".join(summary), leader, thread.entries)
        if pictures:
            section.wall = draw_wall(route, self.state, cast)
            if tracks := list(thread.tracks.values()):
                section.chart = draw_chart(tracks, route.height(route.length), cast)
        return section

    def figures(self) -> dict[str, str]:
        figures = {"Height gained": self.cast.length(round(self.gained, 1)), "Attempts": str(self.attempts)}
        if falls := [each for each in self.falls if each.distance]:
            longest = max(falls, key=lambda each: each.distance)
            figures["Longest fall"] = f"{self.cast.length(longest.distance)} ({self.cast.name(longest.who)})"
        figures |= {"Pitons set": str(len(self.pitons))} if self.pitons else {}
        return figures | {"Game time": tell_duration(self.state.clock - self.began)}

    def party(self) -> list[Member]:
        game = self.story.scene.ruleset
        return [
            Member(
                each.name,
                position(each, self.state, self.cast),
                game.vitals(each),
                [*game.conditions_of(each), *game.tell_injuries(each)],
            )
            for each in self.state.characters.values()
        ]

    def aids(self) -> dict[str, list[str]]:
        return {
            route.name: [
                f"pitch {number}: {listed([describe_aid(aid, self.cast) for aid in aids])}"
                for number, aids in groupby(
                    sorted(route.aids, key=lambda aid: aid.pitch), lambda aid: aid.pitch
                )
            ]
            for route in self.state.routes.values()
            if route.aids
        }


def dispute(ruling: Ruling, corrections: list[Correction], cast: Cast) -> Dispute | None:
    """An answer is left out if the objection is."""
    result, told, pending = Dispute(headline(ruling, cast), "open", ""), [], False
    for each in corrections:
        reason = f" (“{each.reason}”)" if each.reason else ""
        if each.kind == "contest":
            told.append(
                f"{cast.name(each.raised_by)} objected{reason}"
                if each.raised_by
                else f"It was contested{reason}"
            )
            result.ending, pending = "open", True
        elif each.kind in ("uphold", "amend", "undo", "redo") and (
            pending or (told and each.kind != "uphold")
        ):
            told.append(f"It was {DONE[each.kind]}{reason}")
            result.ending, pending = DONE[each.kind], False
    result.text = " ".join(map(full_stop, told + ["It is still open"] * pending))
    return result if told else None


def chapters(story: Story, sessions: list[Session], pictures: bool) -> Iterator[Chapter]:
    story.turn_to(sessions[0])
    corrections = story.disputes(sessions[0], sessions[-1])
    for session in sessions:
        chronicle = Chronicle(story)
        contested = []
        for ruling in story.follow(session):
            contested += [ruling] if ruling.number in corrections else []
            if ruling.stands:
                chronicle.add(ruling)
        disputes = [
            dispute(each, story.shown(corrections[each.number]), chronicle.cast) for each in contested
        ]
        yield Chapter(
            session.number,
            session.title,
            session.heading,
            session.date,
            chronicle.figures(),
            [chronicle.section(id, thread, pictures) for id, thread in chronicle.threads.items()],
            list(filter(None, disputes)),
            chronicle.party(),
            chronicle.aids(),
        )


def recap_of(
    campaign: Campaign,
    session: int | None = None,
    whole: bool = False,
    gm: bool = False,
    pictures: bool = False,
) -> Recap:
    """Of one session, by default the newest, or of the whole campaign. It is for the players unless `gm`."""
    story = campaign.story(players=not gm)
    sessions = story.sessions if whole else [story.session(session)]
    name, last = campaign.scene().state.name, sessions[-1]
    title = (name or "The campaign") if whole else last.heading
    return Recap(
        title,
        name,
        campaign.ruleset.title,
        last.date,
        gm,
        whole,
        chapters(story, sessions, pictures),
    )
