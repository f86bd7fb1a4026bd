"""Parties and routes from CSV, as spreadsheets really save it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from tracker.errors import FileProblem
from tracker.model.found import FoundCharacter
from tracker.model.judging import Ruleset
from tracker.model.parsers import key_named
from tracker.model.units import FEET_IN
from tracker.model.wording import did_you_mean, folded
from tracker.rules.shared.exports import MOST_ROWS, REMARKS, FoundRoute, pitch_text

SEPARATORS = ",;\t|"
HEADER_WITHIN = 20  # rows of titles and blanks

Row = dict[str, str]


def split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that have anything in them, each with its line number."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := [" ".join(cell.split()) for cell in row]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise FileProblem(f"Line {reader.line_num}: {error}.", "Save it again as CSV.") from error


def find_header(text: str, names: Collection[str]) -> tuple[str, int, list[str]]:
    """The separator, and the line and cells of the row with the name column. Titles may come above it."""
    found = [
        (separator, line, cells)
        for separator in SEPARATORS
        for line, cells in islice(split(text, separator), HEADER_WITHIN)
        if any(cell.lower() in names for cell in cells)
    ]
    if not found:
        raise FileProblem(
            f"There is no header row with a '{next(iter(names))}' column.",
            "Add one above the rows; --help lists the keys.",
        )
    return max(found, key=lambda header: (len(list(filter(None, header[2]))), -header[1]))


def column_named(heading: str, keys: Collection[str], names: Collection[str], line: int) -> tuple[str, str]:
    """A heading's key, and its unit if it gives one, as "Length (m)" does."""
    label, unit = heading, ""
    if (match := re.fullmatch(r"(.*?) ?\((\w+)\)", heading)) and match[2].lower() in FEET_IN:
        label, unit = match[1], match[2]
    elif match and match[2].lower() in ("lb", "lbs"):
        label = match[1]
    if label.lower() in names:
        return "name", ""
    if not label or label.lower() in REMARKS:
        return label.lower(), ""
    if key := key_named(label, keys):
        return key, unit
    raise FileProblem(
        f"Line {line}: '{heading}' is not a column that this game has.{did_you_mean(label, keys)}",
        f"Remove or rename it. The columns are {', '.join(key for key in keys if '.' not in key)}.",
    )


def decimal(cell: str, separator: str, where: str) -> str:
    """With a point for the decimal mark, and no point on a whole number."""
    match = re.fullmatch(r"([+-]?\d+)([.,])(\d+)(\D*)", cell)
    if not match:
        return cell
    whole, mark, fraction, unit = match.groups()
    if len(fraction) == 3 and re.fullmatch(r"[1-9]\d{0,2}", whole) and (mark == "," or separator == ";"):
        raise FileProblem(
            f"{where}: '{cell}' could be {whole}{fraction} or {whole}.{fraction}.",
            "Write it without a thousands separator, or with fewer decimals.",
        )
    return f"{whole}.{fraction}".rstrip("0").removesuffix(".") + unit


def rows(text: str, keys: Collection[str], names: Collection[str]) -> Iterator[tuple[str, Row]]:
    separator, start, header = find_header(text, names)
    columns = [column_named(heading, keys, names, start) for heading in header]
    named = [key for key, _ in columns if key and key not in REMARKS]
    if twice := next((key for key in named if named.count(key) > 1), None):
        raise FileProblem(f"Line {start}: there are two '{twice}' columns.", "Remove one.")
    body = ((line, cells) for line, cells in split(text, separator) if line > start and cells != header)
    for count, (line, cells) in enumerate(body, 1):
        where, row = f"Line {line}", dict.fromkeys(named, "")
        if count > MOST_ROWS:
            raise FileProblem(f"There are over {MOST_ROWS:,} rows, which is the limit.", "Split the file.")
        for (key, unit), cell in zip([*columns, *[("", "")] * len(cells)], cells, strict=False):
            if cell and not key:
                raise FileProblem(
                    f"{where}: '{cell}' is under no heading.", "Remove it, or quote a cell that has a comma."
                )
            if key in row:
                row[key] = cell if key == "name" else decimal(cell, separator, where)
                row[key] += unit if cell[-1:].isdigit() else ""
        if re.fullmatch(r"(grand |sub)?totals?:?|sum|average|[`~*=_-]+", row["name"].lower()):
            raise FileProblem(
                f"{where}: '{row['name']}' looks like a footer, and not a name.", "Remove that row."
            )
        yield where, row


def characters(text: str, ruleset: Ruleset[Any]) -> list[FoundCharacter]:
    """A row each."""
    found = rows(text, ruleset.sheet_keys, ("name", "character", "character name"))
    return [FoundCharacter(row.pop("name"), dict(row), where) for where, row in found]


def routes(text: str, ruleset: Ruleset[Any]) -> list[FoundRoute]:
    """A row a pitch, from the foot up. A row with no route's name goes on with the one above."""
    found: dict[str, FoundRoute] = {}
    name = ""
    for where, row in rows(text, [*ruleset.pitch_keys, "landing", "pitch"], ("route", "name", "route name")):
        name = row.pop("name") or name
        route = found.setdefault(folded(name), FoundRoute(name, [], where=where))
        landing, number = row.pop("landing", "").lower(), row.pop("pitch", "")
        if landing and route.landing not in ("", landing):
            raise FileProblem(
                f"{where}: {name} already has a {route.landing} landing.", "Give a route one landing."
            )
        if number and number != str(len(route.pitches) + 1):
            raise FileProblem(
                f"{where}: pitch {number} of {name} is where pitch {len(route.pitches) + 1} should be.",
                "List each route's pitches in order, from the foot up.",
            )
        route.landing = route.landing or landing
        route.pitches.append(pitch_text(row))
    return list(found.values())
