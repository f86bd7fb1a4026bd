"""Undoing, redoing, amending and inserting a ruling. Each runs inside one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from tracker.campaign.corrections.rejudging import (
    Rejudging,
    played,
    played_again,
    restored,
    undone,
    with_its_dice,
)
from tracker.campaign.orders import Amend, NewRuling, Terms
from tracker.campaign.outcome import Change, Outcome
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.referee import Referee
from tracker.campaign.ruling import Ruling
from tracker.errors import Refusal
from tracker.model.dice import Roll
from tracker.model.judging import Action, AnyScene
from tracker.model.references import PEOPLE, links_of
from tracker.model.state import AnyState
from tracker.model.wording import span
from tracker.store import places


def commit(kind: str, walk: Rejudging, target: Change, terms: Terms) -> Outcome:
    ledger, referee = walk.ledger, walk.referee
    revisions = walk.revisions()
    scenes = ledger.scene(), ledger.scene(walk.new)
    outcome = Outcome(kind, target, walk.told, *scenes, referee.began, alongside=walk.alongside)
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


def going_back(referee: Referee, place: str) -> AnyState:
    referee.look_back_to(place)
    return referee.ledger.past.state_before(place)


def in_order(rulings: Iterable[Ruling]) -> list[Ruling]:
    return sorted(rulings, key=lambda ruling: ruling.place)


def undo(referee: Referee, numbers: Sequence[int], terms: Terms) -> Outcome:
    ledger = referee.ledger
    if not numbers and (numbers := [ledger.history.newest_standing()]) == [1]:
        raise Refusal("There is nothing to undo.", "tracker history --all")
    named = [correctable(ledger, number, "undone") for number in numbers]
    if not (run := in_order(each for each in named if each.standing != "undone")):
        raise Refusal(
            f"#{span(numbers)} is already undone.", f"To bring it back: tracker redo {span(numbers)}"
        )
    target = Change(run[0], undone(run[0]))
    walk = Rejudging(referee, going_back(referee, run[0].place), target, terms, run[1:])
    return commit("undo", walk, target, terms)


def undone_with(ledger: Ledger, number: int) -> list[int]:
    """That ruling, and the rest of any run that was undone with it."""
    revision, _ = undoing(ledger, number)
    others = ledger.history.displaced_by(revision.revision or 0, revision.seq)
    return [
        number,
        *[
            each
            for each in others
            if ledger.ruling(each).standing == "undone" and undoing(ledger, each)[0].seq == revision.seq
        ],
    ]


def undoing(ledger: Ledger, number: int) -> tuple[Ruling, Ruling]:
    """The revision that undid a ruling, and the one before it."""
    revisions = ledger.revisions(number)
    last_stood = max(at for at, each in enumerate(revisions) if each.standing != "undone")
    return revisions[last_stood + 1], revisions[last_stood]


def redo(referee: Referee, numbers: Sequence[int], terms: Terms) -> Outcome:
    ledger, terms = referee.ledger, replace(terms, keep=False)
    if not numbers:
        if (last := ledger.history.last_undone()) is None:
            raise Refusal("There is nothing to redo.", "tracker history --all")
        numbers = undone_with(ledger, last)
    if not (run := in_order(each for each in map(ledger.ruling, numbers) if each.standing == "undone")):
        raise Refusal(f"#{span(numbers)} is not undone.", f"tracker explain {numbers[0]}")
    ruling, number = run[0], run[0].number
    (undo, earlier), start = undoing(ledger, number), going_back(referee, ruling.place)
    # The past can simply be put back if this is all of the last thing that was done to it.
    put_back = (
        not ledger.history.rewritten_since(undo.seq)
        and any(each.seq == undo.seq for each in ledger.history.corrections_of(number))
        and {each.number for each in run} == set(undone_with(ledger, number))
    )
    if put_back:
        target = Change(ruling, restored(ruling, earlier))
    else:
        with where_it_stands(referee, ruling := with_its_dice(ledger, ruling, start)):
            target = Change(ruling, played_again(referee, ruling, start, terms))
        terms = replace(
            terms, rolls_for={key: rolls for key, rolls in terms.rolls_for.items() if key != number}
        )
    walk = Rejudging(referee, start, target, terms, run[1:])
    walk.undone_at, walk.put_back = undo.seq, put_back
    walk.displaced = ledger.history.displaced_by(undo.revision or 0, undo.seq)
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
    start = going_back(referee, ruling.place)
    amended = replace(ruling, note=ruling.note if order.note is None else order.note)
    amended = amended.with_secrecy(ruling.secret if order.secret is None else order.secret)
    if amended.secret:
        amended.action.refuse_secrecy()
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
        referee.look_back_to(place)
        ruling, _ = referee.rule_on(order, terms, scene, place)
    return correct("insert", referee, scene.state, Change(None, ruling), terms)
