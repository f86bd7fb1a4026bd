"""Making a sound campaign of whatever can be read from a damaged one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from msgspec import json
from msgspec.structs import astuple, replace

from tracker.campaign.dice import RulingDice
from tracker.campaign.persistence.codec import Codec, encode
from tracker.campaign.persistence.findings import Findings, findings_of
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.persistence.past import Progress, unwatched
from tracker.campaign.ruling import Unreadable
from tracker.errors import FileProblem, TrackerError
from tracker.model.judging import Scene, judge
from tracker.model.state import State
from tracker.rules import every_ruleset, ruleset_named
from tracker.store import sql
from tracker.store.audit import Audit, audit, lines_of, usable
from tracker.store.checksums import checksum_of, is_sealed
from tracker.store.file import CampaignFile, DamagedFile, connect
from tracker.store.history import ALL, Head, History, Revision
from tracker.store.places import FIRST
from tracker.store.salvage import Salvage, forced_open, hold, rewrite, salvaged
from tracker.store.schema import begin, bring_up_to_date


class Regrowth:
    """Lost events are judged again from the action and its dice, and taken only if their checksum agrees."""

    def __init__(self, codec: Codec) -> None:
        self.codec, self.scene = codec, Scene(codec.ruleset, State[Any]())

    def candidates(self, line: list[Revision], revision: Revision) -> Iterator[list[bytes]]:
        yield from (each.events for each in line)  # one that was kept has an earlier one's
        row, action = revision.row, self.codec.action(revision)
        dice = RulingDice("", row.ruling, self.codec.record_decoder.decode(row.record).rolls)
        with suppress(TrackerError):
            yield list(map(encode, judge(action, self.scene, dice, row.ruling, bool(row.secret))[0].events))

    def visit(self, line: list[Revision]) -> None:
        for each in reversed(line):
            if is_sealed(each.row) and each.has_its_words and not each.has_its_events:
                fitting = (
                    events
                    for events in self.candidates(line, each)
                    if checksum_of(*events) == each.row.events_checksum
                )
                each.events = next(fitting, each.events)
        for newest in usable(line)[-1:]:
            self.codec.ruling(newest).apply(self.scene.state)


def head_of(salvage: Salvage) -> Head:
    db = salvage.copy.db
    sound = [(row.seq, row.ruling, row.id) for row in sql.revisions_after(db, 0, ALL) if is_sealed(row)]
    sound += [(row.seq, 0, 0) for row in sql.corrections_after(db, 0, ALL) if is_sealed(row)]
    return Head(*map(max, zip(*sound, (0, 0, 0), astuple(salvage.head or Head(0, 0, 0)), strict=True)))


def beyond_rescue(path: str) -> FileProblem:
    return FileProblem(
        f"{path} is damaged, and none of its history can be read.",
        "Keep it, and go back to a backup.",
    )


def game_of(salvage: Salvage) -> str | None:
    """Without a sound origin: as the stored state has it, or else by the settings that it began with."""
    if salvage.game:
        return salvage.game
    with suppress(StopIteration, ValueError, LookupError):
        settings = json.decode(next(sql.events_after(salvage.copy.db, FIRST, 0, 0, 1)).data)["settings"]
        return next(game.name for game in every_ruleset() if game.settings.keys() >= settings.keys())
    return None


def carry_over(source: CampaignFile, target: History, codec: Codec, found: Audit) -> None:
    """A lost character or route may have been secret, so whatever involves one becomes secret."""
    numbers, regrowth = set(), Regrowth(codec)
    for line in lines_of(source, found.head, []):
        regrowth.visit(line)
        previous = None
        for revision in usable(line) if line[-1].row.ruling not in found.lost else ():
            row, ruling = revision.row, codec.ruling(revision)
            if isinstance(ruling.action, Unreadable) or ruling.subjects & found.lost:
                ruling = ruling.with_secrecy(ruling.secret or bool(ruling.subjects & found.lost))
                revision = codec.stored(ruling, row.id, row.seq)
            target.append(Revision(replace(revision.row, replaces=previous), revision.events))
            previous = row.id
            numbers.add(row.ruling)
    for correction in filter(is_sealed, sql.corrections_after(source.db, 0, ALL)):
        if correction.ruling in numbers:
            target.append_correction(target.correction(correction))


@contextmanager
def rescued(file: CampaignFile, progress: Progress) -> Iterator[tuple[Ledger, Findings]]:
    """A scratch campaign of all that is sound, and what had to be left out."""
    with closing(CampaignFile(file.path, connect(""))) as fresh:
        with salvaged(file) as salvage:
            origin = next(filter(is_sealed, sql.origin(salvage.copy.db)), None)
            if not (game := origin.ruleset if origin else game_of(salvage)):
                raise beyond_rescue(file.path)
            codec, head = Codec(file, ruleset_named(game)), head_of(salvage)
            found = audit(
                salvage.copy, origin.gaps if origin else "{}", progress, Regrowth(codec).visit, head
            )
            if len(found.lost) >= head.ruling:
                raise beyond_rescue(file.path)
            bring_up_to_date(fresh)
            with fresh.transaction(write=True):
                carry_over(salvage.copy, History(fresh), codec, found)
        findings = findings_of(found)
        findings.file += ["its list of tables is spoilt"] if salvage.guessed else []
        findings.lost += [] if origin else ["the seed of the dice that are rolled for you"]
        findings.lost += (
            [] if salvage.head or salvage.to_the_end else [f"anything that came after #{head.ruling}"]
        )
        begin(
            fresh,
            game,
            origin.seed if origin else "",
            json.encode(audit(fresh, "{}", unwatched).gaps).decode(),
        )
        yield Ledger(fresh), findings


def mend(path: str, progress: Progress) -> Findings:
    """If the whole history can be had, the database is built again around it."""
    with forced_open(path) as file:
        with suppress(DamagedFile):  # nobody else can use a file that is too damaged to lock
            hold(file)
        with rescued(file, progress) as (ledger, findings):
            if not findings.sound:
                return findings
            ledger.rebuild()
            return replace(findings, rebuilt=True, old_file=rewrite(file, ledger.file))
