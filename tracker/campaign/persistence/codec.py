"""Between rulings and the text that the store keeps."""

from collections.abc import Container
from functools import cache, cached_property, lru_cache, reduce
from operator import or_
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.json import Decoder

from tracker.campaign.ruling import Ruling, Unreadable
from tracker.errors import TrackerError
from tracker.model.dice import Roll
from tracker.model.events import CharacterAdded, Event, Personal
from tracker.model.game import SHARED_EVENTS
from tracker.model.judging import Action, Ruleset, Verdict
from tracker.model.routes import Scalar
from tracker.model.working import Step
from tracker.store.file import CampaignFile
from tracker.store.history import Revision
from tracker.store.sql import RevisionRow

T = TypeVar("T")

encode = msgspec.json.Encoder().encode


class Unstorable(TrackerError):
    """An action or an event that could not be read back."""


class Record(Struct, omit_defaults=True):
    """The rest of a revision, beside its action and its events."""

    rolls: tuple[Roll, ...] = ()
    working: tuple[Step, ...] = ()
    settings: dict[str, Scalar] = {}
    note: str = ""
    lapse: str = ""
    kept_by: int | None = None


class Remarks(Struct):
    """The part of a record that is quick to read."""

    note: str = ""
    lapse: str = ""


@cache
def kind_of(shape: type[Struct]) -> str:
    return str(shape.__struct_config__.tag).partition(".")[0]


class Codec:
    """The decoders of whole unions are made on first use: `log` needs none of them."""

    def __init__(self, file: CampaignFile, ruleset: Ruleset[Any]) -> None:
        self.file, self.ruleset = file, ruleset
        self.event_shapes: set[type] = {*SHARED_EVENTS, *ruleset.events}
        self.action_shapes: set[type] = {*ruleset.actions.values(), Unreadable}
        # The same few climbs come up again and again, with other dice.
        self.action_in = lru_cache(2000)(lambda text: self.decoded(self.action_decoder, text)[0])

    def as_read(self, shape: type) -> Any:
        return cast(Any, shape)[self.ruleset.body] if shape is CharacterAdded else shape

    @cached_property
    def event_decoder(self) -> Decoder[list[Event]]:
        return Decoder(cast(Any, list)[reduce(or_, map(self.as_read, self.event_shapes))])

    @cached_property
    def action_decoder(self) -> Decoder[list[Action]]:
        return Decoder(cast(Any, list)[reduce(or_, self.action_shapes)])

    @cached_property
    def record_decoder(self) -> Decoder[Record]:
        return Decoder(Record)

    def written(self, part: Action | Event, shapes: Container[type]) -> bytes:
        """A fault in a game's code must not leave a campaign that can't be opened."""
        text, shape = encode(part), type(part)
        try:
            if shape in shapes and msgspec.json.decode(text, type=self.as_read(shape)) == part:
                return text
            cause = "it would come back different" if shape in shapes else "the ruleset doesn't list it"
        except msgspec.DecodeError as error:
            cause = str(error)
        raise Unstorable(
            f"{self.ruleset.title} made a {shape.__name__} that could not be read back: {cause}.",
            "This is a fault in the game's code. Tell its author.",
        )

    def stored(self, ruling: Ruling, id: int, seq: int) -> Revision:
        verdict = ruling.verdict
        record = Record(
            ruling.rolls, verdict.working, verdict.settings, ruling.note, ruling.lapse, ruling.kept_by
        )
        row = RevisionRow(
            *(id, ruling.number, ruling.place, ruling.logged_at, seq, ruling.revision, ruling.standing),
            *(int(ruling.secret), kind_of(type(ruling.action)), 0, 0, 0),
            *(self.written(ruling.action, self.action_shapes), encode(record)),
        )
        return Revision(row, [self.written(event, self.event_shapes) for event in verdict.events])

    def decoded(self, decoder: Decoder[list[T]], texts: bytes) -> list[T]:
        """From checked text, with commas between. Retired shapes take the slow way, a step at a time."""
        try:
            return decoder.decode(b"[%s]" % texts)
        except msgspec.ValidationError:
            parts = msgspec.json.decode(b"[%s]" % texts)
        try:
            return decoder.decode(encode(list(map(self.upcast, parts))))
        except msgspec.ValidationError as error:
            raise self.file.too_new(f"something in it ({error})") from error

    def upcast(self, part: dict[str, Any]) -> dict[str, Any]:
        while step := self.ruleset.upcasts.get(part["is"]):
            kind, _, version = part["is"].partition(".")
            part = step(part) | {"is": f"{kind}.{int(version) + 1}"}
        return part

    def events(self, texts: bytes) -> list[Event]:
        return self.decoded(self.event_decoder, texts)

    def action(self, revision: Revision) -> Action:
        return self.action_in(revision.row.action) if revision.has_its_words else Unreadable()

    def ruling(self, revision: Revision, brief: bool = False) -> Ruling:
        """One whose words are damaged is `Unreadable`, and still has its events.

        A `brief` one has no dice or working, which take as long to read as all the rest.
        """
        row, whole = revision.row, revision.has_its_events
        if not (whole or revision.can_be_folded):
            raise self.file.spoilt(row.ruling)
        events = tuple(self.events(b",".join(revision.events))) if whole else ()
        action = self.action(revision) if whole else Unreadable()
        if type(action) is Unreadable:
            who = dict.fromkeys(each.who for each in events if isinstance(each, Personal))
            action, record = Unreadable(who=tuple(who)), Record()
        elif brief:
            remarks = msgspec.json.decode(row.record, type=Remarks)
            record = Record(note=remarks.note, lapse=remarks.lapse)
        else:
            record = self.record_decoder.decode(row.record)
        return Ruling(
            row.ruling,
            row.place,
            row.logged_at,
            action,
            record.rolls,
            Verdict(events, record.working, record.settings),
            record.note,
            bool(row.secret),
            row.standing,  # type: ignore[arg-type]
            record.lapse,
            record.kept_by,
            row.id,
            row.seq,
        )
