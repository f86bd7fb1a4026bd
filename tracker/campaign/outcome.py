"""What comes of an order. A correction's outcome is the same whether it is previewed or committed."""

from msgspec import Struct

from tracker.campaign.dice import rolls_beyond
from tracker.campaign.ruling import Ruling
from tracker.errors import Refusal
from tracker.model.dice import Roll
from tracker.model.events import Event
from tracker.model.judging import AnyScene
from tracker.model.wording import counted


def facts(ruling: Ruling) -> list[Event]:
    return [event for event in ruling.verdict.events if not event.minor]


class Change(Struct, frozen=True):
    before: Ruling | None  # None for one inserted
    after: Ruling

    @property
    def touches_play(self) -> bool:
        """As against only the note or the secrecy."""
        was, now = self.before and self.before.with_secrecy(self.after.secret), self.after
        return not was or (was.action, was.verdict, was.standing) != (now.action, now.verdict, now.standing)

    @property
    def new_rolls(self) -> list[Roll]:
        """Those that the ruling never had before."""
        had = self.before.rolls if self.before else ()
        return [roll for roll in rolls_beyond(self.after.rolls, had) if roll.used]


class Outcome(Struct, frozen=True):
    kind: str  # undo, redo, amend or insert
    target: Change
    others: list[Change]  # less those in which only someone's waiting changed
    before: AnyScene
    after: AnyScene
    head: int  # the seq that it was worked out against
    stored: bool = False
    again: bool = False  # an earlier preview of it was overtaken by someone else's write

    def as_result(self) -> "Result":
        return Result(self.kind, self.target.after, self.after, self)


class Result(Struct, frozen=True):
    """What `Campaign.perform` gives back."""

    kind: str  # record, contest, uphold or reveal; or its outcome's
    ruling: Ruling
    scene: AnyScene  # as things then stand
    outcome: Outcome | None = None  # if it is a correction
    withheld: str = ""  # why the players still can't see what was revealed

    @property
    def stored(self) -> bool:
        return self.outcome is None or self.outcome.stored


class NeedsYes(Refusal):
    """A correction would change other rulings, and nobody has agreed to that."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(
            f"That would change {counted(len(outcome.others), 'other ruling')}, and needs a yes.",
            "Repeat it with --yes.",
        )
        self.outcome = outcome
