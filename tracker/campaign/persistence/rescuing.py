"""Making a sound campaign of whatever can be read from a damaged one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from msgspec import json
from msgspec.structs import astuple, replace

from tracker.campaign.persistence.codec import Codec
from tracker.campaign.persistence.findings import Findings, findings_of
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.persistence.past import Progress, unwatched
from tracker.campaign.ruling import Unreadable
from tracker.errors import FileProblem
from tracker.rules import is_installed, ruleset_named
from tracker.store import sql
from tracker.store.audit import Audit, audit, lines_of, usable
from tracker.store.checksums import is_sealed
from tracker.store.file import CampaignFile, connect
from tracker.store.history import Head, History, Revision
from tracker.store.salvage import Salvage, forced_open, hold, rewrite, salvaged
from tracker.store.schema import begin, bring_up_to_date


def surveyed(salvage: Salvage, progress: Progress) -> tuple[sql.OriginRow | None, Audit, Findings]:
    """The copy's origin if that is sound, and what it lacks."""
    copy = salvage.copy
    origin = next(filter(is_sealed, sql.origin(copy.db)), None)
    sound = [(row.seq, row.ruling, row.id) for row in sql.revisions_after(copy.db, 0, -1) if is_sealed(row)]
    sound += [(row.seq, 0, 0) for row in sql.corrections_after(copy.db, 0, -1) if is_sealed(row)]
    head = Head(*map(max, zip(*sound, astuple(salvage.head or Head(0, 0, 0)), strict=True)))
    found = audit(copy, origin.gaps if origin else "{}", progress, head=head)
    findings = findings_of(found)
    findings.lost += [] if origin else ["the seed of the dice that are rolled for you"]
    findings.lost += (
        [] if salvage.head or salvage.to_the_end else [f"anything that came after #{head.ruling}"]
    )
    return origin, found, findings


def mend(path: str, fault: str, progress: Progress) -> Findings:
    """If the whole history can be read, the database is built again around it."""
    with forced_open(path) as file:
        hold(file)
        with salvaged(file) as salvage:
            findings = surveyed(salvage, progress)[2]
            if findings.lost:
                return replace(findings, file=[fault])
            Ledger(salvage.copy).rebuild()
            return replace(findings, rebuilt=True, old_file=rewrite(file, salvage.copy))


def carry_over(source: CampaignFile, target: History, codec: Codec, found: Audit) -> None:
    """A lost character or route may have been secret, so whatever involves one becomes secret."""
    numbers = set()
    for line in lines_of(source, found.head, []):
        previous = None
        for revision in usable(line) if line[-1].row.ruling not in found.lost else ():
            row, ruling = revision.row, codec.ruling(revision)
            if isinstance(ruling.action, Unreadable) or ruling.subjects & found.lost:
                ruling = ruling.with_secrecy(ruling.secret or bool(ruling.subjects & found.lost))
                revision = codec.stored(ruling, row.id, row.seq)
            target.append(Revision(replace(revision.row, replaces=previous), revision.events))
            previous = row.id
            numbers.add(row.ruling)
    for correction in filter(is_sealed, sql.corrections_after(source.db, 0, -1)):
        if correction.ruling in numbers:
            target.append_correction(target.correction(correction))


@contextmanager
def rescued(path: str, progress: Progress) -> Iterator[tuple[Ledger, Findings]]:
    """A scratch campaign of all that is sound, and what had to be left out."""
    with closing(CampaignFile(path, connect(""))) as fresh:
        with forced_open(path) as file, salvaged(file) as salvage:
            origin, found, findings = surveyed(salvage, progress)
            games = [salvage.game, *[row.ruleset for row in (origin, *sql.origin(salvage.copy.db)) if row]]
            game = (
                origin.ruleset
                if origin
                else next((each for each in games if each and is_installed(each)), None)
            )
            if not (game and found.rulings):
                raise FileProblem(
                    f"Too little of {path} can be read to export it.", "Keep it, and go back to a backup."
                )
            bring_up_to_date(fresh)
            with fresh.transaction(write=True):
                carry_over(salvage.copy, History(fresh), Codec(file, ruleset_named(game)), found)
        begin(
            fresh,
            game,
            origin.seed if origin else "",
            json.encode(audit(fresh, "{}", unwatched).gaps).decode(),
        )
        yield Ledger(fresh), findings
