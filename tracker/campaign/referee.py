"""Writing to a campaign when the GM may have to be asked something on the way."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache, partial
from typing import TypeVar

from msgspec.structs import replace

from tracker.campaign.dice import RulingDice
from tracker.campaign.orders import NewRuling, Terms
from tracker.campaign.outcome import Change, NeedsYes, Outcome, dying
from tracker.campaign.persistence.ledger import Ledger, now
from tracker.campaign.ruling import Ruling
from tracker.errors import Refusal
from tracker.model.dice import MissingRoll, Roll
from tracker.model.judging import AnyScene, judge
from tracker.model.state import AnyState
from tracker.store.places import just_before, place_at_end, place_between

T = TypeVar("T")


class Referee:
    """No lock is held across a question: the transaction is dropped, and made again with the answer."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.ask: bool | None = None  # whether missing rolls are asked for; None leaves it to the setting
        self.prompt: Callable[[MissingRoll], Roll | None] | None = None  # None from it has the die rolled
        self.confirm: Callable[[Outcome], bool] | None = None
        self.answers: dict[str, Roll | None] = {}
        self.agreed: set[tuple[int, int]] = set()
        self.began = 0
        self.timed: Callable[[], Mapping[Hashable, Roll]] = dict

    @property
    def step(self) -> int:
        """How far the transaction has got. Unlike a ruling's number, others' writes don't change it."""
        return self.ledger.head.seq - self.began

    def atomically(self, work: Callable[[], T]) -> T:
        if self.ledger.db.in_transaction:
            return work()
        self.answers, self.agreed = {}, set()
        while True:
            try:
                with self.ledger.transaction(write=True):
                    self.began = self.ledger.head.seq
                    try:
                        return work()
                    finally:
                        step = self.step
            except MissingRoll as missing:
                if self.prompt is None:
                    raise
                self.answers[missing.key] = self.prompt(missing)
            except NeedsYes as unagreed:
                if self.confirm is None:
                    raise
                if not self.confirm(unagreed.outcome):
                    hint = "To see a correction without making it, add --dry-run."
                    if unagreed.outcome.kind == "record":
                        hint = "Log any help first, and then give the command again. See: tracker log --help"
                    raise Refusal("Nothing was changed.", hint) from None
                self.agreed.add((step, unagreed.outcome.head))

    @contextmanager
    def prompting(self, prompt: Callable[[MissingRoll], Roll | None]) -> Iterator[None]:
        """Meanwhile that answers for each missing roll, or raises it."""
        usual, self.prompt = self.prompt, prompt
        try:
            yield
        finally:
            self.prompt = usual

    def get_agreement(self, outcome: Outcome, terms: Terms) -> None:
        """A yes holds only for the head that it was given against: after another's write, ask again."""
        agreed = terms.yes or terms.seen == outcome.head or (self.step, outcome.head) in self.agreed
        again = terms.seen is not None or self.step in dict(self.agreed)
        if not agreed and (outcome.others or outcome.doomed or again):
            raise NeedsYes(replace(outcome, again=again))

    def answer(self, later: int | None, missing: MissingRoll) -> Roll | None:
        if later:
            missing.for_ruling(later)
        missing.key = "/".join(
            map(str, (self.step, later, missing.die.name, missing.who, missing.occurrence, missing.die))
        )
        if missing.key not in self.answers:
            raise missing
        return self.answers[missing.key]

    def asks(self, terms: Terms) -> bool:
        choices = terms.ask, self.ask, self.ledger.state.settings.get("dice") == "ask"
        return next(each for each in choices if each is not None)

    def dice(
        self, number: int, had: Iterable[Roll], typed: Sequence[Roll], terms: Terms, later: bool = False
    ) -> RulingDice:
        """For the ruling that the GM is making or amending, or a `later` one that is judged again."""
        ask = partial(self.answer, number if later else None) if self.asks(terms) else None
        return RulingDice(self.ledger.origin.seed, number, had, typed, ask, self.timed)

    def look_back_to(self, place: str) -> None:
        """A correction there may move any timed roll since into another ruling."""

        @cache
        def timed() -> dict[Hashable, Roll]:
            rulings = self.ledger.past.rulings(just_before(place))
            rolls = [roll for ruling in rulings for roll in ruling.rolls if roll.is_timed]
            return {roll.key: roll for roll in sorted(rolls, key=lambda roll: roll.used)}

        self.timed = timed

    def rule_on(
        self, order: NewRuling, terms: Terms, scene: AnyScene, before: str = ""
    ) -> tuple[Ruling, AnyState]:
        """Judge the next ruling, for the end of the story or just before a place in it. Stores nothing."""
        number = self.ledger.head.ruling + 1
        if order.action.verb == "init" and number > 1:
            raise Refusal("The campaign has already begun.", "tracker rules set KEY=VALUE")
        action, dice = (
            order.action.dated(datetime.now().date().isoformat()).declared(scene),
            self.dice(number, (), order.rolls, terms),
        )
        verdict, after = judge(action, scene, dice, number, order.secret)
        place, rolls = place_at_end(number), dice.settled(scene.ruleset.dice_of(type(action)))
        if before:
            place = place_between(self.ledger.history.place_behind(just_before(before)), before)
        return Ruling(number, place, now(), action, rolls, verdict, order.note, order.secret), after

    def record(self, order: NewRuling, terms: Terms) -> Ruling:
        self.timed = dict
        ruling, after = self.rule_on(order, terms, scene := self.ledger.scene())
        if dying(ruling):
            outcome = Outcome("record", Change(None, ruling), [], scene, self.ledger.scene(after), self.began)
            self.get_agreement(outcome, terms)
        return self.ledger.extend(ruling, after)
