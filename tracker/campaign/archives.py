"""The whole campaign, out to a backup, or to an archive and back. Nothing is judged on the way in."""

from collections.abc import Collection, Iterator
from contextlib import closing
from typing import BinaryIO

from tracker.campaign.ledger import Ledger, Progress
from tracker.campaign.soundness import Findings, examine, inspect, verify
from tracker.errors import FileProblem
from tracker.files import new_file
from tracker.model.names import listed
from tracker.store import archive, truth


def numbered(rulings: Collection[int]) -> str:
    numbers = [f"#{number}" for number in rulings]
    return listed(numbers if len(numbers) <= 10 else [*numbers[:10], f"{len(numbers) - 10} more"])


def back_up(ledger: Ledger, path: str, progress: Progress) -> Findings:
    """The copy is checked, or old damage would go unseen until every backup had it."""
    ledger.file.back_up(path, lambda share: progress(share / 10))
    with closing((copy := Ledger(path)).file):
        return inspect(copy, lambda share: progress(0.1 + share * 0.9), decode=False)


def export(ledger: Ledger, skip_damaged: bool, progress: Progress) -> tuple[list[int], Iterator[bytes]]:
    """The damaged rulings that are left out, and the archive's text."""
    with ledger.file.transaction():
        head = truth.head(ledger.db)
    damaged = examine(ledger, lambda share: progress(share / 3), decode=False).damaged
    if damaged and not skip_damaged:
        raise FileProblem(
            f"{numbered(damaged)} can't be exported, being damaged.",
            "To save everything else: tracker export --skip-damaged -o rescued.jsonl",
        )
    return damaged, archive.export(ledger.file, head, damaged, lambda share: progress((1 + 2 * share) / 3))


def restore(source: BinaryIO, path: str, progress: Progress) -> Findings:
    """Into a draft, which becomes `path` only once it verifies."""
    from tracker.store.schema import load_schema  # Alembic and SQLModel are slow to load

    reader = archive.Reader(source)
    with new_file(path) as draft:
        load_schema(draft, reader.schema, lambda db: reader.load(db, lambda share: progress(share * 0.6)))
        with closing((ledger := Ledger(draft)).file):
            found = verify(ledger, lambda share: progress(0.6 + share * 0.4))
        if not found.sound:
            raise FileProblem(f"In the archive, {numbered(found.damaged)} is damaged.", "Export it again.")
    return found
