"""What a recap says, before any format says it. All of it is plain text; lengths are feet."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from tracker.model.units import Feet
from tracker.recap.chart import Chart
from tracker.recap.wall import Wall

Kind = Literal["climb", "fall", "near-miss", "aid", "harm", "note", "other"]
Tone = Literal["plain", "grave", "note"]


class Span(Struct):
    """Sentences of the story that are set alike."""

    tone: Tone
    text: str


class Passage(Struct):
    """The story of one stay in one place."""

    heading: str
    routes: list[int]
    paragraphs: list[list[Span]]


class Picture(Struct):
    route: str
    after: int  # the last passage that is set there
    wall: Wall
    chart: Chart | None


class Entry(Struct):
    """One line of the full account."""

    kind: Kind
    who: str
    text: str
    notes: list[str] = []
    working: list[str] = []
    start: Feet | None = None
    end: Feet | None = None
    attempts: int = 0
    rulings: list[int] = []  # in the GM's recap only
    secret: bool = False

    @property
    def mark(self) -> str:
        """What the GM's recap adds."""
        numbers = [f"#{number}" for number in self.rulings]
        marks = [
            *(numbers if len(numbers) < 5 else [f"{numbers[0]} to {numbers[-1]}"]),
            *["secret"] * self.secret,
        ]
        return f" ({', '.join(marks)})" if marks else ""


class Section(Struct):
    """The full account of one stay on a route, or away from them all."""

    route: str
    summary: str = ""
    leader: str = ""
    entries: list[Entry] = []

    @property
    def heading(self) -> str:
        return self.route or "Off the routes"


class Member(Struct):
    name: str
    position: str
    vitals: str
    ailments: list[str]

    @property
    def health(self) -> str:
        return "; ".join([self.vitals, *self.ailments])


class Dispute(Struct):
    ruling: str
    ending: str  # open, upheld, amended, undone or redone
    text: str


class Chapter(Struct):
    """One session. What its format doesn't print is left empty."""

    number: int
    title: str
    heading: str
    date: str
    figures: dict[str, str]
    disputes: list[Dispute]
    story: list[Passage] = []
    now: str = ""
    left: dict[str, str] = {}  # on each route of the story
    pictures: list[Picture] = []
    sections: list[Section] = []
    party: list[Member] = []
    aids: dict[str, list[str]] = {}  # on every route

    @property
    def endnotes(self) -> list[tuple[str, str]]:
        """What follows the story, each with its label."""
        notes = [("Disputed", each.text) for each in self.disputes] + [("Now", self.now)] * bool(self.now)
        if len(self.left) > 1:
            return [
                *notes,
                ("Left behind", "; ".join(f"{aids} on {route}" for route, aids in self.left.items()) + "."),
            ]
        return notes + [(f"Left on {route}", f"{aids}.") for route, aids in self.left.items()]

    @property
    def notable(self) -> dict[str, str]:
        """The figures that aren't nought."""
        return {name: value for name, value in self.figures.items() if value.split()[0] != "0"}

    @property
    def tally(self) -> str:
        return " · ".join(f"{name}: {value}" for name, value in self.notable.items())


class SoFar(Struct):
    """The campaign so far: a few sentences on each route and each character, by name."""

    routes: dict[str, str]
    characters: dict[str, str]

    @property
    def lists(self) -> dict[str, dict[str, str]]:
        lists = {"Routes": self.routes, "Climbers": self.characters}
        return {heading: items for heading, items in lists.items() if items}


class Parts(Struct, frozen=True):
    """What a format prints."""

    story: bool = True
    account: bool = False
    dice: bool = False
    pictures: bool = False


class Recap(Struct):
    title: str
    campaign: str
    game: str
    date: str
    for_gm: bool
    whole: bool  # every session
    full: bool  # with the full account, in the formats that can't fold it away
    pictures: bool  # in the format that has them
    chapters: Callable[[Parts], Iterator[Chapter]]  # made as they are read, so that one is in memory at once
    so_far: Callable[[], SoFar]  # once the chapters have been read

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, [self.campaign, self.subtitle]))

    @property
    def subtitle(self) -> str:
        return self.game + " · for the GM's eyes" * self.for_gm
