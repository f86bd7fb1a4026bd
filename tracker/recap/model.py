"""What a recap says, before any format says it. All of it is plain text; lengths are feet."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tracker.model.units import Feet
from tracker.recap.chart import Chart
from tracker.recap.wall import Wall

Kind = Literal["climb", "fall", "near-miss", "aid", "harm", "note", "other"]


class Entry(Struct):
    """One sentence of the story."""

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
    """What happened on one route, or away from them all."""

    route: str
    summary: str = ""
    leader: str = ""
    entries: list[Entry] = []
    wall: Wall | None = None
    chart: Chart | None = None


class Member(Struct):
    name: str
    position: str
    vitals: str
    ailments: list[str]


class Dispute(Struct):
    ruling: str
    ending: str  # open, upheld, amended, undone or redone
    text: str


class Chapter(Struct):
    """One session."""

    number: int
    title: str
    heading: str
    date: str
    figures: dict[str, str]
    sections: list[Section]
    disputes: list[Dispute]
    party: list[Member]
    aids: dict[str, list[str]]  # by route

    def heading_of(self, section: Section) -> str:
        return section.route or ("Setting out" if section is self.sections[0] else "Away from the routes")


class Recap(Struct):
    title: str
    campaign: str
    game: str
    date: str
    for_gm: bool
    whole: bool  # every session
    chapters: Iterator[Chapter]  # made as they are read, so a whole campaign is never in memory

    @property
    def byline(self) -> str:
        return " · ".join(
            filter(None, [self.campaign, self.game, "for the GM's eyes" if self.for_gm else ""])
        )
