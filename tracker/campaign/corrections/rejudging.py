"""Judging again what follows a correction.

Each later ruling is judged, with its own dice, against both the old past and the corrected one. If the two
agree, its stored revision stands. So no dependencies are tracked, and newer rules change only what the
correction reaches.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.campaign.dice import RulingDice, rolls_beyond
from tracker.campaign.orders import Terms
from tracker.campaign.outcome import Change, facts
from tracker.campaign.owners import ownerless, with_owners
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.referee import Referee
from tracker.campaign.ruling import Ruling, Unreadable
from tracker.errors import BadInput, ImpossibleRoll, Refusal
from tracker.model.judging import AnyScene, Scene, Verdict, judge
from tracker.model.state import AnyState
from tracker.model.units import show_number
from tracker.rules.shared.casting import Rename
from tracker.rules.shared.laws import impossibility


def played(ruling: Ruling, scene: AnyScene, dice: RulingDice) -> Ruling:
    verdict, _ = judge(ruling.action, scene, dice, ruling.number, ruling.secret)
    rolls = dice.settled(scene.ruleset.dice_of(type(ruling.action)))
    return replace(ruling, standing="played", lapse="", kept_by=None, verdict=verdict, rolls=rolls)


def lapsed(ruling: Ruling, why: str) -> Ruling:
    rolls = tuple(replace(roll, used=False) for roll in ruling.rolls)
    return replace(ruling, standing="lapsed", lapse=why, verdict=Verdict(), rolls=rolls)


def undone(ruling: Ruling) -> Ruling:
    return replace(ruling, standing="undone", lapse="", kept_by=None, verdict=Verdict())


def restored(current: Ruling, earlier: Ruling) -> Ruling:
    """An earlier revision put back, with the rolls, note and secrecy that the ruling has come to have."""
    keys = {roll.key for roll in earlier.rolls}
    since = [roll for roll in rolls_beyond(current.rolls, earlier.rolls) if roll.key not in keys]
    rolls = (*earlier.rolls, *[replace(roll, used=False) for roll in since])
    return replace(earlier, rolls=rolls, note=current.note, revision=current.revision).with_secrecy(
        current.secret
    )


def is_worth_telling(before: Ruling, after: Ruling) -> bool:
    """Not where only someone's waiting changes, which the net change of clocks covers."""
    steps = [[replace(step, event=0) for step in each.verdict.working] for each in (before, after)]
    return before.stands != after.stands or facts(before) != facts(after) or steps[0] != steps[1]


def with_its_dice(ledger: Ledger, ruling: Ruling, past: AnyState) -> Ruling:
    """Each roll with its owner. `past` is the state just before the ruling, as the story stands."""
    if ruling.standing == "played":
        ruling = with_owners(ruling, ruling, ledger.scene(past))
    if ownerless(ruling):
        for earlier in reversed(ledger.revisions(ruling.number)):
            if earlier.standing == "played" and earlier.revision != ruling.revision and ownerless(ruling):
                ruling = with_owners(ruling, earlier, ledger.scene(ledger.past.state_when_judged(earlier)))
    return ruling


def flaw_in_keeping(ruling: Ruling, old: AnyState, scene: AnyScene) -> str:
    """Why a ruling's events make no sense in that scene, if they don't."""
    state = scene.state.copy()
    for id in ruling.subjects - {ruling.number} - state.names.keys():
        return f"{old.names.get(id, f'What #{id} added')} is not in the campaign."
    ruling.apply(state)
    ruling.apply(as_played := old.copy())
    for id in sorted(ruling.subjects & state.characters.keys() & as_played.characters.keys()):
        now, then = (scene.ruleset.hp(each.characters[id]) for each in (state, as_played))
        if now is not None and then is not None and now <= 0 < then:
            return (
                f"{state.characters[id].name} would be at {show_number(now)} hp, with nothing coming of it."
            )
    return impossibility(Scene(scene.ruleset, state), ruling.subjects)


def played_again(referee: Referee, ruling: Ruling, past: AnyState, terms: Terms) -> Ruling:
    """With any new dice that the GM gives for it, all of which must be used."""
    number = ruling.number
    dice = referee.dice(number, ruling.rolls, terms.rolls_for.get(number, ()), terms, later=True)
    fresh = played(ruling, referee.ledger.scene(past), dice)
    for own in dice.overruled:
        raise ImpossibleRoll(
            f"#{number} already has {own} for that {own.name} roll, and keeps it.",
            f"Leave a gap for each roll that it has, as in --roll-for {number}:{own.name}=,7."
            f" To change one: tracker amend {number}",
        ).about("rolls_for")
    for roll in dice.undealt.values():
        raise needless(number, f"the {roll.name} roll of {roll}")
    return fresh


def needless(number: int, what: str) -> ImpossibleRoll:
    return ImpossibleRoll(
        f"#{number} would not need {what}.", "Leave that --roll-for out; --dry-run shows what is needed."
    ).about("rolls_for")


class Rejudging:
    """Walks the story after a change, with the old past and the corrected one side by side."""

    def __init__(
        self, referee: Referee, start: AnyState, target: Change, terms: Terms, run: Sequence[Ruling] = ()
    ) -> None:
        """`run` is any later rulings that are undone or redone along with the target."""
        self.referee, self.ledger, self.terms, self.keep = referee, referee.ledger, terms, terms.keep
        self.number, self.place = target.after.number, target.after.place
        self.old, self.new = start.copy(), start.copy()
        # Being made secret or public is no reason to judge anything again.
        self.advance(target.before and target.before.with_secrecy(target.after.secret), target.after)
        self.undone_at: int | None = None  # in a redo, the seq of its undo...
        self.displaced: dict[int, int] = {}  # ...the revisions which that displaced...
        self.put_back = False  # ...and whether they can simply return
        self.told: list[Change] = []
        self.run, self.alongside = {ruling.number for ruling in run}, list[Change]()
        self.unspent = set(terms.rolls_for)
        # Working cites names, and a new one is no reason to judge anything again.
        self.renames = isinstance(target.after.action, Rename) and not run

    def advance(self, before: Ruling | None, after: Ruling) -> None:
        if before:
            before.apply(self.old)
        after.apply(self.new)

    def revisions(self) -> list[Ruling]:
        """The new revision of each ruling that changes. Afterwards `new` is the corrected present."""
        waiting, revisions = {*self.displaced, *self.run}, []
        for ruling in self.ledger.past.rulings(self.place):
            if not waiting and self.old == self.new:
                self.new = self.ledger.state  # the two pasts have met, so nothing further can differ
                break
            waiting.discard(ruling.number)
            if ruling.number in self.run:
                revised = undone(ruling) if ruling.standing != "undone" else self.redone(ruling)
                self.alongside.append(Change(ruling, revised))
            else:
                revised = ruling if ruling.standing == "undone" else self.revise(ruling)
            self.advance(ruling, revised)
            if revised is not ruling:
                revisions.append(revised)
        if self.number in self.unspent:
            raise BadInput(
                f"--roll-for is for later rulings, and #{self.number} is the one being changed.",
                "Give its roll as NAME=VALUE.",
            )
        if self.unspent:
            raise needless(min(self.unspent), "any new roll")
        return revisions

    def as_it_was(self, ruling: Ruling) -> Ruling:
        revisions = self.ledger.revisions(ruling.number)
        return restored(
            ruling, next(each for each in revisions if each.revision == self.displaced[ruling.number])
        )

    def redone(self, ruling: Ruling) -> Ruling:
        if self.put_back:
            return self.as_it_was(ruling)
        ruling = with_its_dice(self.ledger, ruling, self.new)
        return self.with_real_dice(ruling, *self.judged(ruling, self.new))

    def with_real_dice(self, ruling: Ruling, fresh: Ruling, dice: RulingDice) -> Ruling:
        """Those that the GM has given for it, or is to be asked for."""
        if fresh.stands and (
            ruling.number in self.unspent or (dice.wanted and self.referee.asks(self.terms))
        ):
            self.unspent.discard(ruling.number)
            return played_again(self.referee, ruling, self.new, self.terms)
        return fresh

    def agree(self, one: Ruling, other: Ruling) -> bool:
        alike = one.verdict.events == other.verdict.events if self.renames else one.verdict == other.verdict
        return alike and one.stands == other.stands

    def revise(self, ruling: Ruling) -> Ruling:
        if isinstance(ruling.action, Unreadable):
            if ruling.verdict.events:
                self.ledger.ruling(ruling.number)  # refuses one that is damaged, as against rescued
            return ruling
        if self.put_back and ruling.number in self.displaced:
            return self.noted(ruling, self.as_it_was(ruling))
        if self.put_back and ruling.seq < (self.undone_at or 0):
            return ruling
        if ruling.kept_by is not None and ruling.kept_by != self.undone_at:
            return self.hold(ruling)
        owned = (
            with_owners(ruling, ruling, self.ledger.scene(self.old))
            if ruling.standing == "played"
            else ruling
        )
        fresh, dice = self.judged(owned, self.new)
        if any(roll.name in dice.wanted for roll in ownerless(owned)):  # only then is it worth the search
            fresh, dice = self.judged(owned := with_its_dice(self.ledger, owned, self.old), self.new)
        if ruling.kept_by is None and (
            self.agree(fresh, ruling) or self.agree(fresh, self.judged(owned, self.old)[0])
        ):
            return ruling
        if self.keep:
            return self.kept(ruling, fresh)
        return self.noted(owned, self.with_real_dice(owned, fresh, dice))

    def judged(self, ruling: Ruling, state: AnyState) -> tuple[Ruling, RulingDice]:
        """Nobody is asked for dice until a ruling is known to change."""
        dice = RulingDice(self.ledger.origin.seed, ruling.number, ruling.rolls, timed=self.referee.timed)
        try:
            return played(ruling, self.ledger.scene(state), dice), dice
        except (Refusal, BadInput) as refusal:
            return replace(lapsed(ruling, refusal.message), kept_by=None), dice

    def noted(self, before: Ruling, after: Ruling) -> Ruling:
        if is_worth_telling(before, after):
            self.told.append(Change(before, after))
        return after

    def kept(self, ruling: Ruling, instead: Ruling) -> Ruling:
        if not ruling.stands:
            return ruling
        self.refuse_flaw(ruling)
        kept = replace(ruling, standing="kept", kept_by=self.ledger.head.seq + 1)
        if is_worth_telling(ruling, instead):
            self.told.append(Change(ruling, kept))
        return kept

    def flaw(self, ruling: Ruling) -> str:
        return flaw_in_keeping(ruling, self.old, self.ledger.scene(self.new))

    def refuse_flaw(self, ruling: Ruling) -> None:
        if flaw := self.flaw(ruling):
            raise Refusal(
                f"#{ruling.number} can't be kept as played. {flaw}",
                "Leave out --keep, and it will be judged again.",
            )

    def hold(self, ruling: Ruling) -> Ruling:
        """One that an earlier correction kept stays as played, for as long as that is possible."""
        if ruling.stands:
            if self.keep:
                self.refuse_flaw(ruling)
            return self.noted(ruling, lapsed(ruling, flaw)) if (flaw := self.flaw(ruling)) else ruling
        as_played = next(
            each for each in reversed(self.ledger.revisions(ruling.number)) if each.standing == "kept"
        )
        if self.keep or self.flaw(as_played):
            return ruling
        return self.noted(ruling, restored(ruling, as_played))
