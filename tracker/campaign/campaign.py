"""The `Campaign` class: the whole Python API.

Loading modules is most of a command's time, so whatever `log` and `status` don't need is imported on use.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, BinaryIO, Self, TypeVar, cast

from msgspec.structs import replace

from tracker.campaign.input.options import texts
from tracker.campaign.input.reading import read_orders, read_terms
from tracker.campaign.input.request import Request, Rolls
from tracker.campaign.input.words import climbs_in
from tracker.campaign.orders import NewRuling, Order, Terms
from tracker.campaign.outcome import Outcome, Result
from tracker.campaign.passing_over import carried_out
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.persistence.past import Progress, unwatched
from tracker.campaign.referee import Referee
from tracker.campaign.reports import Report, state_report
from tracker.campaign.ruling import Ruling
from tracker.errors import BadInput, FileProblem, TrackerError
from tracker.model import parsers
from tracker.model.dice import MissingRoll
from tracker.model.judging import AnyScene
from tracker.rules import ruleset_named
from tracker.store import derived, sql
from tracker.store.file import DamagedFile
from tracker.store.history import Correction

if TYPE_CHECKING:
    from tracker.campaign.persistence.findings import Findings
    from tracker.campaign.sessions import Session
    from tracker.campaign.story import Story
    from tracker.odds import Odds

T = TypeVar("T")
Path = str | os.PathLike[str]
USUAL = Terms()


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
    def identity(self) -> str:
        """The same for every copy of this campaign, and no clue to its dice."""
        from hashlib import sha256

        return sha256(f"identity {self._ledger.origin.seed}".encode()).hexdigest()[:32]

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

    # Writing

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

    def perform(self, order: Order, terms: Terms = USUAL) -> Result:
        """The one way in which a campaign changes."""
        return self.atomically(lambda: self._perform(order, terms))

    def _perform(self, order: Order, terms: Terms) -> Result:
        if isinstance(order, NewRuling) and order.before is None:
            return Result("record", self.referee.record(order, terms), self._ledger.scene())
        from tracker.campaign.corrections.performing import perform

        return perform(self.referee, order, terms)

    def submit(self, verb: str, request: Request) -> list[Result]:
        """Read a request, such as "log climb" or "undo", and perform all that it means or none."""

        def work() -> list[Result]:
            terms = self.terms_of(verb, request)
            earlier: list[Result] = []

            def perform(order: Order) -> None:
                try:
                    earlier.append(self._perform(order, terms))
                except MissingRoll as missing:
                    missing.earlier = [each.ruling for each in earlier]
                    raise

            _, passed = carried_out(read_orders(self._ledger, verb, request), perform)
            return [*earlier[:-1], replace(earlier[-1], passed=passed)]

        return self.atomically(work)

    def terms_of(self, verb: str, request: Request) -> Terms:
        return read_terms(self._ledger, verb, request)

    # The same, call by call. Where a request makes several rulings, these give the last.

    def record(
        self,
        verb: str,
        options: Mapping[str, object],
        rolls: Rolls = (),
        note: str = "",
        secret: bool = False,
    ) -> Ruling:
        return self.submit(verb, Request(options, rolls, note, secret))[-1].ruling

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
        return self.submit(
            f"log {verb}", Request(options, rolls, note, secret, [",".join(texts(word)) for word in words])
        )[-1].ruling

    def add_character(self, name: str, *, secret: bool = False, **sheet: object) -> Ruling:
        return self.record("character add", {"name": name, "sheet": sheet}, secret=secret)

    def add_route(self, name: str, *pitches: str, landing: str = "hard", secret: bool = False) -> Ruling:
        return self.record("route add", {"name": name, "pitches": pitches, "landing": landing}, secret=secret)

    def _correct(self, verb: str, request: Request, **keys: Any) -> Outcome:
        return cast(Outcome, self.submit(verb, replace(request, **keys))[-1].outcome)

    def undo(self, number: int | str | None = None, **terms: Any) -> Outcome:
        return self._correct("undo", Request(ruling=number), **terms)

    def redo(self, number: int | str | None = None, **terms: Any) -> Outcome:
        return self._correct("redo", Request(ruling=number), **terms)

    def amend(self, number: int, request: Request, **terms: Any) -> Outcome:
        return self._correct("amend", request, ruling=number, **terms)

    def insert(self, before: int, verb: str, request: Request, **terms: Any) -> Outcome:
        return self._correct(verb, request, before=before, **terms)

    def contest(self, number: int, by: str | None = None, reason: str = "") -> Ruling:
        return self.submit("contest", Request(ruling=number, by=by, reason=reason))[0].ruling

    def uphold(self, number: int, reason: str = "") -> Ruling:
        return self.submit("uphold", Request(ruling=number, reason=reason))[0].ruling

    def reveal(self, number: int) -> Ruling:
        return self.submit("reveal", Request(ruling=number))[0].ruling

    # Looking

    @contextmanager
    def reading(self) -> Iterator[int]:
        """Several looks at one moment. It gives the `seq`, which every write raises."""
        with self._ledger.transaction():
            yield self._ledger.head.seq

    def story(self, players: bool = False) -> "Story":
        from tracker.campaign.story import Story

        return Story(self._ledger, players)

    def objections(self, players: bool = False) -> list[tuple[Ruling, Correction]]:
        """Each that is still open, with its ruling."""
        with self.reading():
            contests = self._ledger.history.open_contests()
            return self.story(players).objections(contests) if contests else []

    def scene(self, at: int | None = None, players: bool = False) -> AnyScene:
        """The game and a copy of its state: now, or just after ruling `at`."""
        with self.reading():
            if at is None and not players:
                return self._ledger.scene(self._ledger.state.copy())
            return self.story(players).skip(at)

    def scene_before(self, number: int) -> AnyScene:
        from tracker.campaign.corrections.correcting import just_before

        with self.reading(), just_before(self._ledger, number) as (_, scene):
            return scene

    def status(self, at: int | None = None, players: bool = False) -> Report:
        """What `tracker status --json` prints."""
        return state_report(self.scene(at, players))

    def replay(self, to: int | None = None, session: int | None = None) -> tuple[AnyScene, int]:
        """Fold the events from the first, and count them. A replay to the end mends the projections."""
        story = self.story()
        with self.reading():
            scene, count = story.fold(None if session is None else story.session(session), to)
            stale = to is None and session is None and not self._ledger.projections_hold(scene.state)
        if stale:
            with suppress(FileProblem):  # a read-only file can still be replayed
                self._ledger.rebuild()
        return scene, count

    def history(
        self,
        who: str | None = None,
        route: str | None = None,
        session: int | None = None,
        undone: bool = False,
        players: bool = False,
        brief: bool = False,
    ) -> Iterator[Ruling]:
        """The rulings in the story's order. If `brief`, they may lack their dice and working."""
        story, scene = self.story(players), self.scene(players=players)
        subjects = [
            find(name, scene) for find, name in ((parsers.character, who), (parsers.route, route)) if name
        ]
        return (
            ruling
            for ruling in story.rulings(None if session is None else story.session(session), brief)
            if (ruling.stands or (not players and (undone or ruling.standing != "undone")))
            and (not subjects or ruling.subjects.issuperset(subjects))
        )

    def odds(
        self, who: str, route: str | None = None, alternatives: bool = True, **options: object
    ) -> "Odds":
        """The exact chances of a climb, given the options of `log climb`. Nothing is stored."""
        odds, *others = self.weigh(Request({"who": who, "route": route, **options}), alternatives)
        if others:
            raise BadInput("odds() is for one climber.", "For several, call weigh(Request(words=[...])).")
        return odds

    def weigh(self, request: Request, alternatives: bool = True) -> "list[Odds]":
        """The odds of each climber in a request, the best first. Only one alone gets alternatives."""
        from tracker.odds import weighed

        self.terms_of("odds", request)  # refuses any but options and words
        try:
            climbs = climbs_in(request, scene := self.scene())
        except TrackerError as error:
            error.hint = error.hint.replace("tracker log climb", "tracker odds")  # which would record one
            raise
        return weighed(climbs, scene, alternatives)

    def ruling(self, number: int) -> Ruling:
        return self._ledger.ruling(number)

    def explain(self, number: int) -> tuple[list[Ruling], list[Correction]]:
        """Every revision of a ruling, and everything done about it or that revised it, oldest first."""
        history = self._ledger.history
        with self.reading():
            revisions = self._ledger.revisions(number)
            done = {each.seq: each for each in history.corrections_of(number)}
            for revision in revisions[1:]:
                done |= {
                    each.seq: each
                    for each in history.corrections_since(revision.seq - 1, most=1)
                    if each.seq == revision.seq
                }
        return revisions, [done[seq] for seq in sorted(done)]

    def sessions(self) -> list["Session"]:
        return list(self.story().sessions)

    def house_rules(self) -> dict[str, int]:
        """Each setting that the GM has chosen, with the ruling that did it."""
        from tracker.campaign.sessions import house_rules

        with self.reading():
            return house_rules(self._ledger)

    # Keeping it safe. Each reads the whole campaign, and tells `progress` how far it is, from 0 to 1.

    def verify(self, progress: Progress = unwatched) -> "Findings":
        return self.verify_file(self.path, progress)

    @staticmethod
    def verify_file(path: Path, progress: Progress = unwatched) -> "Findings":
        """As `verify`, for a file that may be too damaged to open."""
        from tracker.campaign.persistence.verifying import verify

        return verify(os.fspath(path), progress)

    def export(
        self, skip_damaged: bool = False, progress: Progress = unwatched
    ) -> tuple[list[int], Iterator[bytes]]:
        """The damaged rulings, of which something is left out, and the archive's text."""
        from tracker.campaign.persistence.archives import export

        with suppress(*[DamagedFile] * skip_damaged):
            return [], export(self._ledger, progress)
        found, chunks = self.rescue(self.path, progress)
        return found.damaged, chunks

    @staticmethod
    def rescue(path: Path, progress: Progress = unwatched) -> tuple["Findings", Iterator[bytes]]:
        """What is lost from a damaged file, and an archive of all the rest."""
        from tracker.campaign.persistence.archives import rescue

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
        from tracker.campaign.persistence.archives import back_up

        return back_up(self._ledger, os.fspath(path), progress)

    @staticmethod
    def restore(source: BinaryIO, path: Path, progress: Progress = unwatched) -> "Findings":
        """Make a new campaign file from an archive."""
        from tracker.campaign.persistence.archives import restore

        return restore(source, os.fspath(path), progress)
