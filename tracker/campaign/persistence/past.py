"""The story as it is stored, and the state at any place in it. No state comes from unchecked bytes."""

from collections.abc import Callable, Iterator
from itertools import repeat
from typing import TYPE_CHECKING, Any

from tracker.campaign.persistence.codec import Codec, encode
from tracker.campaign.persistence.projections import FOLD_VERSION, state_in
from tracker.campaign.ruling import Ruling
from tracker.model.state import AnyState, State
from tracker.store import derived, sql
from tracker.store.checksums import checksum_of
from tracker.store.history import Head, History, Revision
from tracker.store.places import FIRST, LAST, just_before, place_at_end, rulings_through

if TYPE_CHECKING:
    from tracker.campaign.players_view import View

CHECKPOINT_EVERY = 500  # rulings

Progress = Callable[[float], None]


def unwatched(share: float) -> None:
    pass


class Past:
    def __init__(self, history: History, codec: Codec) -> None:
        self.history, self.codec = history, codec
        self.file, self.db, self.ruleset = history.file, history.db, codec.ruleset
        self.head = Head(-1, 0, 0)
        self.progress: Progress = unwatched  # told how far through the story a long read has got

    def revisions(self, after: str, through: str, horizon: int | None = None) -> Iterator[Revision]:
        """No lock is held between pages: a pager blocks nobody."""
        with self.file.transaction():
            horizon = horizon or self.history.head().revision
        while after < through:
            with self.file.transaction():
                page, after = self.history.standing(after, through, horizon)
            yield from page
            self.reached(after)

    def reached(self, place: str) -> None:
        self.progress(min(rulings_through(place) / max(self.head.ruling, 1), 1))

    def rulings(
        self, after: str = FIRST, through: str = LAST, horizon: int | None = None, brief: bool = False
    ) -> Iterator[Ruling]:
        """In the story's order, as they stand now, or stood when `horizon` was the newest revision."""
        return map(self.codec.ruling, self.revisions(after, through, horizon), repeat(brief))

    def is_checkpoint(self, number: int) -> bool:
        return number % CHECKPOINT_EVERY == 0

    def checkpoints(self, after: str, through: str) -> range:
        """The numbers of those that are due in that stretch."""
        first = rulings_through(after) // CHECKPOINT_EVERY + 1
        return range(
            first * CHECKPOINT_EVERY, min(rulings_through(through), self.head.ruling) + 1, CHECKPOINT_EVERY
        )

    def events(self, after: str, through: str) -> Iterator[bytes]:
        """A checkpoint's one checksum vouches for a whole stretch. Without that, each ruling's does."""
        for number in [*self.checkpoints(after, through), None]:
            end, text = place_at_end(number) if number else through, None
            for checksum in sql.events_checksum(self.db, number) if number else ():
                text = self.history.standing_events(after, end, checksum)
            yield b",".join(self.checked_events(after, end)) if text is None else text
            self.reached(after := end)

    def checked_events(self, after: str, through: str) -> Iterator[bytes]:
        for revision in self.revisions(after, through):
            if revision.has_its_events:
                yield from revision.events
            elif not revision.can_be_folded:
                raise self.file.spoilt(revision.row.ruling)

    def fold(self, through: str = LAST, start: tuple[str, AnyState] | None = None) -> tuple[AnyState, int]:
        """The state after the ruling at that place, and how many events it took."""
        after, state = start or (FIRST, State())
        count = 0
        for events in map(self.codec.events, self.events(after, through)):
            count += len(events)
            for event in events:
                event.apply(state)
        return state, count

    def checkpoint_by(self, place: str, players: bool) -> "View":
        from tracker.campaign.players_view import View  # `log` and `status` seldom look back

        start, whole = FIRST, State[Any]()
        seen = whole
        if row := derived.checkpoint_by(self.db, rulings_through(place), FOLD_VERSION):
            start, whole = place_at_end(row.number), state_in(self.ruleset, row.state)
            seen = state_in(self.ruleset, row.players_state) if players and row.players_state else whole
        return View(self.ruleset, start, whole, seen, players)

    def pass_by(self, revision: Revision, view: "View") -> None:
        """While there are no secrets, a public ruling's events are all that need be read."""
        if view.whole is view.seen and not revision.row.secret and revision.has_its_events:
            for event in self.codec.events(b",".join(revision.events)):
                event.apply(view.whole)
        else:
            view.pass_by(self.codec.ruling(revision))

    def view_after(self, place: str, players: bool) -> "View":
        """As `fold`, but from the nearest checkpoint."""
        view = self.checkpoint_by(place, players)
        if players:
            for revision in self.revisions(view.place, place):
                self.pass_by(revision, view)
        else:
            self.fold(place, (view.place, view.whole))
        view.place = place
        return view

    def state_after(self, place: str) -> AnyState:
        return self.view_after(place, players=False).whole

    def state_before(self, place: str) -> AnyState:
        return self.state_after(just_before(place))

    def state_when_judged(self, revision: Ruling) -> AnyState:
        """The state that came before a ruling when that revision of it was stored."""
        state = State[Any]()
        for ruling in self.rulings(FIRST, just_before(revision.place), revision.revision):
            ruling.apply(state)
        return state

    def checkpoints_after(self, view: "View") -> Iterator[sql.CheckpointRow]:
        """Each is folded from the one before."""
        after = view.place
        for number in self.checkpoints(after, LAST):
            events: list[bytes] = []
            for revision in self.revisions(after, after := place_at_end(number)):
                self.pass_by(revision, view)
                events += revision.events if revision.has_its_events else ()
            seen = encode(view.seen) if view.seen != view.whole else b""
            yield derived.checkpoint(number, FOLD_VERSION, checksum_of(*events), encode(view.whole), seen)

    def take_checkpoints(self, changed: str = LAST) -> None:
        """Those that are missing from the end, and any since a place where the story has changed."""
        sql.drop_checkpoints(self.db, rulings_through(changed and just_before(changed)))
        for row in self.checkpoints_after(self.checkpoint_by(LAST, players=True)):
            sql.put_checkpoints(self.db, [row])

    def checkpoints_hold(self) -> bool:
        right = self.checkpoints_after(self.checkpoint_by(FIRST, players=True))
        return all(row == derived.checkpoint_by(self.db, row.number, FOLD_VERSION) for row in right)
