"""A ruling: an action, its dice, its working and its events, under one number."""

from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.cast import Cast
from tracker.model.dice import Roll
from tracker.model.events import CharacterAdded
from tracker.model.judging import Action, AnyTable, Verdict
from tracker.model.references import PEOPLE, Actor, Refers, referred
from tracker.model.state import AnyState

Standing = Literal["played", "kept", "lapsed", "undone"]


class Unreadable(Action, frozen=True, kw_only=True, tag="unreadable.1"):
    """In place of an action that is damaged. What came of it stays as it was played."""

    verb: ClassVar[str] = "unreadable"

    who: tuple[Actor, ...] = ()

    def judge(self, table: AnyTable) -> None:
        raise Refusal(
            "Its action was lost to damage, so it can't be judged again.", "Undo it, and log it anew."
        )

    def headline(self, cast: Cast) -> str:
        return f"{cast.all(self.who)}{': ' if self.who else ''}(a ruling that can't be read)"


class Ruling(Struct, frozen=True):
    """One revision of a ruling. One that is lapsed or undone has no events."""

    number: int
    place: str
    logged_at: str
    action: Action
    rolls: tuple[Roll, ...] = ()
    verdict: Verdict = Verdict()
    note: str = ""
    secret: bool = False
    standing: Standing = "played"
    lapse: str = ""  # why it is impossible
    kept_by: int | None = None  # the seq of the correction that kept it as played
    revision: int | None = None  # None until it is stored
    seq: int = 0

    @property
    def stands(self) -> bool:
        return self.standing in ("played", "kept")

    def apply(self, state: AnyState) -> None:
        for event in self.verdict.events:
            event.apply(state)

    @property
    def subjects(self) -> set[int]:
        """The characters and routes that it involves."""
        return set(self.referred(*PEOPLE, Refers.ROUTE))

    def referred(self, *kinds: Refers) -> list[Any]:
        return [id for part in (self.action, *self.verdict.events) for id in referred(part, *kinds)]

    def with_secrecy(self, secret: bool) -> "Ruling":
        """A character is as secret as the ruling that added them."""
        events = tuple(
            replace(each, secret=secret) if isinstance(each, CharacterAdded) else each
            for each in self.verdict.events
        )
        return replace(self, secret=secret, verdict=replace(self.verdict, events=events))
