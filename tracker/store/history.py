"""The append-only tables. Whatever is read from them is checked first."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from tracker.store import sql
from tracker.store.checksums import checksum_of, is_sealed, sealed
from tracker.store.file import CampaignFile, DamagedFile
from tracker.store.places import FIRST, just_before
from tracker.store.sql import CorrectionRow, EventRow, RevisionRow

PAGE = 500
ALL = -1  # to SQLite, no limit
UNREADABLE = "(this can't be read)"


class Revision(Struct):
    row: RevisionRow
    events: list[bytes] = []

    @property
    def has_its_events(self) -> bool:
        return self.row.events_checksum == checksum_of(*self.events)

    @property
    def has_its_words(self) -> bool:
        return self.row.words_checksum == checksum_of(self.row.action, self.row.record)

    @property
    def can_be_folded(self) -> bool:
        """No state depends on a note."""
        return self.has_its_events or self.row.kind == "note"


class Correction(Struct, frozen=True):
    seq: int
    kind: str
    ruling: int
    keep: bool
    raised_by: int | None
    made_at: str
    reason: str


class Head(Struct):
    """The newest of each count."""

    seq: int
    ruling: int
    revision: int


class Page(Struct):
    """A stretch of the story as it is in the file, unchecked."""

    end: str
    revisions: list[Revision]
    strays: list[tuple[str, int]]  # the place of each event whose revision, or a later one, isn't there


class History:
    """Call each method inside a transaction."""

    def __init__(self, file: CampaignFile) -> None:
        self.file, self.db = file, file.db

    def head(self) -> Head:
        seq, corrected, ruling, revision = (
            each if isinstance(each, int) else 0 for each in next(sql.head(self.db))
        )
        return Head(max(seq, corrected), ruling, revision)

    def append(self, revision: Revision) -> None:
        row, events = revision.row, revision.events
        row.events_checksum, row.words_checksum = checksum_of(*events), checksum_of(row.action, row.record)
        sql.add_revisions(self.db, [sealed(row)])
        sql.add_events(self.db, [EventRow(row.place, row.id, nth, data) for nth, data in enumerate(events)])

    def append_correction(self, made: Correction) -> None:
        reason = made.reason.encode()
        heading = made.seq, made.kind, made.ruling, int(made.keep), made.raised_by, made.made_at
        sql.add_corrections(self.db, [sealed(CorrectionRow(*heading, checksum_of(reason), 0, reason))])

    def out_of_step(self) -> DamagedFile:
        return self.file.damaged("a ruling is missing, or an index has lost it")

    def checked(self, row: RevisionRow) -> RevisionRow:
        if not is_sealed(row):
            raise self.file.spoilt(row.ruling)
        return row

    def page(self, after: str, through: str, most: int = PAGE) -> Page:
        """About so many revisions, and all those of the last ruling among them."""
        end = next(sql.place_ahead(self.db, after, through, most - 1), through)
        if not (isinstance(end, str) and after < end <= through):
            raise self.out_of_step()
        revisions = list(map(Revision, sql.revisions_between(self.db, after, end)))
        by_id, strays = {each.row.id: each for each in revisions}, []
        for place, id, ordinal, data, successor in sql.events_between(self.db, after, end):
            if (owner := by_id.get(id)) is None:
                strays.append((place, id))
            elif owner.row.place == place and len(owner.events) == ordinal:
                owner.events.append(data)
            if successor is not None and successor not in by_id:
                strays.append((place, successor))
        return Page(end, revisions, strays)

    def checked_page(self, after: str, through: str, most: int = PAGE) -> Page:
        """Three b-trees must agree on it, so that no one of them can drop a ruling or bring back an old."""
        page, place, previous = self.page(after, through, most), after, None
        for each in page.revisions:
            row = self.checked(each.row)
            if row.replaces != (previous if row.place == place else None) or row.place < place:
                raise self.out_of_step()
            place, previous = row.place, row.id
        if page.strays or place > page.end:
            raise self.out_of_step()
        return page

    def standing(
        self, after: str, through: str, horizon: int, most: int = PAGE
    ) -> tuple[list[Revision], str]:
        """The next rulings, as they stood when `horizon` was the newest revision; and where they end."""
        page = self.checked_page(after, through, most)
        newest = {each.row.place: each for each in page.revisions if each.row.id <= horizon}
        return list(newest.values()), page.end

    def standing_events(self, after: str, through: str, checksum: int) -> bytes | None:
        """Those of a whole stretch with commas between, if they are as they were when last checked."""
        text = next(sql.standing_events(self.db, after, through))
        return text if checksum_of(text) == checksum else None

    def revisions_of(self, number: int) -> list[Revision]:
        """Oldest first."""
        if (place := next(sql.place_of(self.db, number), None)) is None:
            if any(sql.place_by_scan(self.db, number)):
                raise self.out_of_step()
            return []
        revisions = self.checked_page(just_before(str(place)), str(place)).revisions
        if not revisions or revisions[0].row.ruling != number:
            raise self.out_of_step()
        return revisions

    def newest_of_kind(self, kind: str) -> list[Revision]:
        """The newest revision, without its events, of each ruling of one kind of action."""
        return [Revision(self.checked(row)) for row in sql.newest_of_kind(self.db, kind)]

    def places_of_kind(self, kind: str, secret: bool) -> list[str]:
        """Of those that stand, in order, and the `secret` too if asked. An index alone says so, unchecked."""
        return list(map(str, sql.places_of_kind(self.db, kind, secret)))

    def newest_standing(self) -> int:
        for number in range(self.head().ruling, 1, -1):
            if any(each.row.standing in ("played", "kept") for each in self.revisions_of(number)[-1:]):
                return number
        return 1

    def ruling_behind(self, through: str, skip: int = 0) -> RevisionRow | None:
        """The first revision of the last ruling at or before that place, or of one so many before that."""
        return next(map(self.checked, sql.ruling_behind(self.db, through, skip)), None)

    def place_behind(self, through: str, skip: int = 0) -> str:
        return row.place if (row := self.ruling_behind(through, skip)) else FIRST

    def displaced_by(self, undo: int, seq: int) -> dict[int, int]:
        """For each ruling that a correction revised after its own revision: the revision before."""
        rows = takewhile(
            lambda row: row.seq == seq, map(self.checked, sql.revisions_after(self.db, undo, ALL))
        )
        return {row.ruling: row.replaces or 0 for row in rows}

    def correction(self, row: CorrectionRow) -> Correction:
        if not is_sealed(row):
            raise self.file.damaged(f"a correction to ruling #{row.ruling} doesn't match its checksum")
        reason = row.reason.decode() if checksum_of(row.reason) == row.reason_checksum else UNREADABLE
        return Correction(row.seq, row.kind, row.ruling, bool(row.keep), row.raised_by, row.made_at, reason)

    def corrections_since(self, seq: int, most: int = ALL) -> Iterator[Correction]:
        return map(self.correction, sql.corrections_after(self.db, seq, most))

    def corrections_of(self, number: int) -> list[Correction]:
        return list(map(self.correction, sql.corrections_of(self.db, number)))

    def rewritten_since(self, seq: int) -> bool:
        return any(each.kind not in ("contest", "uphold", "reveal") for each in self.corrections_since(seq))

    def last_undone(self) -> int | None:
        for undo in map(self.correction, sql.undos(self.db)):
            if any(each.row.standing == "undone" for each in self.revisions_of(undo.ruling)[-1:]):
                return undo.ruling
        return None

    def disputes_between(self, after: str, through: str) -> list[Correction]:
        """All that was done about the contested rulings in that stretch of the story."""
        return list(map(self.correction, sql.disputes_between(self.db, after, through)))

    def open_contests(self) -> list[Correction]:
        """Upholding, undoing or amending a ruling closes every objection to it."""
        return list(map(self.correction, sql.open_contests(self.db)))
