"""Between rulings and the text that the store keeps."""

from functools import cache, cached_property, reduce
from operator import or_
from typing import Any, cast

import msgspec
from msgspec import Struct
from msgspec.json import Decoder

from tracker.campaign.ruling import Ruling, Standing
from tracker.errors import FileProblem
from tracker.model.actions import Action
from tracker.model.dice import Roll
from tracker.model.events import SHARED_EVENTS, CharacterAdded, Event
from tracker.model.routes import Scalar
from tracker.model.ruleset import Ruleset
from tracker.model.table import Verdict
from tracker.model.working import Step
from tracker.store.file import CampaignFile
from tracker.store.truth import Revision

ENCODER = msgspec.json.Encoder()


class Record(Struct, omit_defaults=True):
    """The rest of a revision, beside its action and its events."""

    rolls: tuple[Roll, ...] = ()
    working: tuple[Step, ...] = ()
    settings: dict[str, Scalar] = {}
    note: str = ""
    lapse: str = ""
    kept_by: int | None = None


def text_of(value: object) -> str:
    return ENCODER.encode(value).decode()


@cache
def kind_of(shape: type[Struct]) -> tuple[str, int]:
    kind, _, version = str(shape.__struct_config__.tag).partition(".")
    return kind, int(version)


def to_row(ruling: Ruling, id: int, seq: int) -> Revision:
    verdict = ruling.verdict
    return Revision(
        ruling.number,
        ruling.place,
        ruling.logged_at,
        id,
        seq,
        ruling.revision,
        ruling.standing,
        int(ruling.secret),
        *kind_of(type(ruling.action)),
        text_of(ruling.action),
        text_of(
            Record(ruling.rolls, verdict.working, verdict.settings, ruling.note, ruling.lapse, ruling.kept_by)
        ),
        events=[text_of(event) for event in verdict.events],
    )


class Codec:
    """Decoders are made on first use: `log` needs none of them."""

    def __init__(self, file: CampaignFile, ruleset: Ruleset[Any]) -> None:
        self.file = file
        self.ruleset = ruleset

    @cached_property
    def event_decoder(self) -> Decoder[list[Event]]:
        added = cast(Any, CharacterAdded)[self.ruleset.body]
        return Decoder(cast(Any, list)[reduce(or_, (*SHARED_EVENTS, *self.ruleset.events), added)])

    @cached_property
    def action_decoder(self) -> Decoder[Action]:
        return Decoder(cast(Any, reduce(or_, self.ruleset.actions.values())))

    @cached_property
    def record_decoder(self) -> Decoder[Record]:
        return Decoder(Record)

    def events(self, texts: list[str]) -> list[Event]:
        try:
            return self.event_decoder.decode(f"[{','.join(texts)}]")
        except (msgspec.DecodeError, TypeError) as error:
            raise self.unreadable("an event", error) from error

    def action(self, row: Revision) -> Action:
        try:
            return self.action_decoder.decode(row.action)
        except msgspec.DecodeError as error:
            raise self.unreadable(f"ruling #{row.number}", error) from error

    def ruling(self, row: Revision) -> Ruling:
        if row.digest() != row.checksum:
            raise self.file.damaged(f"ruling #{row.number} doesn't match its checksum")
        action, record = self.action(row), self.record_decoder.decode(row.record)
        return Ruling(
            row.number,
            row.place,
            row.logged_at,
            action,
            record.rolls,
            Verdict(tuple(self.events(row.events)), record.working, record.settings),
            record.note,
            bool(row.secret),
            cast(Standing, row.standing),
            record.lapse,
            record.kept_by,
            row.id,
            row.seq,
        )

    def unreadable(self, what: str, error: Exception) -> FileProblem:
        if str(error).endswith(".is`"):  # msgspec names the field at fault: here, the tag
            return self.file.too_new(f"the kind of {what} ({error})")
        return self.file.damaged(f"{what} can't be read ({error})")
