"""From a path to a campaign file in today's format."""

from tracker.store.file import SCHEMA_REVISION, CampaignFile


def open_file(path: str) -> tuple[CampaignFile, bool]:
    """The file, and whether it has just been upgraded."""
    file = CampaignFile(path)
    try:
        if (revision := file.format()) == SCHEMA_REVISION:
            return file, False
        from tracker.store.schema import upgraded  # Alembic and SQLModel are slow to load

        return upgraded(file, revision), True
    except BaseException:
        file.close()
        raise
