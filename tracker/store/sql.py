"""Written by `make sql`, from models.py and statements.py. Change those, and not this."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import astuple

SCHEMA_NAMES = [
    "aids",
    "campaign",
    "characters",
    "checkpoints",
    "corrections",
    "events",
    "ix_corrections_kind",
    "ix_corrections_ruling",
    "ix_requests_key",
    "ix_revisions_kind",
    "ix_revisions_place",
    "ix_revisions_replaces",
    "ix_revisions_ruling",
    "origin",
    "outputs",
    "requests",
    "revisions",
    "routes",
]


class OriginRow(Struct):
    id: int
    ruleset: str
    seed: str
    gaps: str
    checksum: int


class RevisionRow(Struct):
    id: int
    ruling: int
    place: str
    logged_at: str
    seq: int
    replaces: int | None
    standing: str
    secret: int
    kind: str
    events_checksum: int
    words_checksum: int
    checksum: int
    action: bytes
    record: bytes


class EventRow(Struct):
    place: str
    revision: int
    ordinal: int
    data: bytes


class CorrectionRow(Struct):
    seq: int
    kind: str
    ruling: int
    keep: int
    raised_by: int | None
    made_at: str
    reason_checksum: int
    checksum: int
    reason: bytes


class CampaignRow(Struct):
    id: int
    ruleset: str
    seq: int
    ruling: int
    revision: int
    fold_version: int
    state_checksum: int
    checksum: int
    state: bytes


class CharacterRow(Struct):
    id: int
    name: str
    route: int | None
    along: int
    height: int
    stance: str
    clock: int
    fatigue: int
    injuries: int
    conditions: str


class RouteRow(Struct):
    id: int
    name: str
    length: int


class AidRow(Struct):
    route: int
    pitch: int
    kind: str
    ruling: int
    setter: int
    pitons: int
    bonus: int


class CheckpointRow(Struct):
    number: int
    fold_version: int
    events_checksum: int
    states_checksum: int
    checksum: int
    state: bytes
    players_state: bytes


class RequestRow(Struct):
    id: int | None
    key: str
    fingerprint: str
    answer: str


class OutputRow(Struct):
    digest: str
    kind: str


def schema_revision(db: Connection) -> Iterator[str]:
    return (
        value
        for (value,) in db.execute(
            """SELECT max(alembic_version.version_num) AS max_1 FROM alembic_version""", {}
        )
    )


def schema_names(db: Connection) -> Iterator[str]:
    return (value for (value,) in db.execute("""SELECT sqlite_master.name FROM sqlite_master""", {}))


def origin(db: Connection) -> Iterator[OriginRow]:
    return starmap(
        OriginRow,
        db.execute(
            """SELECT origin.id, origin.ruleset, origin.seed, origin.gaps, origin.checksum FROM origin""", {}
        ),
    )


def add_revisions(db: Connection, rows: Iterable[RevisionRow]) -> None:
    db.executemany(
        """INSERT INTO revisions (id, ruling, place, logged_at, seq, replaces, standing, secret, kind,
            events_checksum, words_checksum, checksum, action, record) VALUES (?, ?, ?, ?, ?, ?,
            ?, ?, ?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT))""",
        map(astuple, rows),
    )


def add_events(db: Connection, rows: Iterable[EventRow]) -> None:
    db.executemany(
        """INSERT INTO events (place, revision, ordinal, data) VALUES (?, ?, ?, CAST(? AS TEXT))""",
        map(astuple, rows),
    )


def add_corrections(db: Connection, rows: Iterable[CorrectionRow]) -> None:
    db.executemany(
        """INSERT INTO corrections (seq, kind, ruling, keep, raised_by, made_at, reason_checksum, checksum,
            reason) VALUES (?, ?, ?, ?, ?, ?, ?, ?, CAST(? AS TEXT))""",
        map(astuple, rows),
    )


def head(db: Connection) -> Iterator[tuple[int, int, int, int]]:
    return db.execute(
        """SELECT (SELECT revisions.seq FROM revisions ORDER BY revisions.id DESC LIMIT 1 OFFSET 0) AS
            anon_1, (SELECT max(corrections.seq) AS max_1 FROM corrections) AS anon_2, (SELECT
            max(revisions.ruling) AS max_2 FROM revisions) AS anon_3, (SELECT max(revisions.id)
            AS max_3 FROM revisions) AS anon_4""",
        {},
    )


def place_ahead(db: Connection, after: str, through: str, skip: int) -> Iterator[str]:
    return (
        value
        for (value,) in db.execute(
            """SELECT revisions.place FROM revisions WHERE revisions.place > :after AND revisions.place <=
            :through ORDER BY revisions.place LIMIT 1 OFFSET :skip""",
            {"after": after, "through": through, "skip": skip},
        )
    )


def ruling_behind(db: Connection, through: str, skip: int) -> Iterator[RevisionRow]:
    return starmap(
        RevisionRow,
        db.execute(
            """SELECT revisions.id, revisions.ruling, revisions.place, revisions.logged_at, revisions.seq,
            revisions.replaces, revisions.standing, revisions.secret, revisions.kind,
            revisions.events_checksum, revisions.words_checksum, revisions.checksum,
            CAST(coalesce(revisions.action, '') AS BLOB) AS coalesce_1,
            CAST(coalesce(revisions.record, '') AS BLOB) AS coalesce_2 FROM revisions WHERE
            revisions.place <= :through AND revisions.replaces IS NULL ORDER BY revisions.place
            DESC LIMIT 1 OFFSET :skip""",
            {"through": through, "skip": skip},
        ),
    )


def revisions_between(db: Connection, after: str, through: str) -> Iterator[RevisionRow]:
    return starmap(
        RevisionRow,
        db.execute(
            """SELECT revisions.id, revisions.ruling, revisions.place, revisions.logged_at, revisions.seq,
            revisions.replaces, revisions.standing, revisions.secret, revisions.kind,
            revisions.events_checksum, revisions.words_checksum, revisions.checksum,
            CAST(coalesce(revisions.action, '') AS BLOB) AS coalesce_1,
            CAST(coalesce(revisions.record, '') AS BLOB) AS coalesce_2 FROM revisions WHERE
            revisions.place > :after AND revisions.place <= :through ORDER BY revisions.place,
            revisions.id""",
            {"after": after, "through": through},
        ),
    )


def events_between(db: Connection, after: str, through: str) -> Iterator[tuple[str, int, int, bytes, int]]:
    return db.execute(
        """SELECT events.place, events.revision, events.ordinal, CAST(coalesce(events.data, '') AS BLOB) AS
            coalesce_1, (SELECT later.id FROM revisions AS later WHERE later.replaces =
            events.revision) AS anon_1 FROM events WHERE events.place > :after AND events.place
            <= :through ORDER BY events.place, events.revision, events.ordinal""",
        {"after": after, "through": through},
    )


def standing_events(db: Connection, after: str, through: str) -> Iterator[bytes]:
    return (
        value
        for (value,) in db.execute(
            """SELECT CAST(coalesce(group_concat(standing.data), '') AS BLOB) AS coalesce_1 FROM (SELECT
            events.data AS data FROM events WHERE events.place > :after AND events.place <=
            :through AND NOT (EXISTS (SELECT * FROM revisions AS later WHERE later.replaces =
            events.revision)) ORDER BY events.place, events.revision, events.ordinal) AS
            standing""",
            {"after": after, "through": through},
        )
    )


def place_of(db: Connection, number: int) -> Iterator[str]:
    return (
        value
        for (value,) in db.execute(
            """SELECT revisions.place FROM revisions WHERE revisions.ruling = :number LIMIT 1 OFFSET 0""",
            {"number": number},
        )
    )


def place_by_scan(db: Connection, number: int) -> Iterator[str]:
    return (
        value
        for (value,) in db.execute(
            """SELECT revisions.place FROM revisions WHERE revisions.ruling + 0 = :number LIMIT 1 OFFSET 0""",
            {"number": number},
        )
    )


def newest_of_kind(db: Connection, kind: str) -> Iterator[RevisionRow]:
    return starmap(
        RevisionRow,
        db.execute(
            """SELECT revisions.id, revisions.ruling, revisions.place, revisions.logged_at, revisions.seq,
            revisions.replaces, revisions.standing, revisions.secret, revisions.kind,
            revisions.events_checksum, revisions.words_checksum, revisions.checksum,
            CAST(coalesce(revisions.action, '') AS BLOB) AS coalesce_1,
            CAST(coalesce(revisions.record, '') AS BLOB) AS coalesce_2 FROM revisions WHERE
            revisions.kind = :kind AND NOT (EXISTS (SELECT * FROM revisions AS later WHERE
            later.replaces = revisions.id)) ORDER BY revisions.place""",
            {"kind": kind},
        ),
    )


def places_of_kind(db: Connection, kind: str, secret: int) -> Iterator[str]:
    return (
        value
        for (value,) in db.execute(
            """SELECT revisions.place FROM revisions WHERE revisions.kind = :kind AND NOT (EXISTS (SELECT *
            FROM revisions AS later WHERE later.replaces = revisions.id)) AND revisions.standing
            IN ('played', 'kept') AND revisions.secret <= :secret ORDER BY revisions.place""",
            {"kind": kind, "secret": secret},
        )
    )


def revisions_after(db: Connection, id: int, most: int) -> Iterator[RevisionRow]:
    return starmap(
        RevisionRow,
        db.execute(
            """SELECT revisions.id, revisions.ruling, revisions.place, revisions.logged_at, revisions.seq,
            revisions.replaces, revisions.standing, revisions.secret, revisions.kind,
            revisions.events_checksum, revisions.words_checksum, revisions.checksum,
            CAST(coalesce(revisions.action, '') AS BLOB) AS coalesce_1,
            CAST(coalesce(revisions.record, '') AS BLOB) AS coalesce_2 FROM revisions WHERE
            revisions.id > :id ORDER BY revisions.id LIMIT :most OFFSET 0""",
            {"id": id, "most": most},
        ),
    )


def events_after(db: Connection, place: str, id: int, ordinal: int, most: int) -> Iterator[EventRow]:
    return starmap(
        EventRow,
        db.execute(
            """SELECT events.place, events.revision, events.ordinal, CAST(coalesce(events.data, '') AS BLOB) AS
            coalesce_1 FROM events WHERE (events.place, events.revision, events.ordinal) >
            (:place, :id, :ordinal) ORDER BY events.place, events.revision, events.ordinal LIMIT
            :most OFFSET 0""",
            {"place": place, "id": id, "ordinal": ordinal, "most": most},
        ),
    )


def count_events(db: Connection) -> Iterator[int]:
    return (value for (value,) in db.execute("""SELECT count(*) AS count_1 FROM events""", {}))


def corrections_after(db: Connection, seq: int, most: int) -> Iterator[CorrectionRow]:
    return starmap(
        CorrectionRow,
        db.execute(
            """SELECT corrections.seq, corrections.kind, corrections.ruling, corrections.keep,
            corrections.raised_by, corrections.made_at, corrections.reason_checksum,
            corrections.checksum, CAST(coalesce(corrections.reason, '') AS BLOB) AS coalesce_1
            FROM corrections WHERE corrections.seq > :seq ORDER BY corrections.seq LIMIT :most
            OFFSET 0""",
            {"seq": seq, "most": most},
        ),
    )


def corrections_of(db: Connection, number: int) -> Iterator[CorrectionRow]:
    return starmap(
        CorrectionRow,
        db.execute(
            """SELECT corrections.seq, corrections.kind, corrections.ruling, corrections.keep,
            corrections.raised_by, corrections.made_at, corrections.reason_checksum,
            corrections.checksum, CAST(coalesce(corrections.reason, '') AS BLOB) AS coalesce_1
            FROM corrections WHERE corrections.ruling = :number ORDER BY corrections.seq""",
            {"number": number},
        ),
    )


def undos(db: Connection) -> Iterator[CorrectionRow]:
    return starmap(
        CorrectionRow,
        db.execute(
            """SELECT corrections.seq, corrections.kind, corrections.ruling, corrections.keep,
            corrections.raised_by, corrections.made_at, corrections.reason_checksum,
            corrections.checksum, CAST(coalesce(corrections.reason, '') AS BLOB) AS coalesce_1
            FROM corrections WHERE corrections.kind = 'undo' ORDER BY corrections.seq DESC""",
            {},
        ),
    )


def disputes_between(db: Connection, after: str, through: str) -> Iterator[CorrectionRow]:
    return starmap(
        CorrectionRow,
        db.execute(
            """SELECT corrections.seq, corrections.kind, corrections.ruling, corrections.keep,
            corrections.raised_by, corrections.made_at, corrections.reason_checksum,
            corrections.checksum, CAST(coalesce(corrections.reason, '') AS BLOB) AS coalesce_1
            FROM corrections WHERE corrections.ruling IN (SELECT answer.ruling FROM corrections
            AS answer WHERE answer.kind = 'contest' AND (SELECT revisions.place FROM revisions
            WHERE revisions.ruling = answer.ruling LIMIT 1 OFFSET 0) BETWEEN :after AND
            :through) ORDER BY corrections.seq""",
            {"after": after, "through": through},
        ),
    )


def open_contests(db: Connection) -> Iterator[CorrectionRow]:
    return starmap(
        CorrectionRow,
        db.execute(
            """SELECT corrections.seq, corrections.kind, corrections.ruling, corrections.keep,
            corrections.raised_by, corrections.made_at, corrections.reason_checksum,
            corrections.checksum, CAST(coalesce(corrections.reason, '') AS BLOB) AS coalesce_1
            FROM corrections WHERE corrections.kind = 'contest' AND NOT (EXISTS (SELECT * FROM
            corrections AS answer WHERE answer.ruling = corrections.ruling AND answer.seq >
            corrections.seq AND (answer.kind || '') IN ('uphold', 'undo', 'amend'))) ORDER BY
            corrections.seq""",
            {},
        ),
    )


def campaign(db: Connection) -> Iterator[CampaignRow]:
    return starmap(
        CampaignRow,
        db.execute(
            """SELECT campaign.id, campaign.ruleset, campaign.seq, campaign.ruling, campaign.revision,
            campaign.fold_version, campaign.state_checksum, campaign.checksum,
            CAST(coalesce(campaign.state, '') AS BLOB) AS coalesce_1 FROM campaign""",
            {},
        ),
    )


def characters(db: Connection) -> Iterator[CharacterRow]:
    return starmap(
        CharacterRow,
        db.execute(
            """SELECT characters.id, characters.name, characters.route, characters.along, characters.height,
            characters.stance, characters.clock, characters.fatigue, characters.injuries,
            characters.conditions FROM characters""",
            {},
        ),
    )


def routes(db: Connection) -> Iterator[RouteRow]:
    return starmap(RouteRow, db.execute("""SELECT routes.id, routes.name, routes.length FROM routes""", {}))


def aids(db: Connection) -> Iterator[AidRow]:
    return starmap(
        AidRow,
        db.execute(
            """SELECT aids.route, aids.pitch, aids.kind, aids.ruling, aids.setter, aids.pitons, aids.bonus FROM
            aids""",
            {},
        ),
    )


def put_campaign(db: Connection, rows: Iterable[CampaignRow]) -> None:
    db.executemany(
        """INSERT OR REPLACE INTO campaign (id, ruleset, seq, ruling, revision, fold_version,
            state_checksum, checksum, state) VALUES (?, ?, ?, ?, ?, ?, ?, ?, CAST(? AS TEXT))""",
        map(astuple, rows),
    )


def put_characters(db: Connection, rows: Iterable[CharacterRow]) -> None:
    db.executemany(
        """INSERT OR REPLACE INTO characters (id, name, route, along, height, stance, clock, fatigue,
            injuries, conditions) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        map(astuple, rows),
    )


def put_routes(db: Connection, rows: Iterable[RouteRow]) -> None:
    db.executemany(
        """INSERT OR REPLACE INTO routes (id, name, length) VALUES (?, ?, ?)""", map(astuple, rows)
    )


def put_aids(db: Connection, rows: Iterable[AidRow]) -> None:
    db.executemany(
        """INSERT OR REPLACE INTO aids (route, pitch, kind, ruling, setter, pitons, bonus) VALUES (?, ?, ?,
            ?, ?, ?, ?)""",
        map(astuple, rows),
    )


def clear_campaign(db: Connection) -> None:
    db.execute("""DELETE FROM campaign""", {})


def clear_characters(db: Connection) -> None:
    db.execute("""DELETE FROM characters""", {})


def clear_routes(db: Connection) -> None:
    db.execute("""DELETE FROM routes""", {})


def clear_aids(db: Connection) -> None:
    db.execute("""DELETE FROM aids""", {})


def drop_aids(db: Connection, id: int) -> None:
    db.execute("""DELETE FROM aids WHERE aids.route = :id""", {"id": id})


def put_checkpoints(db: Connection, rows: Iterable[CheckpointRow]) -> None:
    db.executemany(
        """INSERT OR REPLACE INTO checkpoints (number, fold_version, events_checksum, states_checksum,
            checksum, state, players_state) VALUES (?, ?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS
            TEXT))""",
        map(astuple, rows),
    )


def checkpoints_back(db: Connection, number: int, fold_version: int) -> Iterator[CheckpointRow]:
    return starmap(
        CheckpointRow,
        db.execute(
            """SELECT checkpoints.number, checkpoints.fold_version, checkpoints.events_checksum,
            checkpoints.states_checksum, checkpoints.checksum, CAST(coalesce(checkpoints.state,
            '') AS BLOB) AS coalesce_1, CAST(coalesce(checkpoints.players_state, '') AS BLOB) AS
            coalesce_2 FROM checkpoints WHERE checkpoints.number <= :number AND
            checkpoints.fold_version = :fold_version ORDER BY checkpoints.number DESC""",
            {"number": number, "fold_version": fold_version},
        ),
    )


def events_checksum(db: Connection, number: int) -> Iterator[int]:
    return (
        value
        for (value,) in db.execute(
            """SELECT checkpoints.events_checksum FROM checkpoints WHERE checkpoints.number = :number""",
            {"number": number},
        )
    )


def drop_checkpoints(db: Connection, number: int) -> None:
    db.execute("""DELETE FROM checkpoints WHERE checkpoints.number > :number""", {"number": number})


def request(db: Connection, key: str) -> Iterator[RequestRow]:
    return starmap(
        RequestRow,
        db.execute(
            """SELECT requests.id, requests."key", requests.fingerprint, requests.answer FROM requests WHERE
            requests."key" = :key""",
            {"key": key},
        ),
    )


def add_requests(db: Connection, rows: Iterable[RequestRow]) -> None:
    db.executemany(
        """INSERT INTO requests (id, "key", fingerprint, answer) VALUES (?, ?, ?, ?)""", map(astuple, rows)
    )


def drop_requests(db: Connection, most: int) -> None:
    db.execute(
        """DELETE FROM requests WHERE requests.id <= (SELECT max(requests.id) - :most AS anon_1 FROM
            requests)""",
        {"most": most},
    )


def output(db: Connection, digest: str, kind: str) -> Iterator[OutputRow]:
    return starmap(
        OutputRow,
        db.execute(
            """SELECT outputs.digest, outputs.kind FROM outputs WHERE outputs.digest = :digest AND outputs.kind
            = :kind""",
            {"digest": digest, "kind": kind},
        ),
    )


def put_outputs(db: Connection, rows: Iterable[OutputRow]) -> None:
    db.executemany("""INSERT OR REPLACE INTO outputs (digest, kind) VALUES (?, ?)""", map(astuple, rows))
