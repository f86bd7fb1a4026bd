"""Undoing, redoing, amending and inserting a ruling. Each runs inside one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from tracker.campaign.corrections.rejudging import Rejudging, played, played_again, restored, with_its_dice
from tracker.campaign.orders import Amend, NewRuling, Terms
from tracker.campaign.outcome import Change, Outcome
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.referee import Referee
from tracker.campaign.ruling import Ruling
from tracker.errors import Refusal
from tracker.model.dice import Roll
from tracker.model.judging import Action, AnyScene, Verdict
from tracker.model.references import PEOPLE, links_of
from tracker.model.state import AnyState
from tracker.store import places


def commit(kind: str, walk: Rejudging, target: Change, terms: Terms) -> Outcome:
    ledger, referee = walk.ledger, walk.referee
    revisions = walk.revisions()
    outcome = Outcome(kind, target, walk.told, ledger.scene(), ledger.scene(walk.new), ledger.head.seq)
    if terms.dry_run:
        return outcome
    referee.get_agreement(outcome, terms)
    # Only a change to what was played answers an objection.
    recorded_as = "annotate" if kind == "amend" and not target.touches_play else kind
    ledger.correct(recorded_as, target.after.number, terms.reason, terms.keep)
    stored = ledger.append(target.after)
    for revision in revisions:
        ledger.append(revision)
    ledger.refold(target.after.place)
    return replace(outcome, target=Change(target.before, stored), stored=True)


def correct(kind: str, referee: Referee, start: AnyState, target: Change, terms: Terms) -> Outcome:
    return commit(kind, Rejudging(referee, start, target, terms), target, terms)


def correctable(ledger: Ledger, number: int, verb: str) -> Ruling:
    ruling = ledger.ruling(number)
    if number == 1:
        raise Refusal(
            f"#1 began the campaign, and can't be {verb}.", "To change a setting: tracker rules set KEY=VALUE"
        )
    return ruling


def how_things_stood(ledger: Ledger, place: str) -> str:
    previous = ledger.history.ruling_behind(places.just_before(place))
    return f"See how things stood: tracker status --at {previous.ruling if previous else 1}"


@contextmanager
def where_it_stands(referee: Referee, ruling: Ruling) -> Iterator[None]:
    """Unlike a later ruling, the one named is refused rather than lapsing."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            f"#{ruling.number} would be impossible where it stands: {refusal}",
            how_things_stood(referee.ledger, ruling.place),
        ) from refusal


def undo(referee: Referee, number: int | None, terms: Terms) -> Outcome:
    ledger = referee.ledger
    if number is None:
        number = ledger.history.newest_standing()
        if number == 1:
            raise Refusal("There is nothing to undo.", "tracker history --all")
    ruling = correctable(ledger, number, "undone")
    if ruling.standing == "undone":
        raise Refusal(f"#{number} is already undone.", f"To bring it back: tracker redo {number}")
    undone = replace(ruling, standing="undone", lapse="", kept_by=None, verdict=Verdict())
    return correct("undo", referee, ledger.past.state_before(ruling.place), Change(ruling, undone), terms)


def redo(referee: Referee, number: int | None, terms: Terms) -> Outcome:
    ledger, terms = referee.ledger, replace(terms, keep=False)
    if number is None and (number := ledger.history.last_undone()) is None:
        raise Refusal("There is nothing to redo.", "tracker history --all")
    revisions = ledger.revisions(number)
    if (ruling := revisions[-1]).standing != "undone":
        raise Refusal(f"#{number} is not undone.", f"tracker explain {number}")
    last_stood = max(at for at, each in enumerate(revisions) if each.standing != "undone")
    earlier, undone = revisions[last_stood : last_stood + 2]
    start, put_back = ledger.past.state_before(ruling.place), not ledger.history.rewritten_since(undone.seq)
    if put_back:
        target = Change(ruling, restored(ruling, earlier))
    else:
        with where_it_stands(referee, ruling := with_its_dice(ledger, ruling, start)):
            target = Change(ruling, played_again(referee, ruling, start, terms))
        terms = replace(
            terms, rolls_for={key: rolls for key, rolls in terms.rolls_for.items() if key != number}
        )
    walk = Rejudging(referee, start, target, terms)
    walk.undone_at, walk.put_back = undone.seq, put_back
    walk.displaced = ledger.history.displaced_by(undone.revision or 0, undone.seq)
    return commit("redo", walk, target, terms)


def without_those_replaced(rolls: tuple[Roll, ...], typed: Sequence[Roll]) -> tuple[Roll, ...]:
    """A typed roll replaces all of its name, except at a gap: `climb=,63` keeps the first.

    A roll that is set aside for someone who now has no part in the ruling stays theirs.
    """
    given = {(roll.name, roll.occurrence) for roll in typed}
    last = {roll.name: roll.occurrence for roll in typed}
    taking_part = {(roll.name, roll.who, roll.of) for roll in rolls if roll.used}
    return tuple(
        roll
        for roll in rolls
        if roll.name not in last
        or (roll.who and (roll.name, roll.who, roll.of) not in taking_part)
        or (roll.occurrence < last[roll.name] and (roll.name, roll.occurrence) not in given)
    )


def handed_over(rolls: tuple[Roll, ...], before: Action, after: Action) -> tuple[Roll, ...]:
    """If a ruling named the wrong character, its dice were the right one's all along."""
    mistaken = {
        getattr(before, link.field): getattr(after, link.field)
        for link in links_of(type(before))
        if link.to in PEOPLE and not link.many and getattr(before, link.field) != getattr(after, link.field)
    }
    if not mistaken:
        return rolls
    # The wounds may be another's too, so a roll that was made for one is dealt again.
    return tuple(
        replace(roll, who=0, of="", turn=0, dice="")
        if roll.of
        else replace(roll, who=mistaken.get(roll.who, roll.who))
        for roll in rolls
        if roll.used or not roll.of
    )


def amend(referee: Referee, order: Amend, terms: Terms) -> Outcome:
    ledger = referee.ledger
    ruling = correctable(ledger, order.number, "amended")
    start = ledger.past.state_before(ruling.place)
    amended = replace(ruling, note=ruling.note if order.note is None else order.note)
    amended = amended.with_secrecy(ruling.secret if order.secret is None else order.secret)
    if order.action:
        scene = ledger.scene(start)
        ruling, action = with_its_dice(ledger, ruling, start), order.action.declared(scene)
        rolls = without_those_replaced(handed_over(ruling.rolls, ruling.action, action), order.rolls)
        with where_it_stands(referee, ruling):
            amended = played(
                replace(amended, action=action), scene, referee.dice(order.number, rolls, order.rolls, terms)
            )
    return correct("amend", referee, start, Change(ruling, amended), terms)


@contextmanager
def just_before(ledger: Ledger, number: int) -> Iterator[tuple[str, AnyScene]]:
    """A ruling's place, and the scene that it found. A refusal says that it is about that time."""
    place = correctable(ledger, number, "preceded").place
    try:
        yield place, ledger.scene(ledger.past.state_before(place))
    except Refusal as refusal:
        refusal.within(f"Just before #{number}")
        refusal.hint = how_things_stood(ledger, place)
        raise


def insert(referee: Referee, order: NewRuling, before: int, terms: Terms) -> Outcome:
    with just_before(referee.ledger, before) as (place, scene):
        ruling, _ = referee.rule_on(order, terms, scene, place)
    return correct("insert", referee, scene.state, Change(None, ruling), terms)
