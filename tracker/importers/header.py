"""Finding the table in a file, and the header in the table."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.errors import BadInput, FileProblem
from tracker.importers.grid import HEADER_WITHIN, Grid, Numbered, text_at, text_of
from tracker.importers.headings import Headings
from tracker.model.wording import folded, listed


class Header(Struct):
    grid: Grid
    at: int  # among the grid's rows
    name_at: int
    keys: int  # how many of its columns are for one

    @property
    def cells(self) -> list[str]:
        return list(map(text_of, self.grid.rows[self.at][1]))

    @property
    def body(self) -> list[Numbered]:
        return self.grid.rows[self.at + 1 :]

    def first(self, column: int) -> str:
        return next((text_at(cells, column) for _, cells in self.grid.rows[self.at + 1 : self.at + 2]), "")

    @property
    def worth(self) -> tuple[int, int]:
        return self.keys, sum(map(bool, self.cells))


def headers_in(grid: Grid, headings: Headings) -> Iterator[Header]:
    for at, (_, row) in enumerate(grid.rows[:HEADER_WITHIN]):
        if (name_at := headings.name_at(cells := list(map(text_of, row)))) is not None:
            keys = {headings.column(each).key for each in cells[:name_at] + cells[name_at + 1 :]}
            header = Header(grid, at, name_at, len(keys - {""}))
            # NPC may head a column of names, or one of ticks.
            if header.first(name_at).lower() not in ("yes", "no", "true", "false"):
                yield header


def header_of(grid: Grid, headings: Headings) -> Header | None:
    """Titles may come above it. It may run down the side, which a name such as Will doesn't prove."""
    headers = list(headers_in(grid, headings))
    if not any(each.keys for each in headers):
        headers += [
            each
            for each in headers_in(grid.turned(), headings)
            if any(
                headings.column(cell).key and each.first(at)[:1].isdigit()
                for at, cell in enumerate(each.cells)
            )
        ]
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
        name = "name" if headings.what == "character" else headings.what
        raise FileProblem(
            f"There is no header row with a '{name}' column.",
            f"Put one in the first {HEADER_WITHIN} rows. The keys are in: tracker {headings.what} add --help",
        )
    label, best = max(headers, key=lambda each: each[1].keys)
    rivals = [f"'{other}'" for other, header in headers if header is not best and header.keys]
    remark = f"This is the table '{label}'. To read {listed(rivals[:20], 'or')}, name it with --table."
    return best, [remark] * bool(rivals)
