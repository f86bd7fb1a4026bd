"""What comes of an order. A correction's outcome is the same whether it is previewed or committed."""

from collections.abc import Sequence
from itertools import dropwhile

from msgspec import Struct

from tracker.campaign.dice import rolls_beyond
from tracker.campaign.ruling import Ruling
from tracker.errors import Refusal
from tracker.model.dice import Roll
from tracker.model.events import ConditionGained, Event
from tracker.model.judging import AnyScene
from tracker.model.scenery import TimerEnded
from tracker.model.wording import counted, listed, span


def facts(ruling: Ruling) -> list[Event]:
    return [event for event in ruling.verdict.events if not event.minor]


def dying(ruling: Ruling) -> list[int]:
    """Those who die of what falls due."""
    since = dropwhile(lambda event: not (isinstance(event, TimerEnded) and event.turn), ruling.verdict.events)
    return [event.who for event in since if isinstance(event, ConditionGained) and event.condition == "dead"]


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
    kind: str  # undo, redo, amend or insert; or record, for a new ruling that needs a yes
    target: Change
    others: list[Change]  # less those in which only someone's waiting changed
    before: AnyScene
    after: AnyScene
    head: int  # the seq that it was worked out against
    stored: bool = False
    again: bool = False  # an earlier preview of it was overtaken by someone else's write
    alongside: list[Change] = []  # the rest of a run that is undone or redone with the target

    @property
    def doomed(self) -> list[str]:
        """Those whom something that falls due in the target would now kill."""
        already = dying(self.target.before) if self.target.before else []
        return [self.after.character(id).name for id in dying(self.target.after) if id not in already]

    @property
    def span(self) -> str:
        """Its ruling's number, or its run's."""
        return span([change.after.number for change in (self.target, *self.alongside)])

    def as_result(self) -> "Result":
        return Result(self.kind, self.target.after, self.after, self)


class Result(Struct, frozen=True):
    """What `Campaign.perform` gives back."""

    kind: str  # record, contest, uphold or reveal; or its outcome's
    ruling: Ruling
    scene: AnyScene  # as things then stand
    outcome: Outcome | None = None  # if it is a correction
    withheld: str = ""  # why the players still can't see what was revealed
    passed: Sequence[str] = ()  # on a request's last result: why any of a group had no part

    @property
    def stored(self) -> bool:
        return self.outcome is None or self.outcome.stored


class NeedsYes(Refusal):
    """It would change other rulings, or let someone die, and nobody has agreed to that."""

    def __init__(self, outcome: Outcome) -> None:
        cause = f"That would change {counted(len(outcome.others), 'other ruling')}, and"
        if outcome.doomed:
            cause = f"{listed(outcome.doomed)} would die meanwhile, so that"
        super().__init__(f"{cause} needs a yes.", "Repeat it with --yes.")
        self.outcome = outcome
