"""Undoing, redoing, amending and inserting a ruling. Each runs inside one transaction."""

from msgspec.structs import replace

from tracker.campaign import requests
from tracker.campaign.dice import RulingDice
from tracker.campaign.outcome import Change, Outcome, Terms
from tracker.campaign.referee import Referee
from tracker.campaign.rejudging import Rejudging, played, restored
from tracker.campaign.requests import Request
from tracker.campaign.ruling import Ruling
from tracker.errors import BadInput, Refusal
from tracker.model.actions import Action
from tracker.model.dice import Roll
from tracker.model.state import AnyState
from tracker.model.table import Verdict
from tracker.store import truth


def commit(kind: str, walk: Rejudging, target: Change, terms: Terms) -> Outcome:
    ledger, referee = walk.ledger, walk.referee
    reason = requests.remark(terms.reason, ledger.scene())
    revisions = list(walk.revisions())
    outcome = Outcome(kind, target, walk.told, ledger.scene(), ledger.scene(walk.new), ledger.head.seq)
    if terms.dry_run:
        return outcome
    referee.get_agreement(outcome, terms)
    ledger.correct(kind, target.after.number, reason, terms.keep)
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
    previous = truth.number_at(truth.place_before(referee.ledger.db, place))
    return f"See how things stood: tracker status --at {previous}"


def replayed(referee: Referee, ruling: Ruling, start: AnyState, dice: RulingDice) -> Ruling:
    """The named ruling, judged afresh in its place. Unlike a later one, it is refused rather than lapsing."""
    try:
        return played(ruling, referee.ledger.scene(start), dice)
    except Refusal as refusal:
        raise Refusal(
            f"#{ruling.number} would be impossible where it stands: {refusal}",
            how_things_stood(referee, ruling.place),
        ) from refusal


def undo(referee: Referee, number: int | None, terms: Terms) -> Outcome:
    ledger = referee.ledger
    if number is None:
        number = truth.newest_standing(ledger.db)
        if number == 1:
            raise Refusal("There is nothing to undo.", "tracker history --all")
    ruling = correctable(referee, number, "undone")
    if ruling.standing == "undone":
        raise Refusal(f"#{number} is already undone.", f"To bring it back: tracker redo {number}")
    undone = replace(ruling, standing="undone", lapse="", kept_by=None, verdict=Verdict())
    return correct("undo", referee, ledger.state_before(ruling.place), Change(ruling, undone), terms)


def redo(referee: Referee, number: int | None, terms: Terms) -> Outcome:
    ledger, terms = referee.ledger, replace(terms, keep=False)
    if number is None and (number := truth.last_undone(ledger.db)) is None:
        raise Refusal("There is nothing to redo.", "tracker history --all")
    revisions = ledger.revisions(number)
    if (ruling := revisions[-1]).standing != "undone":
        raise Refusal(f"#{number} is not undone.", f"tracker explain {number}")
    last_stood = max(at for at, each in enumerate(revisions) if each.standing != "undone")
    earlier, undone = revisions[last_stood : last_stood + 2]
    start, put_back = ledger.state_before(ruling.place), not truth.rewritten_since(ledger.db, undone.seq)
    target = Change(
        ruling,
        restored(ruling, earlier)
        if put_back
        else replayed(referee, ruling, start, referee.dice_again(ruling, terms)),
    )
    walk = Rejudging(referee, start, target, terms)
    walk.undone_at, walk.put_back = undone.seq, put_back
    walk.displaced = truth.displaced_by(ledger.db, (undone.revision or 0) + 1, undone.seq)
    return commit("redo", walk, target, terms)


def without_those_replaced(rolls: tuple[Roll, ...], typed: list[Roll]) -> tuple[Roll, ...]:
    """A typed roll replaces all of its name, except at a gap: `climb=,63` keeps the first."""
    given = {(roll.name, roll.occurrence) for roll in typed}
    last = {roll.name: roll.occurrence for roll in typed}
    return tuple(
        roll
        for roll in rolls
        if roll.name not in last
        or (roll.occurrence < last[roll.name] and (roll.name, roll.occurrence) not in given)
    )


def amend(referee: Referee, number: int, request: Request, terms: Terms) -> Outcome:
    ledger, ruling = referee.ledger, correctable(referee, number, "amended")
    if ruling.standing == "undone":
        raise Refusal(f"#{number} is undone.", f"Bring it back first: tracker redo {number}")
    kind, start = type(ruling.action), ledger.state_before(ruling.place)
    scene, typed = ledger.scene(start), requests.read_rolls(kind, request.rolls, ledger.ruleset)
    touches_play = typed or requests.options_given(kind, request.options, ledger.ruleset)
    touches_record = request.note is not None or request.secret is not None
    amended = replace(
        ruling,
        note=ruling.note if request.note is None else requests.remark(request.note, scene),
        secret=ruling.secret if request.secret is None else request.secret,
    )
    if not (touches_play or touches_record) and ruling.standing == "played":
        raise BadInput(f"Say what to change about #{number}.", f"tracker amend {number} --help")
    if touches_play or not touches_record:
        action = requests.build(kind, request.options, scene, amends=ruling.action)
        amended = replace(amended, action=action, rolls=without_those_replaced(ruling.rolls, typed))
        amended = replayed(referee, amended, start, referee.dice(number, amended.rolls, typed))
    return correct("amend", referee, start, Change(ruling, amended), terms)


def insert(referee: Referee, before: int, kind: type[Action], request: Request, terms: Terms) -> Outcome:
    place = correctable(referee, before, "preceded").place
    start = referee.ledger.state_before(place)
    try:
        ruling, _ = referee.rule_on(kind, request, referee.ledger.scene(start), place)
    except Refusal as refusal:
        refusal.within(f"Just before #{before}")
        refusal.hint = how_things_stood(referee, place)
        raise
    return correct("insert", referee, start, Change(None, ruling), terms)
