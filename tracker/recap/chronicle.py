"""From a session's rulings, as its audience may see them, to a chapter: one pass, for all that is wanted."""

from collections.abc import Iterator
from functools import cached_property

from tracker.campaign import Campaign, Ruling
from tracker.campaign.ruling import Unreadable
from tracker.campaign.sessions import Session
from tracker.campaign.story import Story
from tracker.recap import closing
from tracker.recap.account import Account
from tracker.recap.chart import draw_chart
from tracker.recap.disputes import dispute
from tracker.recap.model import Chapter, Parts, Passage, Picture, Recap
from tracker.recap.narrator import Narrator
from tracker.recap.stage import Stage, failed_attempt
from tracker.recap.tally import Tally
from tracker.recap.tracks import Tracks
from tracker.recap.wall import draw_wall, pictured
from tracker.rules.shared.setup import StartSession
from tracker.store.history import Correction


def pictures(story: list[Passage], tracks: Tracks, stage: Stage) -> Iterator[Picture]:
    last = {route: nth for nth, passage in enumerate(story) for route in passage.routes}
    for id, after in last.items():
        route, cast = stage.state.routes[id], stage.cast
        yield Picture(
            route.name, after, draw_wall(route, stage.state, cast), draw_chart(tracks.by_place[id], cast)
        )


class Chronicle:
    """It reads nothing until a format asks for the chapters."""

    def __init__(self, story: Story, sessions: list[Session], secret_routes: set[int]) -> None:
        self.story, self.sessions, self.secret_routes = story, sessions, secret_routes

    @cached_property
    def stage(self) -> Stage:
        self.story.turn_to(self.sessions[0])
        return Stage(self.story, self.secret_routes)

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.stage)

    @cached_property
    def corrections(self) -> dict[int, list[Correction]]:
        return self.story.disputes(self.sessions[0], self.sessions[-1])

    def chapters(self, parts: Parts) -> Iterator[Chapter]:
        return (self.chapter(session, parts) for session in self.sessions)

    def chapter(self, session: Session, parts: Parts) -> Chapter:
        stage, contested, corrections = self.stage, list[Ruling](), self.corrections
        narrator, account, tracks = Narrator(stage), Account(stage, parts.dice), Tracks(stage)
        wanted = (
            (self.tally, True),
            (narrator, parts.story),
            (account, parts.account),
            (tracks, parts.pictures),
        )
        listeners, mourned = [each.add for each, is_wanted in wanted if is_wanted], stage.dead
        self.tally.begin(session.number)
        for ruling in self.story.follow(session):
            action = ruling.action
            if ruling.number in corrections:
                contested.append(ruling)
            if not ruling.stands:
                continue
            if (action.sets_up and not isinstance(action, StartSession)) or isinstance(action, Unreadable):
                narrator.catch_up()
                stage.reset()
            failed = failed_attempt(ruling.verdict.events)
            for add in listeners:
                add(ruling, failed)
        disputes = [
            dispute(each, self.story.shown(corrections[each.number]), stage.cast) for each in contested
        ]
        chapter = Chapter(
            session.number,
            session.title,
            session.heading,
            session.date,
            self.tally.figures(),
            list(filter(None, disputes)),
        )
        if parts.story:
            self.tell(chapter, narrator, mourned)
        if parts.pictures:
            chapter.pictures = list(pictures(chapter.story, tracks, stage))
        if parts.account:
            chapter.sections, chapter.party = account.sections(), list(closing.members(stage))
            chapter.aids = closing.aids(stage)
        return chapter

    def tell(self, chapter: Chapter, narrator: Narrator, mourned: set[int]) -> None:
        stage, chapter.story = self.stage, narrator.story()
        routes = [stage.state.routes[id] for id in narrator.places]
        named = {name for clause in narrator.clauses for name in clause.names}
        # The party, less those who died in another session; and any outsider in the story who is still there.
        people = [
            each
            for each in stage.state.in_play
            if (each.id in stage.party or not (each.is_npc or each.secret or each.id in mourned))
            or (each.route and {each.name, stage.name(each.id)} & named)
        ]
        chapter.now = closing.now(stage, narrator.place, len(routes) > 1, people)
        chapter.left = {route.name: left for route in routes if (left := closing.left_on(route, stage))}


def recap_of(
    campaign: Campaign,
    session: int | None = None,
    whole: bool = False,
    gm: bool = False,
    pictures: bool = True,
    full: bool = False,
) -> Recap:
    """Of one session, by default the newest, or of the whole campaign. It is for the players unless `gm`.

    The GM's is always `full`. It can be rendered once.
    """
    story = campaign.story(players=not gm)
    sessions = list(story.sessions) if whole else [story.session(session)]
    state = campaign.scene().state
    # A route is as secret as the ruling that added it, and a chasm as its crossing.
    secret = {
        id for id, each in state.routes.items() if gm and campaign.ruling(pictured(each, state).id).secret
    }
    name, last, chronicle = state.name, sessions[-1], Chronicle(story, sessions, secret)
    return Recap(
        title=(name or "The campaign") if whole else last.heading,
        campaign=name,
        game=campaign.ruleset.title,
        date=last.date,
        for_gm=gm,
        whole=whole,
        full=full or gm,
        pictures=pictures,
        chapters=chronicle.chapters,
        so_far=lambda: chronicle.tally.so_far(),
    )
