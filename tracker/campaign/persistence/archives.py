"""The whole campaign, out to a backup, or to an archive and back. Nothing is judged on the way in."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import BinaryIO

from tracker.campaign.persistence.findings import Findings, findings_of
from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.persistence.past import Progress
from tracker.campaign.persistence.verifying import examine
from tracker.errors import FileProblem
from tracker.files import new_file
from tracker.store import archive
from tracker.store.file import CampaignFile, DamagedFile, TooNew

RESCUE = "To save all that can be read: tracker export --skip-damaged -o rescued.jsonl"


def back_up(ledger: Ledger, path: str, progress: Progress) -> Findings:
    """The copy is checked, or old damage would go unseen until every backup had it."""
    ledger.file.back_up(path, lambda share: progress(share / 10))
    try:
        with closing(Ledger.open(path)) as copy:
            return findings_of(examine(copy, lambda share: progress(0.1 + share * 0.9)))
    except DamagedFile as damage:
        return Findings(file=[damage.how])


def export(ledger: Ledger, progress: Progress) -> Iterator[bytes]:
    found = examine(ledger, lambda share: progress(share / 3))
    if lost := findings_of(found).lost:
        raise ledger.file.damaged(f"it can't vouch for {'; '.join(lost)}")
    return archive.export(ledger.file, found.head, found.rows, lambda share: progress((1 + 2 * share) / 3))


def rescue(path: str, progress: Progress) -> tuple[Findings, Iterator[bytes]]:
    """What has to be left out, and an archive of the rest. The file is not changed."""
    from tracker.campaign.persistence.rescuing import rescued  # Alembic and SQLModel are slow to load
    from tracker.store.salvage import forced_open

    stack = ExitStack()
    with forced_open(path) as file:
        ledger, findings = stack.enter_context(rescued(file, lambda share: progress(share / 2)))

    def chunks() -> Iterator[bytes]:
        with stack:
            yield from export(ledger, lambda share: progress((1 + share) / 2))

    return findings, chunks()


def restore(source: BinaryIO, path: str, progress: Progress) -> Findings:
    """Into a draft, which becomes `path` only once it verifies."""
    from tracker.store.schema import is_known, loading  # Alembic and SQLModel are slow to load

    reader = archive.Reader(source)
    if not is_known(reader.schema):
        raise TooNew("Line 1: the archive is from a newer release.", "Upgrade the tracker.")
    with new_file(path, like=getattr(source, "name", None)) as draft, closing(CampaignFile(draft)) as file:
        with loading(file, reader.schema) as loader:
            reader.load(loader.add_history, lambda share: progress(share * 0.6))
        ledger = Ledger(file)
        found = findings_of(examine(ledger, lambda share: progress(0.6 + share * 0.4), decode=True))
        if not found.sound:
            raise FileProblem(f"The archive has lost {'; '.join(found.lost)}.", "Export it again.")
        ledger.rebuild()
    return found
