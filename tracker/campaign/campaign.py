"""The `Campaign` class: the whole Python API."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Self, TypeVar

from msgspec.structs import replace

from tracker.campaign import requests
from tracker.campaign.dice import RulingDice
from tracker.campaign.ledger import Ledger, now
from tracker.campaign.reports import Report, state_report
from tracker.campaign.ruling import Ruling
from tracker.campaign.sessions import Session, every_name, house_rules, session_numbered, sessions_of
from tracker.errors import FileProblem, Refusal
from tracker.model import readers
from tracker.model.actions import fields_of
from tracker.model.cast import Cast
from tracker.model.dice import MissingRoll, Roll
from tracker.model.table import AnyScene, Verdict, judge
from tracker.rules import ruleset_named
from tracker.store import derived, truth
from tracker.store.truth import FIRST, LAST, Correction

T = TypeVar("T")
Path = str | os.PathLike[str]
Rolls = Mapping[str, object] | Sequence[str]


class Campaign:
    """One campaign file. Values are given as the GM would type them; names may be shortened."""

    def __init__(self, path: Path) -> None:
        self._ledger = Ledger(os.fspath(path))
        self.ruleset = self._ledger.ruleset
        # Called, with no lock held, for a roll that must be asked for. Returning None has it rolled.
        self.prompt: Callable[[MissingRoll], Roll | None] | None = None
        # Whether a roll that isn't given is asked for. None leaves it to the campaign's `dice` setting.
        self.ask: bool | None = None
        self._answers: dict[tuple[int, str, int, str], Roll | None] = {}
        self._recorded = 0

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
        from tracker.store.schema import create_schema, new_file  # Alembic and SQLModel are slow to load

        with new_file(os.fspath(path)) as draft:
            create_schema(draft, ruleset_named(ruleset).name)
            with cls(draft) as campaign:
                campaign.record("init", {"name": name, "settings": settings})
                yield campaign

    def close(self) -> None:
        self._ledger.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # Recording

    def atomically(self, work: Callable[[], T]) -> T:
        """Store all that `work` records, or none. After each prompt, `work` is run again from the top."""
        if self._ledger.db.in_transaction:
            return work()
        self._answers = {}
        while True:
            self._recorded = 0
            try:
                with self._ledger.transaction(write=True):
                    return work()
            except MissingRoll as missing:
                if self.prompt is None:
                    raise
                self._answers[self._question(missing)] = self.prompt(missing)

    def _question(self, missing: MissingRoll) -> tuple[int, str, int, str]:
        return self._recorded, missing.die.name, missing.occurrence, str(missing.die)

    def _answer(self, missing: MissingRoll) -> Roll | None:
        if self._question(missing) not in self._answers:
            raise missing
        return self._answers[self._question(missing)]

    def record(
        self,
        verb: str,
        options: Mapping[str, object],
        rolls: Rolls = (),
        note: str | None = None,
        secret: bool = False,
    ) -> Ruling:
        """Judge an action, such as "log climb" or "route add", and append it as the next ruling."""
        kind = requests.action_named(self.ruleset, verb)
        given = requests.read_rolls(self.ruleset, kind, rolls)

        def work() -> Ruling:
            ledger, scene = self._ledger, self._ledger.scene()
            number = ledger.head.ruling + 1
            if verb == "init" and number > 1:
                raise Refusal("The campaign has already begun.", "tracker rules set KEY=VALUE")
            action = requests.build(kind, options, scene)
            remark = readers.prose(note, scene) if note else ""
            asks = scene.setting("dice") == "ask" if self.ask is None else self.ask
            dice = RulingDice(given, ledger.file.seed, number, self._answer if asks else None)
            verdict, after = judge(action, scene, dice, number)
            self._recorded += 1
            ruling = Ruling(
                number, truth.place_for(number), now(), action, dice.rolls, verdict, remark, secret
            )
            return ledger.extend(ruling, after)

        return self.atomically(work)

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
        kind = requests.action_named(self.ruleset, f"log {verb}")
        placed = requests.place_words(fields_of(kind), [str(word) for word in words])
        return self.record(kind.verb, placed | options, rolls, note, secret)

    def add_character(self, name: str, **sheet: object) -> Ruling:
        return self.record("character add", {"name": name, "sheet": sheet})

    def add_route(self, name: str, *pitches: str, landing: str = "hard") -> Ruling:
        return self.record("route add", {"name": name, "pitches": pitches, "landing": landing})

    def undo(self, number: int | None = None, reason: str = "") -> Ruling:
        """Take back the newest standing ruling, and return it as it was. It stays in the history."""

        def work() -> Ruling:
            ledger = self._ledger
            ruling = ledger.ruling(newest := truth.newest_standing(ledger.db))
            if number is not None and ledger.ruling(number).number != newest:
                raise Refusal(f"Only the newest standing ruling, #{newest}, can be undone.", "tracker undo")
            if newest == 1:
                raise Refusal("There is nothing to undo.", "tracker history --all")
            why = readers.prose(reason, ledger.scene()) if reason else ""
            ledger.head.seq += 1
            truth.append_correction(
                ledger.db, Correction(ledger.head.seq, "undo", newest, False, "", why, now())
            )
            ledger.append(replace(ruling, standing="undone", verdict=Verdict()))
            derived.drop_checkpoints(ledger.db, ruling.place)
            ledger.state, ledger.projected = ledger.state_before(ruling.place), None
            return ruling

        return self.atomically(work)

    # Looking

    def scene(self, at: int | None = None) -> AnyScene:
        """The game and a copy of its state: now, or just after ruling `at`."""
        ledger = self._ledger
        with ledger.transaction():
            return ledger.scene(
                ledger.state.copy() if at is None else ledger.state_after(ledger.ruling(at).place)
            )

    def status(self, at: int | None = None) -> Report:
        """What `tracker status --json` prints."""
        return state_report(self.scene(at))

    def replay(self, to: int | None = None, session: int | None = None) -> tuple[AnyScene, int]:
        """Fold the events from the first, and count them. A replay to the end rebuilds the projections."""
        ledger = self._ledger
        with ledger.transaction():
            through, seq = self._bounds(to, session)[1], ledger.head.seq
            state, count = ledger.fold(through)
        if through == LAST:
            with suppress(FileProblem):  # a read-only file can still be replayed
                ledger.rebuild(state, seq)
        return ledger.scene(state.copy()), count

    def _bounds(self, to: int | None, session: int | None) -> tuple[str, str]:
        after, through = FIRST, LAST if to is None else self._ledger.ruling(to).place
        if session is not None:
            span = session_numbered(self._ledger, session)
            after, through = span.after, min(through, span.through)
        return after, through

    def history(
        self,
        who: str | None = None,
        route: str | None = None,
        session: int | None = None,
        undone: bool = False,
    ) -> Iterator[Ruling]:
        """The rulings in the story's order."""
        with self._ledger.transaction():
            scene, bounds = self._ledger.scene(), self._bounds(None, session)
        subjects = [
            read(name, scene) for read, name in ((readers.character, who), (readers.route, route)) if name
        ]
        return (
            ruling
            for ruling in self._ledger.story(*bounds)
            if (undone or ruling.standing != "undone") and all(map(ruling.concerns, subjects))
        )

    def story(self, to: int | None = None, session: int | None = None) -> Iterator[tuple[Ruling, AnyScene]]:
        """Each standing ruling, with the scene just after it. The scene is one object, which moves on."""
        with self._ledger.transaction():
            after, through = self._bounds(to, session)
            scene = self._ledger.scene(self._ledger.state_after(after))
        for ruling in self._ledger.story(after, through):
            if ruling.stands:
                ruling.apply(scene.state)
                yield ruling, scene

    def explain(self, number: int) -> tuple[list[Ruling], list[Correction]]:
        """Every revision of a ruling and everything done about it, oldest first."""
        with self._ledger.transaction():
            return self._ledger.revisions(number), truth.corrections_of(self._ledger.db, number)

    def sessions(self) -> list[Session]:
        with self._ledger.transaction():
            return sessions_of(self._ledger)

    def house_rules(self) -> dict[str, int]:
        """Each setting that the GM has chosen, with the ruling that did it."""
        with self._ledger.transaction():
            return house_rules(self._ledger)

    def cast(self) -> Cast:
        """Names and units for telling any ruling, past or present."""
        with self._ledger.transaction():
            return replace(readers.cast_of(self._ledger.scene()), names=every_name(self._ledger))
