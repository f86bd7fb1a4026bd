"""Checking a campaign from end to end, and mending it where no history is lost."""

from contextlib import closing

from tracker.campaign.persistence.findings import Findings, findings_of
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.persistence.past import Progress
from tracker.store import derived
from tracker.store.audit import Audit, audit, file_faults
from tracker.store.file import DamagedFile


def examine(ledger: Ledger, progress: Progress, decode: bool = False) -> Audit:
    """Raises DamagedFile if the database itself is at fault. Nothing is changed."""
    if faults := file_faults(ledger.file):
        raise ledger.file.damaged("; ".join(faults))
    with ledger.file.transaction():
        stamp = derived.stamp(ledger.db)
        if stamp and derived.head_in(stamp) != ledger.history.head():
            raise ledger.history.out_of_step()
    return audit(ledger.file, ledger.origin.gaps, progress, ledger.codec.ruling if decode else None)


def verify(path: str, progress: Progress) -> Findings:
    try:
        with closing(Ledger.open(path)) as ledger:
            found = findings_of(examine(ledger, progress, decode=True))
            found.rebuilt = found.sound and ledger.mend()
            return found
    except DamagedFile as damage:
        from tracker.campaign.persistence.rescuing import mend  # Alembic and SQLModel are slow to load

        return mend(path, damage.how, progress)
