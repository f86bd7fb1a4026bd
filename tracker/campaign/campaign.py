"""The `Campaign` class: the whole Python API."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, BinaryIO, Self, TypeVar

from msgspec.structs import replace

from tracker.campaign import corrections, disputes, requests
from tracker.campaign.ledger import Ledger
from tracker.campaign.outcome import Outcome, Terms
from tracker.campaign.past import Progress, unwatched
from tracker.campaign.referee import Referee
from tracker.campaign.reports import Report, state_report
from tracker.campaign.requests import Order, Request, Rolls
from tracker.campaign.ruling import Ruling
from tracker.campaign.sessions import Session, every_name, house_rules, session_numbered, sessions_of
from tracker.campaign.view import View
from tracker.campaign.words import orders_in
from tracker.errors import BadInput, FileProblem
from tracker.model import readers
from tracker.model.cast import Cast
from tracker.model.table import AnyScene
from tracker.rules import ruleset_named
from tracker.store import derived, sql
from tracker.store.file import DamagedFile
from tracker.store.history import Correction
from tracker.store.places import FIRST, LAST, just_before

if TYPE_CHECKING:
    from tracker.campaign.verifying import Findings
    from tracker.odds import Odds

T = TypeVar("T")
Path = str | os.PathLike[str]


class Campaign:
    """One campaign file. Values are given as the GM would type them; names may be shortened."""

    def __init__(self, path: Path) -> None:
        self._ledger = Ledger.open(os.fspath(path))
        self.path, self.ruleset = self._ledger.file.path, self._ledger.ruleset
        self.referee = Referee(self._ledger)

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(path)

    @classmethod
    def create(cls, path: Path, ruleset: str, name: str | None = None, **settings: object) -> Self:
        """Start a campaign in a new file."""
        with cls.drafting(path, ruleset, name, **settings):
            pass
        return cls(path)

    @classmethod
    @contextmanager
    def drafting(
        cls, path: Path, ruleset: str, name: str | None = None, **settings: object
    ) -> Iterator[Self]:
        """A new campaign, whose file appears only if the block ends without an error."""
        from tracker.files import new_file
        from tracker.store.schema import create_schema  # Alembic and SQLModel are slow to load

        with new_file(os.fspath(path)) as draft:
            create_schema(draft, ruleset_named(ruleset).name)
            with cls(draft) as campaign:
                campaign.record("init", {"name": name, "settings": settings})
                yield campaign

    @contextmanager
    def reporting(self, progress: Progress) -> Iterator[None]:
        """Whatever reads much of the story meanwhile tells `progress` how far it is, from 0 to 1."""
        self._ledger.past.progress = progress
        try:
            yield
        finally:
            self._ledger.past.progress = unwatched

    @property
    def has_written(self) -> bool:
        """Whether the last write got as far as its commit."""
        return self._ledger.file.committed

    def close(self) -> None:
        self._ledger.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # Recording

    def atomically(self, work: Callable[[], T]) -> T:
        """Store all that `work` records, or none. After each question, `work` is run again from the top."""
        return self.referee.atomically(work)

    def once(self, key: str, fingerprint: str, work: Callable[[], str]) -> str:
        """As `atomically`, but a key that has been used gets its first answer again, and records nothing."""

        def unless_done() -> str:
            if (earlier := next(sql.request(self._ledger.db, key), None)) is None:
                derived.remember_answer(self._ledger.db, key, fingerprint, answer := work())
                return answer
            if earlier.fingerprint != fingerprint:
                raise BadInput(
                    "That idempotency key was used for a different request.", "Use a new key for each."
                )
            return earlier.answer

        return self.atomically(unless_done)

    def record(
        self,
        verb: str,
        options: Mapping[str, object],
        rolls: Rolls = (),
        note: str = "",
        secret: bool = False,
    ) -> Ruling:
        """Judge an action, such as "log climb" or "route add", and append it as the next ruling."""
        return self._record(verb, Request(options, rolls, note, secret))

    def _record(self, verb: str, request: Request) -> Ruling:
        return self.atomically(
            lambda: [self.referee.record(order) for order in self.orders(verb, request)][-1]
        )

    def orders(self, verb: str, request: Request, before: int | None = None) -> list[Order]:
        """What a request means: now, or just before that ruling."""
        kind = requests.action_named(self.ruleset, verb)
        if before is None:
            return orders_in(kind, request, self._ledger.scene())
        scene = corrections.scene_before(self.referee, before)
        with corrections.just_before(self.referee, before):
            return orders_in(kind, request, scene)

    def log(
        self,
        verb: str,
        *words: object,
        rolls: Rolls = (),
        note: str = "",
        secret: bool = False,
        **options: object,
    ) -> Ruling:
        """As `tracker log`: `log("climb", "Bram", "Crag", down=True, rolls={"climb": 33})`."""
        return self._record(f"log {verb}", Request(options, rolls, note, secret, list(map(str, words))))

    def add_character(self, name: str, **sheet: object) -> Ruling:
        return self.record("character add", {"name": name, "sheet": sheet})

    def add_route(self, name: str, *pitches: str, landing: str = "hard") -> Ruling:
        return self.record("route add", {"name": name, "pitches": pitches, "landing": landing})

    # Correcting. `terms` are the fields of `Terms`: reason, keep, yes, dry_run and seen.

    def undo(self, number: int | None = None, **terms: Any) -> Outcome:
        return self.atomically(lambda: corrections.undo(self.referee, number, Terms(**terms)))

    def redo(self, number: int | None = None, **terms: Any) -> Outcome:
        return self.atomically(lambda: corrections.redo(self.referee, number, Terms(**terms)))

    def amend(self, number: int, request: Request, **terms: Any) -> Outcome:
        return self.atomically(lambda: corrections.amend(self.referee, number, request, Terms(**terms)))

    def insert(self, before: int, verb: str, request: Request, **terms: Any) -> Outcome:
        return self.atomically(
            lambda: [
                self.insert_order(before, order, **terms) for order in self.orders(verb, request, before)
            ][-1]
        )

    def insert_order(self, before: int, order: Order, **terms: Any) -> Outcome:
        return corrections.insert(self.referee, before, order, Terms(**terms))

    def contest(self, number: int, by: str | None = None, reason: str = "") -> Ruling:
        return self.atomically(lambda: disputes.contest(self._ledger, number, by, reason))

    def uphold(self, number: int, reason: str = "") -> Ruling:
        return self.atomically(lambda: disputes.uphold(self._ledger, number, reason))

    def reveal(self, number: int) -> Ruling:
        return self.atomically(lambda: disputes.reveal(self._ledger, number))

    # Looking

    def scene(self, at: int | None = None, players: bool = False) -> AnyScene:
        """The game and a copy of its state: now, or just after ruling `at`."""
        ledger = self._ledger
        with ledger.transaction():
            if at is None and not players:
                return ledger.scene(ledger.state.copy())
            return ledger.past.view_after(LAST if at is None else ledger.ruling(at).place, players).scene

    def status(self, at: int | None = None, players: bool = False) -> Report:
        """What `tracker status --json` prints."""
        return state_report(self.scene(at, players))

    def replay(self, to: int | None = None, session: int | None = None) -> tuple[AnyScene, int]:
        """Fold the events from the first, and count them. A replay to the end mends the projections."""
        ledger = self._ledger
        with ledger.transaction():
            state, count = ledger.past.fold(through := self._bounds(to, session)[1])
            stale = through == LAST and not ledger.projections_hold(state)
        if stale:
            with suppress(FileProblem):  # a read-only file can still be replayed
                ledger.rebuild()
        return ledger.scene(state), count

    def _bounds(self, to: int | None, session: int | None, players: bool = False) -> tuple[str, str]:
        after, through = FIRST, LAST if to is None else self._ledger.ruling(to).place
        if session is not None:
            span = session_numbered(self.sessions(players), session)
            after, through = span.after, min(through, span.through)
        return after, through

    def history(
        self,
        who: str | None = None,
        route: str | None = None,
        session: int | None = None,
        undone: bool = False,
        players: bool = False,
    ) -> Iterator[Ruling]:
        """The rulings in the story's order."""
        with self._ledger.transaction():
            scene, (after, through) = self.scene(players=players), self._bounds(None, session, players)
        subjects = [
            read(name, scene) for read, name in ((readers.character, who), (readers.route, route)) if name
        ]
        rulings = self.follow(self.view(after, players), through) if players else self.after(after, through)
        return (
            ruling
            for ruling in rulings
            if (ruling.stands or (not players and (undone or ruling.standing != "undone")))
            and (not subjects or ruling.subjects.issuperset(subjects))
        )

    @contextmanager
    def reading(self) -> Iterator[int]:
        """Several looks at one moment. It gives the `seq`, which every write raises."""
        with self._ledger.transaction():
            yield self._ledger.head.seq

    def corrected_since(self, seq: int) -> bool:
        """Whether anything has happened since then but new rulings at the end of the story."""
        with self._ledger.file.transaction():
            return any(self._ledger.history.corrections_since(seq, most=1))

    def latest(self, session: Session, count: int) -> str:
        """The place from which to view only so many of a session's last rulings."""
        with self._ledger.file.transaction():
            return max(session.after, self._ledger.history.place_behind(session.through, count))

    def view(self, after: str = FIRST, players: bool = False) -> View:
        """A view of the story from just after a place in it, such as a session's `after`."""
        with self._ledger.transaction():
            return self._ledger.past.view_after(after, players)

    def withheld(self, number: int) -> str:
        """What the players aren't told of a ruling that isn't secret itself, and why."""
        with self._ledger.transaction():
            ruling = self.ruling(number)
            return self.view(just_before(ruling.place), players=True).secrets.withheld(ruling)

    def after(self, place: str, through: str = LAST) -> Iterator[Ruling]:
        """The rulings that follow a place in the story, whatever their standing."""
        return self._ledger.past.rulings(place, through)

    def follow(self, view: View, through: str = LAST) -> Iterator[Ruling]:
        """The rulings that come next, as the view's audience may see them. Its scene moves on with each."""
        return filter(None, map(view.admit, self._ledger.past.rulings(view.place, through)))

    def story(self, to: int | None = None, session: int | None = None) -> Iterator[tuple[Ruling, AnyScene]]:
        """Each standing ruling, with the scene just after it."""
        with self._ledger.transaction():
            after, through = self._bounds(to, session)
        view = self.view(after)
        return ((ruling, view.scene) for ruling in self.follow(view, through) if ruling.stands)

    def odds(
        self, who: str, route: str | None = None, alternatives: bool = True, **options: object
    ) -> "Odds":
        """The exact chances of a climb, given the options of `log climb`. Nothing is stored."""
        return self.odds_for({"who": who, "route": route, **options}, alternatives)

    def odds_for(self, options: Mapping[str, object], alternatives: bool = True) -> "Odds":
        from tracker.odds import odds_of

        scene = self.scene()
        return odds_of(
            requests.build(self.ruleset.actions["log climb"], options, scene).declare(scene),
            scene,
            alternatives,
        )

    def ruling(self, number: int) -> Ruling:
        return self._ledger.ruling(number)

    def explain(self, number: int) -> tuple[list[Ruling], list[Correction]]:
        """Every revision of a ruling, and everything done about it or that revised it, oldest first."""
        ledger = self._ledger
        with ledger.transaction():
            revisions = ledger.revisions(number)
            causes = [
                cause
                for each in revisions[1:]
                for cause in ledger.history.corrections_since(each.seq - 1, most=1)
                if cause.seq == each.seq
            ]
            return revisions, sorted(
                {*causes, *ledger.history.corrections_of(number)}, key=lambda each: each.seq
            )

    def contests(self) -> list[Correction]:
        """The objections that are still open."""
        with self._ledger.file.transaction():
            return self._ledger.history.open_contests()

    def contested(self, players: bool = False) -> list[tuple[Ruling, Correction]]:
        """Each open objection, with its ruling."""
        with self._ledger.transaction():
            contests = self.view(LAST, players).disputes(self.contests()) if players else self.contests()
            newest = [self._ledger.history.revisions_of(each.ruling)[-1:] for each in contests]
            pairs = [
                (self._ledger.codec.ruling(last[0]), each)
                for last, each in zip(newest, contests, strict=True)
                if last
            ]
            if not players:
                return pairs
            told = [
                (self.view(just_before(ruling.place), players).admit(ruling), each) for ruling, each in pairs
            ]
            return [(ruling, each) for ruling, each in told if ruling]

    def disputes(self, after: str, through: str) -> list[Correction]:
        """All that was done about the contested rulings in that stretch of the story."""
        with self._ledger.file.transaction():
            return self._ledger.history.disputes_between(after, through)

    def sessions(self, players: bool = False) -> list[Session]:
        with self._ledger.transaction():
            return sessions_of(self._ledger, players)

    def house_rules(self) -> dict[str, int]:
        """Each setting that the GM has chosen, with the ruling that did it."""
        with self._ledger.transaction():
            return house_rules(self._ledger)

    def cast(self, players: bool = False) -> Cast:
        """Names and units for telling any ruling, past or present."""
        if players:
            return self.view(LAST, players).cast
        with self._ledger.transaction():
            return replace(readers.cast_of(self._ledger.scene()), names=every_name(self._ledger))

    # Keeping it safe. Each reads the whole campaign, and tells `progress` how far it is, from 0 to 1.

    def verify(self, progress: Progress = unwatched) -> "Findings":
        return self.verify_file(self.path, progress)

    @staticmethod
    def verify_file(path: Path, progress: Progress = unwatched) -> "Findings":
        """As `verify`, for a file that may be too damaged to open."""
        from tracker.campaign.verifying import verify

        return verify(os.fspath(path), progress)

    def export(
        self, skip_damaged: bool = False, progress: Progress = unwatched
    ) -> tuple[list[int], Iterator[bytes]]:
        """The damaged rulings, of which something is left out, and the archive's text."""
        from tracker.campaign.archives import export

        with suppress(*[DamagedFile] * skip_damaged):
            return [], export(self._ledger, progress)
        found, chunks = self.rescue(self.path, progress)
        return found.damaged, chunks

    @staticmethod
    def rescue(path: Path, progress: Progress = unwatched) -> tuple["Findings", Iterator[bytes]]:
        """What is lost from a damaged file, and an archive of all the rest."""
        from tracker.campaign.archives import rescue

        return rescue(os.fspath(path), progress)

    def wrote(self, kind: str, digest: str) -> bool:
        """Whether a file with that digest is an output of this campaign's, of that kind."""
        with suppress(FileProblem), self._ledger.file.transaction():
            return any(sql.output(self._ledger.db, digest, kind))
        return False

    def remember_output(self, kind: str, digest: str) -> None:
        with suppress(FileProblem), self._ledger.file.transaction(write=True):  # it may be read-only
            sql.put_outputs(self._ledger.db, [sql.OutputRow(digest, kind)])

    def backup(self, path: Path, progress: Progress = unwatched) -> "Findings":
        """Copy the campaign to a new file, as it is at one moment, and check the copy."""
        from tracker.campaign.archives import back_up

        return back_up(self._ledger, os.fspath(path), progress)

    @staticmethod
    def restore(source: BinaryIO, path: Path, progress: Progress = unwatched) -> "Findings":
        """Make a new campaign file from an archive."""
        from tracker.campaign.archives import restore

        return restore(source, os.fspath(path), progress)
