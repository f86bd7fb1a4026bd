"""Judging again what follows a correction.

Each later ruling is judged, with its own dice, against both the old past and the corrected one. If the two
agree, its stored revision stands. So no dependencies are tracked, and newer rules change only what the
correction reaches.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.campaign.dice import RulingDice, rolls_beyond
from tracker.campaign.outcome import Change, Terms, facts
from tracker.campaign.referee import Referee
from tracker.campaign.ruling import Ruling
from tracker.errors import BadInput, Refusal
from tracker.model.state import AnyState
from tracker.model.table import AnyScene, Verdict, judge


def played(ruling: Ruling, scene: AnyScene, dice: RulingDice) -> Ruling:
    verdict, _ = judge(ruling.action, scene, dice, ruling.number)
    return replace(ruling, standing="played", lapse="", kept_by=None, verdict=verdict, rolls=dice.rolls)


def lapsed(ruling: Ruling, why: str) -> Ruling:
    rolls = tuple(replace(roll, used=False) for roll in ruling.rolls)
    return replace(ruling, standing="lapsed", lapse=why, verdict=Verdict(), rolls=rolls)


def restored(current: Ruling, earlier: Ruling) -> Ruling:
    """An earlier revision put back, with the rolls and the secrecy that the ruling has come to have."""
    since = rolls_beyond(current.rolls, earlier.rolls)
    rolls = (*earlier.rolls, *[replace(roll, used=False) for roll in since])
    return replace(earlier, rolls=rolls, secret=current.secret, revision=current.revision)


def agree(one: Ruling, other: Ruling) -> bool:
    return one.stands == other.stands and one.verdict == other.verdict


def is_worth_telling(before: Ruling, after: Ruling) -> bool:
    """Not where only someone's waiting changes, which the net change of clocks covers."""
    steps = [[replace(step, event=0) for step in each.verdict.working] for each in (before, after)]
    return before.stands != after.stands or facts(before) != facts(after) or steps[0] != steps[1]


def lost_subjects(ruling: Ruling, state: AnyState) -> set[int]:
    return ruling.subjects - {ruling.number} - state.characters.keys() - state.routes.keys()


class Rejudging:
    """Walks the story after a change, with the old past and the corrected one side by side."""

    def __init__(self, referee: Referee, start: AnyState, target: Change, terms: Terms) -> None:
        self.referee, self.ledger, self.terms, self.keep = referee, referee.ledger, terms, terms.keep
        self.place = target.after.place
        self.old, self.new = start.copy(), start.copy()
        self.advance(target.before, target.after)
        self.undone_at: int | None = None  # in a redo, the seq of its undo...
        self.displaced: dict[int, int] = {}  # ...the revisions which that displaced...
        self.put_back = False  # ...and whether they can simply return
        self.told: list[Change] = []

    def advance(self, before: Ruling | None, after: Ruling) -> None:
        if before:
            before.apply(self.old)
        after.apply(self.new)

    def revisions(self) -> Iterator[Ruling]:
        """The new revision of each ruling that changes. Afterwards `new` is the corrected present."""
        waiting = set(self.displaced)
        for ruling in self.ledger.story(self.place):
            if not waiting and self.old == self.new:
                self.new = self.ledger.state  # the two pasts have met, so nothing further can differ
                return
            waiting.discard(ruling.number)
            revised = ruling if ruling.standing == "undone" else self.revise(ruling)
            self.advance(ruling, revised)
            if revised is not ruling:
                yield revised

    def revise(self, ruling: Ruling) -> Ruling:
        if self.put_back and ruling.number in self.displaced:
            revisions = self.ledger.revisions(ruling.number)
            earlier = next(each for each in revisions if each.revision == self.displaced[ruling.number])
            return self.noted(ruling, restored(ruling, earlier))
        if self.put_back and ruling.seq < (self.undone_at or 0):
            return ruling
        if ruling.kept_by is not None and ruling.kept_by != self.undone_at:
            return self.hold(ruling)
        fresh = self.judged(ruling, self.new)
        if ruling.kept_by is None and (agree(fresh, ruling) or agree(fresh, self.judged(ruling, self.old))):
            return ruling
        if self.keep:
            return self.kept(ruling, fresh)
        if len(fresh.rolls) > len(ruling.rolls) and (
            self.referee.asks or ruling.number in self.terms.rolls_for
        ):
            fresh = self.judged(ruling, self.new, self.referee.dice_again(ruling, self.terms))
        return self.noted(ruling, fresh)

    def judged(self, ruling: Ruling, state: AnyState, dice: RulingDice | None = None) -> Ruling:
        """Nobody is asked for dice until a ruling is known to change."""
        dice = dice or RulingDice(self.ledger.file.seed, ruling.number, ruling.rolls)
        try:
            return played(ruling, self.ledger.scene(state), dice)
        except (Refusal, BadInput) as refusal:
            return replace(lapsed(ruling, refusal.message), kept_by=None)

    def noted(self, before: Ruling, after: Ruling) -> Ruling:
        if is_worth_telling(before, after):
            self.told.append(Change(before, after))
        return after

    def kept(self, ruling: Ruling, instead: Ruling) -> Ruling:
        if not ruling.stands:
            return ruling
        self.refuse_loss(ruling)
        kept = replace(ruling, standing="kept", kept_by=self.ledger.head.seq + 1)
        if is_worth_telling(ruling, instead):
            self.told.append(Change(ruling, kept))
        return kept

    def refuse_loss(self, ruling: Ruling) -> None:
        for id in lost_subjects(ruling, self.new):
            lost = self.old.characters.get(id) or self.old.routes[id]
            raise Refusal(
                f"#{ruling.number} can't be kept as played without {lost.name}.",
                "Leave out --keep, and it will lapse.",
            )

    def hold(self, ruling: Ruling) -> Ruling:
        """One that an earlier correction kept stays as played, for as long as its subjects are there."""
        if ruling.stands:
            if self.keep:
                self.refuse_loss(ruling)
            if lost := lost_subjects(ruling, self.new):
                return self.noted(ruling, lapsed(ruling, f"What #{min(lost)} added is not in the campaign."))
            return ruling
        as_played = next(
            each for each in reversed(self.ledger.revisions(ruling.number)) if each.standing == "kept"
        )
        if self.keep or lost_subjects(as_played, self.new):
            return ruling
        return self.noted(ruling, restored(ruling, as_played))
