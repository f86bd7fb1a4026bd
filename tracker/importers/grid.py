"""A table as each format hands it over, and the limits of one."""

from msgspec import Struct

from tracker.errors import FileProblem

MOST_ROWS = 5000
MOST_COLUMNS = 256
HEADER_WITHIN = 20  # rows, as titles may come first

Cell = str | float  # only a workbook knows a number from its text
Numbered = tuple[int, list[Cell]]


class Grid(Struct):
    rows: list[Numbered]  # those that have anything in them
    title: str = ""  # of its tab, or of the heading that it is under
    counts: str = "Line"  # what a row's number is that of
    point_is_decimal: bool = False  # so that 1.800 is not 1800

    def turned(self) -> "Grid":
        """For a table with a column to each character. Any titles above it are left behind."""
        top = next(
            (at for at, (_, cells) in enumerate(self.rows) if sum(each != "" for each in cells) > 1), 0
        )
        rows = [cells for _, cells in self.rows[top : top + MOST_COLUMNS]]
        width = min(max(map(len, rows), default=0), MOST_ROWS)
        columns = [[cells[at] if at < len(cells) else "" for cells in rows] for at in range(width)]
        return Grid(filled(list(enumerate(columns, 1))), self.title, "Column", self.point_is_decimal)


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.6f}".rstrip("0").removesuffix(".")


def text_at(cells: list[Cell], column: int) -> str:
    return text_of(cells[column]) if column < len(cells) else ""


def filled(rows: list[Numbered]) -> list[Numbered]:
    """With single spaces, and nothing that is only invisible."""
    tidy = [
        (
            number,
            [
                " ".join(each.replace("\u200b", "").split()) if isinstance(each, str) else each
                for each in cells
            ],
        )
        for number, cells in rows
    ]
    return [(number, cells) for number, cells in tidy if any(each != "" for each in cells)]


def too_long(what: str = "rows") -> FileProblem:
    return FileProblem(f"There are over {MOST_ROWS:,} {what}, which is the limit.", "Split the file.")


def too_wide(where: str) -> FileProblem:
    return FileProblem(
        f"{where} has over {MOST_COLUMNS} columns, which is the limit.", "Delete those that aren't needed."
    )
