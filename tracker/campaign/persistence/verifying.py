"""Checking a campaign from end to end, and mending it where no history is lost."""

from contextlib import closing

from msgspec.structs import replace

from tracker.campaign.persistence.findings import Findings, findings_of
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.persistence.past import Progress
from tracker.campaign.ruling import Ruling
from tracker.store import derived
from tracker.store.audit import Audit, audit, file_faults, usable
from tracker.store.file import DamagedFile
from tracker.store.history import Revision


def examine(ledger: Ledger, progress: Progress, decode: bool = False) -> Audit:
    """Raises DamagedFile if the database itself is at fault. Nothing is changed."""
    if faults := file_faults(ledger.file):
        raise ledger.file.damaged("; ".join(faults))
    with ledger.file.transaction():
        stamp = derived.stamp(ledger.db)
        if stamp and derived.head_in(stamp) != ledger.history.head():
            raise ledger.history.out_of_step()

    def read(line: list[Revision]) -> list[Ruling]:
        return list(map(ledger.codec.ruling, usable(line)))

    return audit(ledger.file, ledger.origin.gaps, progress, read if decode else None)


def verify(path: str, progress: Progress) -> Findings:
    fault = []
    try:
        with closing(Ledger.open(path)) as ledger:
            if (found := findings_of(examine(ledger, progress, decode=True))).sound:
                return replace(found, rebuilt=ledger.mend())
    except DamagedFile as damage:
        fault = [damage.how]
    from tracker.campaign.persistence.rescuing import mend  # Alembic and SQLModel are slow to load

    found = mend(path, progress)
    return found if found.rebuilt else replace(found, file=fault or found.file)
