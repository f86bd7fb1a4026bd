"""What `Campaign.perform` takes, once names and text have been read."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tracker.model.dice import Roll
from tracker.model.judging import Action


class Terms(Struct, frozen=True):
    """How an order is to be carried out."""

    reason: str = ""
    keep: bool = False  # later rulings keep their events
    yes: bool = False  # it may change other rulings without asking
    dry_run: bool = False
    seen: int | None = None  # a yes to the preview with this `head`, and to no other
    ask: bool | None = None  # whether missing rolls are asked for; None leaves it to the referee
    rolls_for: Mapping[int, Sequence[Roll]] = {}  # real dice that other rulings now need


class NewRuling(Struct, frozen=True):
    action: Action
    rolls: Sequence[Roll] = ()
    note: str = ""
    secret: bool = False
    before: int | None = None  # the ruling that it goes ahead of, if it isn't for the end of the story
    in_group: bool = False  # if it is refused, the rest of the group go on
    excuse: str = ""  # why this member has no part at all
    passed: Sequence[str] = ()  # why anyone whom a group took in isn't in its action


class Undo(Struct, frozen=True):
    numbers: Sequence[int] = ()  # none for the newest


class Redo(Struct, frozen=True):
    numbers: Sequence[int] = ()  # none for those undone last


class Amend(Struct, frozen=True):
    """Whatever is None stays as it was. With an action, it is judged again."""

    number: int
    action: Action | None = None
    rolls: Sequence[Roll] = ()
    note: str | None = None
    secret: bool | None = None


class Contest(Struct, frozen=True):
    number: int
    by: int | None = None


class Uphold(Struct, frozen=True):
    number: int


class Reveal(Struct, frozen=True):
    number: int


Order = NewRuling | Undo | Redo | Amend | Contest | Uphold | Reveal
