"""CSV and its kin, as spreadsheets really save them."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from tracker.errors import FileProblem
from tracker.importers.grid import HEADER_WITHIN, MOST_COLUMNS, MOST_ROWS, Grid, Numbered, filled, too_wide

SEPARATORS = ",;\t|"
END = "\x04"  # a row of our own, which a quotation that is never closed would swallow


def split(text: str, separator: str) -> Iterator[Numbered]:
    lines = chain(io.StringIO(text + "\n", newline=""), [END])
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for row in reader:
            if row == [END]:
                return
            if any(row[MOST_COLUMNS:]):
                raise too_wide(f"Line {start}")
            if row and row[-1].endswith(END):
                raise FileProblem(f'Line {start}: a " is opened and never closed.', "Close it, or remove it.")
            if any(row):
                yield from filled([(start, [*row[:MOST_COLUMNS]])])
            start = reader.line_num + 1
    except csv.Error as error:
        raise FileProblem(f"Line {start}: {error}.", 'Shorten that cell, or close its ".') from error


def grid(text: str, worth: Callable[[Grid], Any]) -> Grid:
    """The separator is the one whose first rows are worth most as a header."""
    text = text.rstrip(f"{SEPARATORS} \n")  # a spreadsheet may save a million empty rows

    def start(separator: str) -> Grid:
        rows: list[Numbered] = []
        with suppress(FileProblem):  # if it is the right one, that is said below
            rows.extend(islice(split(text, separator), HEADER_WITHIN))
        return Grid(rows)

    separator = max(SEPARATORS, key=lambda each: worth(start(each)))
    rows = list(islice(split(text, separator), HEADER_WITHIN + MOST_ROWS + 1))
    decimal_commas = any(
        re.fullmatch(r"\d+,(\d\d?|\d{4,})\D*", str(each)) for _, cells in rows for each in cells
    )
    return Grid(rows, point_is_decimal=separator == "," and not decimal_commas)
