"""Finding the table in a file, and the header in the table."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import BadInput, FileProblem
from tracker.importers.grid import HEADER_WITHIN, Cell, Grid, Numbered, text_at, text_of
from tracker.importers.headings import Headings, plain
from tracker.model.wording import folded, listed

# What may stand over the keys, when they run down the side.
CORNERS = ("", "stat", "attribute", "ability", "skill", "trait")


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


def has_figures(cells: list[Cell]) -> bool:
    return any(text_of(each)[:1].isdigit() for each in cells)


def header_at(grid: Grid, at: int, headings: Headings) -> Header | None:
    if (name_at := headings.name_at(cells := list(map(text_of, grid.rows[at][1])))) is None:
        return None
    keys = {headings.column(each).key for each in cells[:name_at] + cells[name_at + 1 :]}
    header = Header(grid, at, name_at, len(keys - {""}))
    # NPC may head a column of names, or one of ticks.
    return None if header.first(name_at).lower() in ("yes", "no", "true", "false") else header


def joined(grid: Grid, at: int, headings: Headings) -> Header | None:
    """Of that row and the one above, where Climbing spans SB and ML. Only one of the two says Name."""
    (_, upper), (number, lower) = grid.rows[at - 1 : at + 1]
    if has_figures(upper + lower):
        return None
    cells: list[Cell] = []
    spanning = ""
    for column in range(max(len(upper), len(lower))):
        over, under = text_at(upper, column), text_at(lower, column)
        spanning = over or spanning
        both, own = f"{spanning} {under}".strip(), headings.column(under).key
        stands_alone = own != headings.column(both).key if own else headings.name_at([under]) is not None
        cells.append(over if not under else under if stands_alone else both)
    header = header_at(replace(grid, rows=[(number, cells), *grid.rows[at + 1 :]]), 0, headings)
    return header if header and not all(text_at(each, header.name_at) for each in (upper, lower)) else None


def headers_in(grid: Grid, headings: Headings) -> list[Header]:
    """Those of one row first. One of two rows must add a key, or a heading to as many keys."""
    rows = range(len(grid.rows[:HEADER_WITHIN]))
    single = [each for at in rows if (each := header_at(grid, at, headings))]
    double = [each for at in rows[1:] if (each := joined(grid, at, headings)) and each.keys]
    return single + double


def down_the_side(grid: Grid, headings: Headings) -> list[Header]:
    """A name such as Will doesn't prove it: a key must have a figure."""
    turned = grid.turned()
    if turned.rows and headings.what == "character":
        first = turned.rows[0][1]
        first[0] = "Name" if plain(text_of(first[0])).removesuffix("s") in CORNERS else first[0]
    return [
        each
        for each in headers_in(turned, headings)
        if any(
            headings.column(cell).key and each.first(at)[:1].isdigit() for at, cell in enumerate(each.cells)
        )
    ]


def unnamed(grid: Grid, headings: Headings) -> list[Header]:
    """Where the first column has words under no heading, they are the names."""
    found = (
        header_at(replace(grid, rows=[(number, ["Name", *cells[1:]]), *grid.rows[at + 1 :]]), 0, headings)
        for at, (number, cells) in enumerate(grid.rows[:HEADER_WITHIN])
        if cells[0] == ""
    )
    return [each for each in found if each and each.keys and each.first(0)[:1].isalpha()]


def header_of(grid: Grid, headings: Headings) -> Header | None:
    """Titles may come above it."""
    headers = headers_in(grid, headings)
    if not any(each.keys for each in headers):
        headers += down_the_side(grid, headings)
    return max(headers or unnamed(grid, headings), key=lambda each: each.worth, default=None)


def caption_of(cells: list[Cell]) -> str:
    texts = [text_of(each) for each in cells if each != ""]
    return texts[0].strip("# :")[:80] if len(texts) == 1 else ""


def parted(grid: Grid, headings: Headings) -> Iterator[Grid]:
    """One tab may hold a table under another. A new header begins it, and a caption is its title."""
    start, title, last = 0, grid.title, None
    for at, (_, cells) in enumerate(grid.rows):
        if has_figures(cells) or not (header := header_at(grid, at, headings)):
            continue
        words = [plain(each) for each in header.cells if each]
        if last and at > last.at + 1 and words != [plain(each) for each in last.cells if each]:
            if not (header.keys or (words[1:] and words[0] == plain(last.cells[last.name_at]))):
                continue
            caption = caption_of(grid.rows[at - 1][1]) if at > last.at + 2 else ""
            yield replace(grid, rows=grid.rows[start : at - bool(caption)], title=title)
            start, title, last = at, caption, None
        elif not (last or title) and at and header.keys:
            title = caption_of(grid.rows[at - 1][1])
        last = header if header.keys else last
    yield replace(grid, rows=grid.rows[start:], title=title)


def worth_of(grid: Grid, headings: Headings) -> tuple[int, int]:
    return header.worth if (header := header_of(grid, headings)) else (-1, 0)


def chosen(grids: Sequence[Grid], headings: Headings, wanted: str | None) -> tuple[Header, list[str]]:
    """The one that the GM named, or else the first with the most keys; and a remark on any rivals."""
    grids = [part for grid in grids for part in parted(grid, headings)]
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
            f"It takes a table, with {name.title()} over the names in its first {HEADER_WITHIN} rows. "
            f"The other headings are the keys of: tracker {headings.what} add --help",
        )
    label, best = max(headers, key=lambda each: each[1].keys)
    rivals = [f"'{other}'" for other, header in headers if header is not best and header.keys]
    remark = f"This is the table '{label}'. To read {listed(rivals[:20], 'or')}, name it with --table."
    return best, [remark] * bool(rivals)
