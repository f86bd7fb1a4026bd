"""Finding the table in a file and the header in the table, and reading its rows."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.errors import BadInput, FileProblem, TrackerError
from tracker.importers.cells import NOTHING, are_percentages, text_of, value_of
from tracker.importers.grid import HEADER_WITHIN, MOST_ROWS, Cell, Grid, too_long
from tracker.importers.headings import NAMES, NPCS, Column, Headings, plain
from tracker.model.wording import folded, listed

FOOTER = r"(party |grand |sub ?)?(totals?|sums?|averages?|avg|mean)\b\W*(\(.*\))?|~~.*~~"
# With nothing beside it, any of these is a rule, a caption or a footnote.
ASIDE = r"[^\w\"'“‘].*|.*[:.]|.*: .*|(\S+ ){6}.*|(last )?(updated|generated|exported|printed)\b.*"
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


class Header(Struct):
    grid: Grid
    at: int  # among the grid's rows
    name_at: int
    keys: int  # how many of its columns are for one

    @property
    def cells(self) -> list[str]:
        return list(map(text_of, self.grid.rows[self.at][1]))

    @property
    def worth(self) -> tuple[int, int]:
        return self.keys, sum(map(bool, self.cells))


def headers_in(grid: Grid, headings: Headings) -> Iterator[Header]:
    for at, (_, row) in enumerate(grid.rows[:HEADER_WITHIN]):
        if (name_at := headings.name_at(cells := list(map(text_of, row)))) is not None:
            keys = {headings.column(each).key for each in cells[:name_at] + cells[name_at + 1 :]}
            yield Header(grid, at, name_at, len(keys - {""}))


def header_of(grid: Grid, headings: Headings) -> Header | None:
    """Titles may come above it, and it may run down the side."""
    headers = list(headers_in(grid, headings))
    if not any(each.keys for each in headers):
        headers += [each for each in headers_in(grid.turned(), headings) if each.keys]
    return max(headers, key=lambda each: each.worth, default=None)


def worth_of(grid: Grid, headings: Headings) -> tuple[int, int]:
    return header.worth if (header := header_of(grid, headings)) else (-1, 0)


def chosen(grids: Sequence[Grid], headings: Headings, wanted: str | None) -> tuple[Header, list[str]]:
    """The one that the GM named, or else the first with the most keys; and a remark on any rivals."""
    titles = [each.title for each in grids]
    labels = [
        title if title and titles.count(title) == 1 else str(nth) for nth, title in enumerate(titles, 1)
    ]
    tables = list(zip(labels, grids, strict=True))
    if wanted is not None:
        named = [each for each in tables if folded(each[0]) == folded(wanted)]
        if not (tables := named or [each for nth, each in enumerate(tables, 1) if str(nth) == wanted]):
            raise BadInput(
                f"There is no table '{wanted}' in it.", f"--table takes {listed(labels[:20], 'or')}."
            )
    headers = [(label, header) for label, grid in tables if (header := header_of(grid, headings))]
    if not headers:
        name = "name" if "character" in NAMES[headings.what] else headings.what
        raise FileProblem(
            f"There is no header row with a '{name}' column.",
            f"Put one in the first {HEADER_WITHIN} rows. The keys are in: tracker {headings.what} add --help",
        )
    label, best = max(headers, key=lambda each: each[1].keys)
    rivals = [f"'{other}'" for other, header in headers if header is not best and header.keys]
    remark = f"This is the table '{label}'. To read {listed(rivals[:20], 'or')}, name it with --table."
    return best, [remark] * bool(rivals)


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
            elif cell != "":
                record.others[plain(column.heading)] = text_of(cell)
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


def table_in(grids: Sequence[Grid], headings: Headings, wanted: str | None = None) -> Table:
    header, remarks = chosen(grids, headings, wanted)
    grid, titles, table = header.grid, header.cells, Table([], remarks)
    try:
        columns = headings.columns(titles, header.name_at)
    except TrackerError as error:
        error.within(f"{grid.counts} {grid.rows[header.at][0]}")
        raise
    if len(body := grid.rows[header.at + 1 :]) > MOST_ROWS:
        raise too_long()
    others, skipped, again = [], [], list(map(plain, titles))
    for at, column in enumerate(columns):
        under = [cells for _, cells in body if at < len(cells)]
        if are_percentages(column.key, [cells[at] for cells in under]):
            table.remarks.append(f"The fractions under {column.heading} are read as percentages.")
            for cells in under:
                cells[at] *= 1 if isinstance(cells[at], str) else 100
        if not column.key and (column.heading or any(cells[at] != "" for cells in under)):
            others.append(column.heading or "one with no heading")
    for number, cells in body:
        where, texts = f"{grid.counts} {number}", [text_of(each) for each in cells if each != ""]
        name = text_of(cells[header.name_at]) if header.name_at < len(cells) else ""
        if plain(name) == again[header.name_at] and [plain(text_of(each)) for each in cells] == again:
            continue
        is_aside = len(texts) == 1 and re.fullmatch(ASIDE, texts[0].lower()) and name
        if is_aside or re.fullmatch(FOOTER, (name or texts[0]).lower()) or texts[0].startswith("# "):
            skipped.append(name or texts[0])
            continue
        refuse_overflow(where, cells, len(columns))
        record = record_of(where, cells, columns, headings, grid.point_is_decimal)
        if re.fullmatch(r"#[A-Z/0]+[!?]|#N/A", record.name):
            raise FileProblem(f"{where}: the name is the error {record.name}.", "Mend its formula.")
        if record.name or any(each.lower() not in UNTICKED for each in record.values.values()):
            table.records.append(record)
        if again[header.name_at].removesuffix("s") in NPCS and "npc" in headings.keys:
            record.values.setdefault("npc", "yes")
    table.remarks += passed_over("Columns", others) + passed_over("Rows", skipped)
    table.headings = {each.key: each.heading for each in columns}
    return table
