"""A campaign file as rulings and state: transactions, appends, and the fold."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import replace

from tracker.campaign.codec import Codec, kind_of, text_of, to_row
from tracker.campaign.projections import FOLD_VERSION, rows_of, state_in, state_of
from tracker.campaign.ruling import Ruling
from tracker.campaign.view import View
from tracker.errors import Refusal
from tracker.model.state import AnyState, State
from tracker.model.table import AnyScene, Scene
from tracker.rules import GAMES, ruleset_named
from tracker.store import derived, truth
from tracker.store.file import CampaignFile
from tracker.store.truth import FIRST, LAST, Correction, Head

CHECKPOINT_EVERY = 500  # rulings
FOLD_STRETCH = 20_000  # rulings between reports of progress


Progress = Callable[[float], None]


def unwatched(share: float) -> None:
    pass


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Ledger:
    """`head` and `state` are current inside a transaction, and kept between them while nobody else writes."""

    def __init__(self, path: str) -> None:
        self.file = CampaignFile(path)
        self.db = self.file.db
        if self.file.ruleset not in GAMES:
            self.file.close()
            raise self.file.too_new(f"the game '{self.file.ruleset}'")
        self.ruleset = ruleset_named(self.file.ruleset)
        self.codec = Codec(self.file, self.ruleset)
        self.head = Head(-1, 0, 0)
        self.progress: Progress = unwatched  # told how far through the story a long read has got
        self.state: AnyState = State()
        self.projected: AnyState | None = None  # what the projections hold; None if they need rewriting

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        try:
            with self.file.transaction(write):
                self.catch_up()
                seq = self.head.seq
                yield
                if self.head.seq != seq:
                    self.project()
        except BaseException:
            self.head = Head(-1, 0, 0)  # what was appended has been rolled back
            raise

    def catch_up(self) -> None:
        head = truth.head(self.db)
        if head != self.head:
            self.head, self.projected = head, None
            if stored := derived.stored_states(self.db, head.seq, FOLD_VERSION):
                self.projected = state_of(self.ruleset, *stored)
            self.state = self.projected or self.fold()[0]

    def project(self) -> None:
        rows = rows_of(self.ruleset, self.state, self.head.seq, self.projected)
        (derived.update if self.projected else derived.rewrite)(self.db, rows)
        self.projected = self.state

    def rebuild(self, folded: AnyState, seq: int) -> None:
        """Rewrite the projections from a full fold, made without the write lock when the head was `seq`."""
        with self.transaction(write=True):
            if self.head.seq != seq:
                folded = self.fold()[0]
            if folded != self.state_after(LAST):
                self.refold(FIRST)
            self.state, self.projected = folded, None
            self.project()

    def mend(self) -> bool:
        """Rebuild the projections and checkpoints if they differ from a full fold, and say if they did."""
        with self.transaction():
            wrong = not self.checkpoints_hold() or self.projected != self.state_after(LAST)
        if wrong:
            with self.transaction(write=True):
                self.refold(FIRST)
                self.project()
        return wrong

    def checkpoints_hold(self) -> bool:
        view = self.checkpoint_by(FIRST, players=True)
        for place in self.checkpoint_places():
            stored = self.checkpoint_by(self.move_on(view, place).place, players=True)
            if (stored.place, stored.whole, stored.seen) != (place, view.whole, view.seen):
                return False
        return True

    def checkpoint_places(self) -> Iterator[str]:
        return map(truth.place_for, range(CHECKPOINT_EVERY, self.head.ruling + 1, CHECKPOINT_EVERY))

    def scene(self, state: AnyState | None = None) -> AnyScene:
        return Scene(self.ruleset, state or self.state)

    def append(self, ruling: Ruling) -> Ruling:
        """Store a revision under the current `seq`, in place of the one that it was made from."""
        head = self.head
        head.revision, head.ruling = head.revision + 1, max(head.ruling, ruling.number)
        kinds = [kind_of(type(event)) for event in ruling.verdict.events]
        truth.append_revision(self.db, to_row(ruling, head.revision, head.seq), kinds)
        return replace(ruling, revision=head.revision, seq=head.seq)

    def extend(self, ruling: Ruling, after: AnyState) -> Ruling:
        """Add a ruling to the end of the story."""
        self.head.seq += 1
        self.state, stored = after, self.append(ruling)
        if ruling.number % CHECKPOINT_EVERY == 0:
            self.take_checkpoints()
        return stored

    def correct(self, kind: str, number: int, reason: str, keep: bool = False, by: int | None = None) -> None:
        """Record something done about a ruling. The revisions appended next are its doing."""
        self.head.seq += 1
        truth.append_correction(self.db, Correction(self.head.seq, kind, number, keep, by, reason, now()))

    def refold(self, place: str) -> None:
        """Bring the checkpoints and the state into line with a story that has changed from that place on."""
        derived.drop_checkpoints(self.db, place)
        self.take_checkpoints()
        self.state, self.projected = self.state_after(LAST), None

    def take_checkpoints(self) -> None:
        """Fill in those that are missing from the end. Each is folded from the one before."""
        view = self.checkpoint_by(LAST, players=True)
        for place in self.checkpoint_places():
            if place > view.place:
                self.move_on(view, place)
                seen = text_of(view.seen) if view.seen != view.whole else None
                derived.put_checkpoint(self.db, place, FOLD_VERSION, text_of(view.whole), seen)

    def checkpoint_by(self, place: str, players: bool) -> View:
        start, whole = FIRST, State[Any]()
        seen = whole
        if checkpoint := derived.checkpoint_by(self.db, place, FOLD_VERSION):
            start, whole = checkpoint[0], state_in(self.ruleset, checkpoint[1])
            seen = (
                state_in(self.ruleset, checkpoint[2]) if players and checkpoint[1] != checkpoint[2] else whole
            )
        return View(self.ruleset, start, whole, seen, players)

    def move_on(self, view: View, place: str) -> View:
        if view.players:
            for ruling in self.story(view.place, place):
                view.admit(ruling)
        else:
            self.fold(place, (view.place, view.whole))
        view.place = place
        return view

    def view_after(self, place: str, players: bool) -> View:
        """As `fold`, but from the nearest checkpoint."""
        return self.move_on(self.checkpoint_by(place, players), place)

    def fold(self, through: str = LAST, start: tuple[str, AnyState] | None = None) -> tuple[AnyState, int]:
        """The state after the ruling at that place, and how many events it took."""
        after, state = start or (FIRST, State())
        count = 0
        stops = [truth.place_for(number) for number in range(FOLD_STRETCH, self.head.ruling, FOLD_STRETCH)]
        for stop in [*[each for each in stops if after < each < through], through]:
            for texts in truth.standing_events(self.db, after, stop):
                count += len(texts)
                for event in self.codec.events(texts):
                    event.apply(state)
            self.reached(after := stop)
        return state, count

    def state_after(self, place: str) -> AnyState:
        return self.view_after(place, players=False).whole

    def state_before(self, place: str) -> AnyState:
        return self.state_after(truth.place_before(self.db, place))

    def state_when_judged(self, revision: Ruling) -> AnyState:
        """The state that came before a ruling when that revision of it was stored."""
        state = State[Any]()
        for ruling in self.story(FIRST, truth.just_before(revision.place), revision.revision):
            ruling.apply(state)
        return state

    def revisions(self, number: int) -> list[Ruling]:
        """Every revision of a ruling, oldest first."""
        with self.transaction():
            rows = truth.revisions_of(self.db, number) if 0 < number <= self.head.ruling else []
        if not rows:
            raise Refusal(
                f"There is no ruling #{number}; the newest is #{self.head.ruling}.", "tracker history"
            )
        return [self.codec.ruling(row) for row in rows]

    def ruling(self, number: int) -> Ruling:
        return self.revisions(number)[-1]

    def story(self, after: str = FIRST, through: str = LAST, horizon: int | None = None) -> Iterator[Ruling]:
        """The rulings in order, as they stand now. No lock is held between pages: a pager blocks nobody."""
        with self.transaction():
            horizon = horizon or self.head.revision
        while True:
            with self.file.transaction():
                page = truth.story_page(self.db, after, through, horizon)
            if not page:
                return
            yield from map(self.codec.ruling, page)
            self.reached(after := page[-1].place)

    def reached(self, place: str) -> None:
        if FIRST < place < LAST:
            self.progress(truth.root_number(place) / max(self.head.ruling, 1))
