"""A row's `checksum` covers every column before it. These catch accidents, and not forgery."""

import zlib
from typing import TypeVar, get_args

from msgspec import json
from msgspec.structs import astuple

from tracker.store.sql import CampaignRow, CheckpointRow, CorrectionRow, OriginRow, RevisionRow

Checked = CampaignRow | CheckpointRow | CorrectionRow | OriginRow | RevisionRow
Row = TypeVar("Row", bound=Checked)


def checksum_of(*texts: bytes) -> int:
    return zlib.crc32(b",".join(texts))


COVERED = {shape: shape.__struct_fields__.index("checksum") for shape in get_args(Checked)}


def heading_checksum(row: Checked) -> int:
    return zlib.crc32(json.encode(astuple(row)[: COVERED[type(row)]]))


def sealed(row: Row) -> Row:
    row.checksum = heading_checksum(row)
    return row


def is_sealed(row: Checked) -> bool:
    return row.checksum == heading_checksum(row)
