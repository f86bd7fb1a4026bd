"""A campaign file as rulings and state: transactions, appends, and the projections."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Self

from msgspec.structs import replace

from tracker.campaign.persistence.codec import Codec, encode
from tracker.campaign.persistence.past import Past
from tracker.campaign.persistence.projections import FOLD_VERSION, rows_of, state_in
from tracker.campaign.ruling import Ruling
from tracker.errors import FileProblem, Refusal
from tracker.model.judging import AnyScene, Scene
from tracker.model.state import AnyState, State
from tracker.rules import is_installed, ruleset_named
from tracker.store import derived
from tracker.store.file import CampaignFile, DamagedFile
from tracker.store.history import Correction, Head, History
from tracker.store.opening import open_file
from tracker.store.places import FIRST, LAST


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Ledger:
    """`head` and `state` are current inside a transaction, and kept between them while nobody else writes."""

    def __init__(self, file: CampaignFile) -> None:
        self.file, self.db, self.origin = file, file.db, file.origin()
        if not is_installed(game := self.origin.ruleset):
            raise FileProblem(
                f"{file.path} plays '{game}', which is not installed.",
                f"Install that game's package, tracker-{game}, beside the tracker.",
            )
        self.ruleset = ruleset_named(self.origin.ruleset)
        self.history, self.codec = History(file), Codec(file, self.ruleset)
        self.past = Past(self.history, self.codec)
        self.state: AnyState = State()
        self.projected: AnyState | None = None  # what the projections hold; None if they need rewriting

    @classmethod
    def open(cls, path: str) -> Self:
        file, upgraded = open_file(path)
        try:
            ledger = cls(file)
            if upgraded:
                with suppress(DamagedFile):  # whatever needs the damaged part will say so
                    ledger.rebuild()
                file.committed, file.read_only = False, file.stands_in
        except BaseException:
            file.close()
            raise
        return ledger

    def close(self) -> None:
        self.file.close()

    @property
    def head(self) -> Head:
        return self.past.head

    @contextmanager
    def transaction(self, write: bool = False, anew: bool = False) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        try:
            with self.file.transaction(write):
                self.catch_up(anew)
                seq = self.head.seq
                yield
                if self.head.seq != seq:
                    self.project()
        except BaseException:
            self.past.head = Head(-1, 0, 0)  # what was appended has been rolled back
            raise

    def catch_up(self, anew: bool) -> None:
        if (head := self.history.head()) == self.head and not anew:
            return
        self.past.head, self.projected = head, None
        if stamp := derived.stamp(self.db):
            if derived.head_in(stamp) != head:  # the two are only ever written together
                raise self.history.out_of_step()
            if text := derived.state_in(stamp, FOLD_VERSION):
                self.projected = state_in(self.ruleset, text)
        if anew:
            self.refold(FIRST)
        else:
            self.state = self.projected or self.past.fold()[0]

    def project(self) -> None:
        if not self.projected:
            derived.clear(self.db)
            with suppress(DamagedFile):
                self.past.take_checkpoints()  # another release may have taken the last
        derived.update(self.db, rows_of(self.ruleset, self.state, self.projected))
        derived.put_state(self.db, self.ruleset.name, self.head, FOLD_VERSION, encode(self.state))
        self.projected = self.state

    def projections_hold(self, folded: AnyState) -> bool:
        return self.projected == folded and derived.holds(self.db, rows_of(self.ruleset, folded))

    def rebuild(self) -> None:
        """Make the checkpoints and the projections again, from the first event."""
        with self.transaction(write=True, anew=True):
            self.project()

    def mend(self) -> bool:
        """Rebuild them if they differ from a full fold, and say if they did."""
        self.past.head = Head(-1, 0, 0)  # what is checked must come from the file
        with self.transaction():
            hold = self.past.checkpoints_hold() and self.projections_hold(self.past.state_after(LAST))
        if not hold:
            self.rebuild()
        return not hold

    def scene(self, state: AnyState | None = None) -> AnyScene:
        return Scene(self.ruleset, state or self.state)

    def append(self, ruling: Ruling) -> Ruling:
        """Store a revision under the current `seq`, in place of the one that it was made from."""
        head = self.head
        head.revision, head.ruling = head.revision + 1, max(head.ruling, ruling.number)
        self.history.append(self.codec.stored(ruling, head.revision, head.seq))
        return replace(ruling, revision=head.revision, seq=head.seq)

    def extend(self, ruling: Ruling, after: AnyState) -> Ruling:
        """Add a ruling to the end of the story."""
        self.head.seq += 1
        self.state, stored = after, self.append(ruling)
        if self.past.is_checkpoint(ruling.number):
            with suppress(DamagedFile):  # old damage needn't stop tonight's play
                self.past.take_checkpoints()
        return stored

    def correct(self, kind: str, number: int, reason: str, keep: bool = False, by: int | None = None) -> None:
        """Record something done about a ruling. The revisions appended next are its doing."""
        self.head.seq += 1
        self.history.append_correction(Correction(self.head.seq, kind, number, keep, by, now(), reason))

    def refold(self, place: str) -> None:
        """Bring the checkpoints and the state into line with a story that has changed from that place on."""
        self.past.take_checkpoints(place)
        self.state, self.projected = self.past.state_after(LAST), None

    def revisions(self, number: int) -> list[Ruling]:
        """Every revision of a ruling, oldest first."""
        with self.transaction():
            revisions = self.history.revisions_of(number) if 0 < number <= self.head.ruling else []
        if not revisions:
            raise Refusal(
                f"There is no ruling #{number}; the newest is #{self.head.ruling}.", "tracker history"
            )
        if not all(each.has_its_words and each.has_its_events for each in revisions):
            raise self.file.spoilt(number)
        return list(map(self.codec.ruling, revisions))

    def ruling(self, number: int) -> Ruling:
        return self.revisions(number)[-1]
