"""What came of an import."""

from msgspec import Struct

from tracker.campaign import Result, Ruling
from tracker.model.judging import AnyScene
from tracker.model.routes import Scalar

Pair = tuple[Scalar | None, Scalar | None]


class Entry(Struct):
    """One character or route of the file."""

    name: str
    ruling: Ruling | None = None  # none, if nothing has changed
    correction: Result | None = None  # if the ruling went before another
    changes: dict[str, Pair] = {}  # old and new
    kept: dict[str, Pair] = {}  # the sheet's, and the file's
    remarks: list[str] = []
    gear: str = ""  # the command that would count it
    advice: list[str] = []  # each ends in a command, so it is never wrapped


class Imported(Struct):
    what: str  # character or route
    entries: list[Entry]
    remarks: list[str]
    scene: AnyScene  # as things then stand
    stored: bool

    @property
    def rulings(self) -> list[int]:
        return [each.ruling.number for each in self.entries if each.ruling and self.stored]
