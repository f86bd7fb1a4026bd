"""One session as one audience sees it, kept up to date as rulings are added."""

from collections import Counter, deque
from hashlib import sha256
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign import Campaign, Ruling
from tracker.model.judging import AnyScene, Scene
from tracker.model.state import AnyState
from tracker.model.units import tell_duration
from tracker.recap.wall import colour_of, draw_wall
from tracker.text.explain import roll_rows, tell_correction
from tracker.text.status import aids_on, position
from tracker.text.story import headline, one_line, outcome, tell
from tracker.web.pages import render

MOST_FRAMES = 400  # how far back the slider goes
LOG_LENGTH = 80
MOST_WALLS = 6
EMPTY_WALLS = 2


class Frame(Struct):
    ruling: Ruling
    state: AnyState  # just after it
    key: str
    entry: dict[str, str] | None = None  # drawn when it is first shown


class Feed:
    """The players' feed holds only what has come through their view."""

    def __init__(self, campaign: Campaign, gm: bool, session: int | None = None) -> None:
        self.campaign, self.gm, self.wanted = campaign, gm, session
        self.seq = -1

    def refresh(self) -> "Feed":
        with self.campaign.reading() as seq:
            if seq != self.seq:
                since, self.seq = self.seq, -1  # if this fails, the next try starts afresh
                if since < 0 or not self.extend(since):
                    self.rebuild()
                self.seq = seq
        return self

    def rebuild(self) -> None:
        self.story = story = self.campaign.story(players=not self.gm)
        self.session = story.session(self.wanted or None)
        # The players' reach is longer, or each secret would shorten their slider.
        story.turn_to(self.session, last=MOST_FRAMES if self.gm else 2 * MOST_FRAMES)
        self.frames: deque[Frame] = deque(maxlen=MOST_FRAMES)
        self.alike = Counter[str]()
        for ruling in story.follow(self.session):
            self.show(ruling)
        self.cast = story.whole_cast() if self.gm else story.cast
        self.contests: dict[int, list[str]] = {}
        for each in story.shown([contest for _, contest in story.objections()]):
            self.contests.setdefault(each.ruling, []).append(tell_correction(each, each.ruling, self.cast))

    def extend(self, since: int) -> bool:
        """Plain play at the end of the story needs no fresh start."""
        if self.session != self.story.session() or not self.story.only_grew_since(since):
            return False
        for ruling in self.story.follow():
            if ruling.action.sets_up:
                return False
            self.show(ruling)
        return True

    def show(self, ruling: Ruling) -> None:
        if ruling.stands or self.gm:
            self.frames.append(Frame(ruling, self.story.scene.state.copy(), self.key_of(ruling)))

    def key_of(self, ruling: Ruling) -> str:
        """The players' is made of what they see of the ruling: its number would give secrets away."""
        if self.gm:
            return str(ruling.number)
        self.alike[told := f"{self.story.scene.state.clock} {one_line(ruling, self.story.cast).text}"] += 1
        return sha256(f"{self.alike[told]} {told}".encode()).hexdigest()[:16]

    def ruling_with(self, key: str) -> Ruling | None:
        return next((each.ruling for each in self.frames if each.key == key), None)

    def entry(self, frame: Frame) -> dict[str, str]:
        ruling, cast = frame.ruling, self.cast
        if frame.entry is None:
            title, *lines = tell(replace(ruling, note=""), cast, Scene(self.campaign.ruleset, frame.state))
            who = frame.state.characters.get(actors[0]) if len(actors := ruling.action.actors) == 1 else None
            html = render(
                "entry.html",
                gm=self.gm,
                ruling=ruling,
                key=frame.key,
                title=(heading := headline(ruling, cast)),
                ground=title.text.removeprefix(heading).strip(" ()"),
                outcome=outcome(ruling, cast),
                lines=lines,
                alarming=any(event.alarming for event in ruling.verdict.events),
                colour=colour_of(who.id, frame.state) if who else None,
                dice=roll_rows(ruling, cast),
                contests=self.contests.get(ruling.number, []),
            )
            frame.entry = {"key": frame.key, "html": html}
        return frame.entry

    def scene(self, at: int | None = None) -> AnyScene:
        return Scene(
            self.campaign.ruleset, self.story.scene.state if at is None else self.frames[at - 1].state
        )

    def snapshot(self, at: int | None = None) -> dict[str, Any]:
        """All that the page shows: now, or after so many of the frames."""
        count = len(self.frames)
        at = max(at, 1) if at is not None and at < count else None
        scene, shown = self.scene(at if count else None), list(self.frames)[: at or count][-LOG_LENGTH:]
        return {
            "title": " · ".join(filter(None, [scene.state.name, self.session.heading])),
            "clock": tell_duration(scene.state.clock),
            "sessions": len(self.story.sessions),
            "count": count,
            "board": self.board(scene),
            "entries": [self.entry(frame) for frame in shown],
            "characters": [each.name for each in scene.state.characters.values()],
            "routes": [each.name for each in scene.state.listed_routes],
        }

    def board(self, scene: AnyScene) -> str:
        state, game, cast = scene.state, scene.ruleset, self.cast
        occupied = {each.route for each in state.characters.values()}
        drawn = [route for route in state.routes.values() if route.id in occupied][-MOST_WALLS:]
        empty = [route for route in state.listed_routes if route.id not in occupied]
        drawn += empty[::-1][: max(EMPTY_WALLS - len(drawn), 0)]
        cards = [
            (
                each.name,
                colour_of(id, state),
                position(each, state, cast),
                game.vitals(each),
                game.conditions_of(each),
                game.tell_injuries(each),
            )
            for id, each in state.characters.items()
        ]
        return render(
            "board.html",
            cards=cards,
            contests=self.contests if self.gm else {},
            walls=[(route.name, draw_wall(route, state, cast), aids_on(route, cast)) for route in drawn],
            others=[
                (route.name, aids_on(route, cast)) for route in state.listed_routes if route not in drawn
            ],
        )
