"""Reading the rows under a header."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from tracker.errors import FileProblem, TrackerError
from tracker.importers.cells import NOTHING, PERCENTAGES, are_percentages, value_of
from tracker.importers.grid import MOST_ROWS, Cell, Grid, Numbered, text_at, text_of, too_long
from tracker.importers.header import Header, chosen
from tracker.importers.headings import NPCS, Column, Headings, plain

FOOTER = r"(party |grand |sub ?)?(totals?|sums?|averages?|avg)\b\W*(\(.*\))?|~~.*~~|# .*"
# With nothing beside it, any of these is a caption or a footnote.
CAPTION = (
    r"[^\w\"'“‘].*|.*:( .*)?|(\S+ ){3}.*\.|(\S+ ){6}.*|(last )?(updated|generated|exported|printed)\b.*"
    r"|(the )?(party|n?pcs|hirelings|henchmen|retainers|followers|companions|monsters|retired|dead|notes?)"
)
RULE = r"[-=+:`~_ ]+"
DITTO = ("〃", '"', "”", "''", "ditto")
UNTICKED = ("", "0", "no", "false")


class Record(Struct):
    where: str
    name: str
    values: dict[str, str]
    others: dict[str, str]  # the cells that were passed over, by their plain heading


class Table(Struct):
    records: list[Record]
    remarks: list[str] = []
    headings: dict[str, str] = {}  # of each key, as the file has it


def record_of(
    where: str, cells: Sequence[Cell], columns: list[Column], headings: Headings, point_is_decimal: bool
) -> Record:
    record = Record(where, "", {}, {})
    for column, cell in zip(columns, [*cells, *[""] * len(columns)], strict=False):
        try:
            if column.key == "name":
                record.name = "" if re.fullmatch(NOTHING, name := text_of(cell)) else name
            elif column.key:
                record.values[column.key] = value_of(cell, column, headings, point_is_decimal)
            elif not record.others.get(heading := plain(column.heading)):
                record.others[heading] = text_of(cell)
        except TrackerError as error:
            error.within(f"{where}: {column.heading}")
            raise
    return record


def passed_over(what: str, words: Sequence[str]) -> list[str]:
    shown = [word[:40] for word in dict.fromkeys(words)]
    return [f"{what} passed over: {', '.join(shown[:30])}{', ...' * (len(shown) > 30)}."] * bool(shown)


def refuse_overflow(where: str, cells: list[Cell], width: int) -> None:
    """A separator within a cell moves all that follows it into the wrong columns."""
    if stray := next((text_of(each) for each in cells[width:] if each != ""), None):
        raise FileProblem(
            f"{where}: {'a cell' if stray == '|' else repr(stray[:40])} is under no heading.",
            r"Write a | within a cell as \|."
            if stray == "|"
            else "Remove it, or quote a cell that has a comma.",
        )


def columns_of(header: Header, headings: Headings) -> tuple[list[Column], list[Numbered]]:
    """And the rows below them. Their units may be in a row of their own."""
    try:
        columns = headings.columns(header.cells, header.name_at)
    except TrackerError as error:
        error.within(f"{header.grid.counts} {header.grid.rows[header.at][0]}")
        raise
    units = [plain(header.first(at)) for at in range(len(columns))]
    measured = [
        (each, unit)
        for each, unit in zip(columns, units, strict=True)
        if unit in headings.units.get(each.key, ())
    ]
    if not any(unit for _, unit in measured):
        return columns, header.body
    for column, unit in measured:
        column.unit = unit or column.unit
    return columns, header.body[1:]


def scale_percentages(columns: list[Column], body: list[Numbered]) -> list[str]:
    remarks = []
    for at, column in enumerate(columns):
        under = [cells for _, cells in body if at < len(cells) and not isinstance(cells[at], str)]
        if not are_percentages(column.key, [float(cells[at]) for cells in under]):
            under = [cells for cells in under if column.key in PERCENTAGES and 0 < float(cells[at]) < 1]
        remarks += [f"The fractions under {column.heading} are read as percentages."] * bool(under)
        for cells in under:
            cells[at] *= 100
    return remarks


def fill_dittos(body: list[Numbered]) -> None:
    for (_, above), (_, cells) in pairwise(body):
        for at, cell in enumerate(cells[: len(above)]):
            if isinstance(cell, str) and cell.lower() in DITTO:
                cells[at] = above[at]


def find_npcs(columns: list[Column], body: list[Numbered]) -> None:
    """A column that says only PC or NPC is the key, whatever its heading."""
    for at, column in enumerate(columns):
        if column.key in ("", "npc") and all(each.key != "npc" or each is column for each in columns):
            under = [(cells, text.lower()) for _, cells in body if (text := text_at(cells, at))]
            if under and all(word in ("pc", "npc") for _, word in under):
                column.key = "npc"
                for cells, word in under:
                    cells[at] = "yes" if word == "npc" else ""


def is_aside(name: str, texts: list[str]) -> bool:
    """A total, a comment, a caption, or someone who is struck out."""
    is_caption = texts == [name] and re.fullmatch(CAPTION, name[:300].lower())
    return bool(is_caption or re.fullmatch(FOOTER, (name or texts[0])[:300].lower()))


def table_in(grids: Sequence[Grid], headings: Headings, wanted: str | None = None) -> Table:
    header, remarks = chosen(grids, headings, wanted)
    (columns, body), grid = columns_of(header, headings), header.grid
    if len(body) > MOST_ROWS:
        raise too_long()
    remarks += scale_percentages(columns, body)
    fill_dittos(body)
    if "npc" in headings.keys:
        find_npcs(columns, body)
    records, asides, titles = [], [], [plain(each) for each in header.cells if each]
    names = plain(columns[header.name_at].heading)
    for number, cells in body:
        where, name = f"{grid.counts} {number}", text_at(cells, header.name_at)
        texts = [text_of(each) for each in cells if each != ""]
        if re.fullmatch(RULE, "".join(texts)) or (plain(name) == names and list(map(plain, texts)) == titles):
            continue
        if is_aside(name, texts):
            asides.append(name or texts[0])
            continue
        refuse_overflow(where, cells, len(columns))
        if re.fullmatch(r"#[A-Z/0]+[!?]|#N/A", name):
            raise FileProblem(f"{where}: the name is the error {name}.", "Mend its formula.")
        record = record_of(where, cells, columns, headings, grid.point_is_decimal)
        if record.name or any(each.lower() not in UNTICKED for each in record.values.values()):
            records.append(record)
        if names.removesuffix("s") in NPCS and "npc" in headings.keys:
            record.values.setdefault("npc", "yes")
    others = [
        column.heading or "one with no heading"
        for at, column in enumerate(columns)
        if headings.is_passed_over(column)
        and (column.heading or any(text_at(cells, at) for _, cells in body))
    ]
    remarks += passed_over("Columns", others) + passed_over("Rows", asides)
    return Table(records, remarks, {each.key: each.heading for each in columns})
