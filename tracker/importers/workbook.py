"""The tabs of an .xlsx, .xls or .ods workbook.

calamine makes room for every cell up to a tab's furthest, which may be gigabytes, and aborts if it can't. So
that one stray cell doesn't end a command or a live table, it runs in a process of its own: `unpacking`.
"""

import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import msgspec

from tracker.errors import FileProblem
from tracker.importers.grid import HEADER_WITHIN, MOST_COLUMNS, MOST_ROWS, Grid, Numbered, filled

LARGEST_UNPACKED = 64 * 2**20
MOST_MEMORY = 512 * 2**20
MOST_SECONDS = 20
SAVE_AGAIN = 'Save the table again as .xlsx, .ods or "CSV UTF-8", with no password.'


class Unpacked(msgspec.Struct):
    tabs: list[tuple[str, list[Numbered] | None]] = []  # no rows for one that is over the limits
    fault: str = ""


def not_a_workbook(cause: object) -> FileProblem:
    return FileProblem(f"It can't be read as a workbook: {str(cause).rstrip('.')[:100]}.", SAVE_AGAIN)


def too_big(what: str) -> FileProblem:
    return FileProblem(
        f"{what} reaches too far: the limits are {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.",
        "Copy the table to a new workbook. In this one, Ctrl+End goes to any stray cell.",
    )


def check_unpacked_size(data: bytes) -> None:
    """Pictures are never unpacked. The old .xls isn't packed at all."""
    if not data.startswith(b"PK"):
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise not_a_workbook("it is cut short or damaged") from error
    if size > LARGEST_UNPACKED:
        raise FileProblem(
            f"It unpacks to over {LARGEST_UNPACKED // 2**20} MiB, which is the limit.",
            "Copy the table to a new workbook.",
        )


def unpack(data: bytes) -> Unpacked:
    limits = MOST_MEMORY, HEADER_WITHIN + MOST_ROWS, MOST_COLUMNS
    command = [sys.executable, "-P", str(Path(__file__).with_name("unpacking.py")), *map(str, limits)]
    try:
        run = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise not_a_workbook(f"it takes over {MOST_SECONDS} seconds, which is the limit") from None
    if run.returncode:
        return Unpacked(fault=run.stderr.decode(errors="replace").strip() or "it is damaged")
    return msgspec.json.decode(run.stdout, type=Unpacked)


def grids(data: bytes) -> tuple[list[Grid], list[FileProblem]]:
    """The visible tabs, and what is wrong with any that can't be read."""
    check_unpacked_size(data)
    unpacked = unpack(data)
    if re.search("memory|cell limit", unpacked.fault.lower()):
        raise too_big("One of its tabs")
    if "detect file format" in unpacked.fault:  # all that calamine says of any that it can't open
        raise not_a_workbook("it has a password, is damaged, or is another kind of file")
    if unpacked.fault:
        raise not_a_workbook(unpacked.fault.splitlines()[-1])
    return (
        [Grid(filled(rows), title, "Row") for title, rows in unpacked.tabs if rows is not None],
        [too_big(f"The tab '{title}'") for title, rows in unpacked.tabs if rows is None],
    )
