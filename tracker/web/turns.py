"""Actions that await the GM's word, or someone's dice. Nothing is stored until one has them all."""

import secrets
from collections.abc import Callable, Collection, Iterable
from typing import NoReturn

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.campaign import Campaign, Outcome, Result, Ruling
from tracker.campaign.dice import RulingDice, derived_roll
from tracker.campaign.input.options import build
from tracker.campaign.orders import NewRuling, Terms
from tracker.campaign.outcome import NeedsYes
from tracker.errors import BadInput, Refusal, TrackerError
from tracker.model.dice import MissingRoll, Roll
from tracker.model.judging import Action, AnyScene, judge
from tracker.rules.shared.climbing import Climb

MOST_TURNS = 100


def new_id() -> str:
    return secrets.token_hex(8)


class Turn(Struct):
    order: NewRuling
    label: str
    since: int  # the number of the newest ruling when it was made
    asker: int | None = None  # the seat that asked for it; None for the GM's call
    begun: bool = False  # its asker may know how the dice are going
    declined: bool = False
    rolled_for: set[int] = set()  # those who would rather not roll real dice
    gm_rolls: bool = False  # whether the GM would, for anyone who has no phone
    answers: dict[str, Roll] = {}
    awaited: MissingRoll | None = None
    prompt: str = ""  # stands for that roll, so that an answer sent twice can't be taken for the next
    trouble: TrackerError | None = None
    preview: Outcome | None = None
    id: str = field(default_factory=new_id)

    def is_met_by(self, action: Action) -> bool:
        """Whether that is the same deed. Nobody climbs twice at once, but they can be hurt twice."""
        own = self.order.action
        if isinstance(own, Climb) and isinstance(action, Climb):
            return own.who == action.who
        is_theirs = self.asker in action.actors or not action.actors
        return bool(self.asker) and own.verb == action.verb and is_theirs

    def is_over_after(self, action: Action) -> bool:
        return self.is_met_by(action) or (self.declined and self.asker in action.actors)


def insist(missing: MissingRoll) -> NoReturn:
    raise missing


def first_hitch(action: Action, scene: AnyScene, reached: MissingRoll | None) -> TrackerError | None:
    """The roll or the refusal that it would come to there, with the dice that it had. Stores nothing."""
    table = reached and reached.so_far[1]
    number, used = (table.ruling, table.dice.used) if table else (0, ())
    try:
        judge(action, scene, RulingDice("", number, used, ask=insist), number)
    except TrackerError as hitch:
        return hitch
    return None


def rehearsed(action: Action, scene: AnyScene, reached: MissingRoll | None) -> TrackerError | None:
    """Play goes on while a turn waits, so what it last came to may no longer be true."""
    try:
        return first_hitch(action.declared(scene), scene, reached)
    except TrackerError as refusal:
        return refusal


def is_no_surprise(missing: MissingRoll, known: AnyScene) -> bool:
    """Whether the players would expect that roll. Asking for any other would tell them of a secret."""
    action, table = missing.so_far
    expected = None if table.secret else first_hitch(action, known, missing)
    return isinstance(expected, MissingRoll) and (expected.die, expected.who) == (missing.die, missing.who)


def rolled(missing: MissingRoll) -> Roll:
    """At once and for good: others' rulings may take this one's number before it is stored."""
    return derived_roll(new_id(), 0, missing.die, Roll(missing.die.name, missing.occurrence, 0))


class Turns:
    def __init__(self, known: Callable[[], AnyScene], seated: Callable[[], Collection[int]]) -> None:
        """`known` gives the players' scene, and `seated` the characters whose players are here."""
        self.known, self.seated = known, seated
        self.pending: dict[str, Turn] = {}
        self.version = 0

    def add(self, turn: Turn) -> Turn:
        """A seat has one request at a time, and the GM's call takes the place of one for the same deed."""
        for earlier in list(self.pending.values()):
            if turn.asker and earlier.asker == turn.asker:
                self.withdraw(earlier)
            elif earlier.is_over_after(turn.order.action):
                if earlier.begun and not earlier.declined:
                    name = self.known().character(earlier.order.action.actors[0]).name
                    raise Refusal(f"{name} has begun to roll for that.", "Finish or cancel that one first.")
                if not turn.asker:
                    self.drop(earlier)
        if len(self.pending) >= MOST_TURNS:
            raise Refusal(f"{MOST_TURNS} actions are waiting already.", "Settle some of them first.")
        self.pending[turn.id], self.version = turn, self.version + 1
        return turn

    def drop(self, turn: Turn) -> None:
        self.pending.pop(turn.id, None)
        self.version += 1

    def overtake(self, rulings: Iterable[Ruling]) -> None:
        """Drop whatever has been done another way meanwhile, which would otherwise be done twice."""
        for ruling in rulings:
            for turn in list(self.pending.values()):
                if ruling.number > turn.since and turn.is_over_after(ruling.action):
                    self.drop(turn)

    def withdraw(self, turn: Turn) -> None:
        """Not once they have rolled, or a bad roll could be taken back."""
        if turn.begun and not turn.declined:
            raise Refusal("The dice are rolled for your last request.", "Finish that one first.")
        self.drop(turn)

    def decline(self, turn: Turn) -> None:
        turn.declined, turn.awaited, self.version = True, None, self.version + 1
        if not turn.asker:
            self.drop(turn)

    def accept(self, campaign: Campaign, turn: Turn, modifier: str, gm_rolls: bool) -> Result | None:
        if modifier.strip():
            action = turn.order.action
            turn.order = replace(
                turn.order, action=build(type(action), {"mod": [modifier]}, campaign.scene(), action)
            )
        turn.gm_rolls = gm_rolls
        return self.advance(campaign, turn)

    def call(self, campaign: Campaign, turn: Turn, gm_rolls: bool) -> Result | None:
        """The GM is there to be told of a refusal, so it isn't kept."""
        hitch = rehearsed(turn.order.action, campaign.scene(), None)
        if hitch and not isinstance(hitch, MissingRoll):
            raise hitch  # before it has taken another's place
        result = self.accept(campaign, self.add(turn), "", gm_rolls)
        if turn.trouble:
            self.drop(turn)
            raise turn.trouble
        return result

    def answer(self, campaign: Campaign, turn: Turn, text: str, the_rest: bool) -> Result | None:
        """With no text it is rolled for them, and so is `the_rest` of what they would be asked."""
        if (missing := turn.awaited) is None:
            raise BadInput("No roll is awaited.")
        turn.answers[missing.key] = (
            missing.die.parse(text, missing.occurrence) if text.strip() else rolled(missing)
        )
        turn.begun = True
        if the_rest and not text.strip():
            turn.rolled_for.add(missing.who)
        return self.advance(campaign, turn)

    def is_asked_for(self, turn: Turn, missing: MissingRoll) -> bool:
        if missing.who in turn.rolled_for or not is_no_surprise(missing, known := self.known()):
            return False
        is_theirs = missing.who in (*turn.order.action.actors, *self.seated())
        return turn.gm_rolls or (is_theirs and not known.character(missing.who).is_npc)

    def advance(self, campaign: Campaign, turn: Turn) -> Result | None:
        """As far as the dice allow. A refusal is kept for the GM alone."""

        def prompt(missing: MissingRoll) -> Roll:
            if missing.key not in turn.answers:
                turn.answers[missing.key] = (
                    insist(missing) if self.is_asked_for(turn, missing) else rolled(missing)
                )
            return turn.answers[missing.key]

        terms = Terms(ask=True, seen=turn.preview.head if turn.preview else None)
        turn.awaited = turn.trouble = turn.preview = None
        self.version += 1
        try:
            with campaign.referee.prompting(prompt):
                result = campaign.perform(turn.order, terms)
        except MissingRoll as missing:
            turn.awaited, turn.prompt = missing, new_id()
            turn.begun |= turn.asker not in (None, missing.who)  # as a partner is asked only after a slip
        except NeedsYes as unagreed:
            turn.preview = unagreed.outcome
        except TrackerError as error:
            turn.trouble = error
        else:
            self.drop(turn)
            return result
        return None
