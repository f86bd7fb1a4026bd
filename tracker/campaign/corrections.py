"""Undoing, redoing, amending and inserting a ruling. Each runs inside one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from tracker.campaign import requests
from tracker.campaign.outcome import Change, Outcome, Terms
from tracker.campaign.referee import Referee
from tracker.campaign.rejudging import Rejudging, played, played_again, restored, with_its_dice
from tracker.campaign.requests import Order, Request
from tracker.campaign.ruling import Ruling
from tracker.campaign.words import orders_in
from tracker.errors import BadInput, Refusal
from tracker.model.actions import Action
from tracker.model.dice import Roll
from tracker.model.references import PEOPLE, links_of
from tracker.model.state import AnyState
from tracker.model.table import AnyScene, Verdict
from tracker.store.places import just_before as bound_before


def commit(kind: str, walk: Rejudging, target: Change, terms: Terms) -> Outcome:
    ledger, referee = walk.ledger, walk.referee
    reason, revisions = requests.remark(terms.reason, ledger.scene()), walk.revisions()
    outcome = Outcome(kind, target, walk.told, ledger.scene(), ledger.scene(walk.new), ledger.head.seq)
    if terms.dry_run:
        return outcome
    referee.get_agreement(outcome, terms)
    # Only a change to what was played answers an objection.
    recorded_as = "annotate" if kind == "amend" and not target.touches_play else kind
    ledger.correct(recorded_as, target.after.number, reason, terms.keep)
    stored = ledger.append(target.after)
    for revision in revisions:
        ledger.append(revision)
    ledger.refold(target.after.place)
    return replace(outcome, target=Change(target.before, stored), stored=True)


def correct(kind: str, referee: Referee, start: AnyState, target: Change, terms: Terms) -> Outcome:
    return commit(kind, Rejudging(referee, start, target, terms), target, terms)


def correctable(referee: Referee, number: int, verb: str) -> Ruling:
    ruling = referee.ledger.ruling(number)
    if number == 1:
        raise Refusal(
            f"#1 began the campaign, and can't be {verb}.", "To change a setting: tracker rules set KEY=VALUE"
        )
    return ruling


def how_things_stood(referee: Referee, place: str) -> str:
    previous = referee.ledger.history.ruling_behind(bound_before(place))
    return f"See how things stood: tracker status --at {previous.ruling if previous else 1}"


@contextmanager
def where_it_stands(referee: Referee, ruling: Ruling) -> Iterator[None]:
    """Unlike a later ruling, the one named is refused rather than lapsing."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            f"#{ruling.number} would be impossible where it stands: {refusal}",
            how_things_stood(referee, ruling.place),
        ) from refusal


def undo(referee: Referee, number: int | None, terms: Terms) -> Outcome:
    ledger = referee.ledger
    if number is None:
        number = ledger.history.newest_standing()
        if number == 1:
            raise Refusal("There is nothing to undo.", "tracker history --all")
    ruling = correctable(referee, number, "undone")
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


def amend(referee: Referee, number: int, request: Request, terms: Terms) -> Outcome:
    ledger, ruling = referee.ledger, correctable(referee, number, "amended")
    if ruling.standing == "undone":
        raise Refusal(f"#{number} is undone.", f"Bring it back first: tracker redo {number}")
    kind, start = type(ruling.action), ledger.past.state_before(ruling.place)
    scene = ledger.scene(start)
    changes = request.words or request.rolls or requests.options_given(kind, request.options, ledger.ruleset)
    touches_record = request.note is not None or request.secret is not None
    if not (changes or touches_record) and ruling.standing == "played":
        raise BadInput(f"Say what to change about #{number}.", f"tracker amend {number} --help")
    note = ruling.note if request.note is None else requests.remark(request.note, scene)
    amended = replace(ruling, note=note).with_secrecy(
        ruling.secret if request.secret is None else request.secret
    )
    if changes or not touches_record:
        order, *others = orders_in(kind, request, scene, amends=ruling.action)
        if others:
            raise BadInput(f"#{number} is about one character.", f"Add the others with --before {number}.")
        ruling, action = with_its_dice(ledger, ruling, start), order.action.declare(scene)
        rolls = without_those_replaced(handed_over(ruling.rolls, ruling.action, action), order.rolls)
        with where_it_stands(referee, ruling):
            amended = played(replace(amended, action=action), scene, referee.dice(number, rolls, order.rolls))
    return correct("amend", referee, start, Change(ruling, amended), terms)


def scene_before(referee: Referee, before: int) -> AnyScene:
    return referee.ledger.scene(
        referee.ledger.past.state_before(correctable(referee, before, "preceded").place)
    )


@contextmanager
def just_before(referee: Referee, before: int) -> Iterator[None]:
    place = correctable(referee, before, "preceded").place
    try:
        yield
    except Refusal as refusal:
        refusal.within(f"Just before #{before}")
        refusal.hint = how_things_stood(referee, place)
        raise


def insert(referee: Referee, before: int, order: Order, terms: Terms) -> Outcome:
    scene = scene_before(referee, before)
    with just_before(referee, before):
        ruling, _ = referee.rule_on(order, scene, referee.ledger.ruling(before).place)
    return correct("insert", referee, scene.state, Change(None, ruling), terms)
