"""One session as one audience sees it, kept up to date as rulings are added."""

from collections import deque
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign import Campaign, Ruling
from tracker.model.cast import Cast
from tracker.model.judging import AnyScene, Scene
from tracker.model.parsers import cast_of
from tracker.model.state import AnyState
from tracker.rules.shared.climbing import Climb
from tracker.store.places import place_at_end

LIVE_LENGTH = 80
REACH = 400  # rulings read for those, so that secrets among them don't shorten the players' log


class Frame(Struct):
    ruling: Ruling
    state: AnyState  # just after it
    key: str
    html: str = ""  # its entry, drawn when it is first shown


class Feed:
    """The players' holds only what has come through their view. The GM's has theirs `beside` it."""

    def __init__(self, campaign: Campaign, session: int | None = None, beside: "Feed | None" = None) -> None:
        """With no session, it is the end of the newest."""
        self.campaign, self.wanted, self.beside, self.gm = campaign, session, beside, beside is not None
        self.seq, self.salt = -1, campaign.identity

    def refresh(self) -> "Feed":
        with self.campaign.reading() as seq:
            if self.beside:
                self.beside.refresh()
            if seq != self.seq:
                since, self.seq = self.seq, -1  # if this fails, the next try starts afresh
                if not (0 <= since < seq and self.extend(since)):
                    self.rebuild()
                self.seq = seq
        return self

    def rebuild(self) -> None:
        self.story = story = self.campaign.story(players=not self.gm)
        self.session = story.session(self.wanted)
        self.has_earlier = story.turn_to(self.session, last=None if self.wanted else REACH)
        self.frames: deque[Frame] = deque(maxlen=None if self.wanted else LIVE_LENGTH)
        self.numbers: set[int] = set()
        self.descending: set[int] = set()  # those whose last climb was down
        for ruling in story.follow(self.session):
            self.show(ruling)
        self.names = story.whole_cast().names if self.gm else {}
        self.objections = self.campaign.objections() if self.gm else []

    def extend(self, since: int) -> bool:
        """Plain play at the end of the story needs no fresh start."""
        if self.session != self.story.session() or not self.story.only_grew_since(since):
            return False
        for ruling in self.story.follow():
            if ruling.action.verb == "session start":
                return False
            self.show(ruling)
        return True

    def show(self, ruling: Ruling) -> None:
        if not (ruling.stands or self.gm):
            return
        # A ruling's number would give the players' secrets away.
        key = (
            str(ruling.number)
            if self.gm
            else sha256(f"{self.salt} {ruling.number}".encode()).hexdigest()[:16]
        )
        self.has_earlier |= len(self.frames) == self.frames.maxlen
        self.frames.append(Frame(ruling, self.story.scene.state.copy(), key))
        self.numbers.add(ruling.number)
        if isinstance(climb := ruling.action, Climb) and ruling.stands:
            (self.descending.add if climb.down else self.descending.discard)(climb.who)

    @property
    def newest(self) -> int:
        return max(self.numbers, default=0)

    def played_since(self, number: int) -> list[Ruling]:
        """At the end of the story: one that was inserted belongs to the past."""
        return [
            ruling
            for frame in self.frames
            if (ruling := frame.ruling).number > number and ruling.place == place_at_end(ruling.number)
        ]

    def frame_with(self, key: str) -> Frame | None:
        return next((each for each in self.frames if each.key == key), None)

    def scene(self, frame: Frame | None = None) -> AnyScene:
        return Scene(self.campaign.ruleset, frame.state if frame else self.story.scene.state, not self.gm)

    def cast(self, scene: AnyScene) -> Cast:
        cast = cast_of(scene)
        return replace(cast, names=self.names | cast.names, numbered=self.gm)
