"""A program for `workbook` to run: a workbook on standard input, and its cells as JSON on standard output.

Its arguments are the most bytes of memory, rows and columns. It imports nothing of ours, to start quickly.
"""

import io
import json
import math
import sys
from collections.abc import Sequence
from contextlib import suppress

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)


def limit_memory(most: int) -> None:
    """Where the system has no such limit, there is still the one on time."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most, most))


def cell_of(value: object) -> str | float:
    """An error such as #REF! is kept, since as an empty cell it would pass for the default."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float) and math.isfinite(value):
        return value
    return value.value if isinstance(value, CellError) else str(value)


def rows_of(tab: CalamineSheet, most_rows: int, most_columns: int) -> list[object] | None:
    if tab.height > most_rows or tab.width > most_columns:
        return None
    rows: Sequence[Sequence[object]] = tab.to_python(skip_empty_area=True, preserve_errors=True)
    return [
        (number, list(map(cell_of, row))) for number, row in enumerate(rows, (tab.start or (0, 0))[0] + 1)
    ]


def unpacked(data: bytes, most_rows: int, most_columns: int) -> dict[str, object]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = (
            book.get_sheet_by_name(each.name, load_merged_cells=False)
            for each in book.sheets_metadata
            if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        )
        return {"tabs": [(tab.name, rows_of(tab, most_rows, most_columns)) for tab in tabs]}
    except CalamineError as error:
        return {"fault": str(error) or "it is damaged"}


if __name__ == "__main__":
    memory, rows, columns = map(int, sys.argv[1:])
    limit_memory(memory)
    sys.stdout.write(json.dumps(unpacked(sys.stdin.buffer.read(), rows, columns)))
