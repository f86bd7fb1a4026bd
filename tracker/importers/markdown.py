"""The tables in a Markdown note, as GitHub and Obsidian show them."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tracker.errors import FileProblem
from tracker.importers.grid import HEADER_WITHIN, MOST_COLUMNS, MOST_ROWS, Grid, filled, too_long, too_wide

LONGEST = 2**20
LONGEST_CELL = 2000
WIKI_LINK = r"!\[\[[^\[\]]*\]\]|\[\[(?:[^\[\]|]*\||[^\[\]|]*/)?([^\[\]|#]*)[^\[\]|]*\]\]"


def plain(inline: Token) -> str:
    """Without emphasis, links or footnote marks. What is struck out is dropped, unless that is all."""
    parts: dict[bool, str] = {False: "", True: ""}
    struck = False
    for token in inline.children or ():
        if token.type in ("s_open", "s_close"):
            struck = token.type == "s_open"
        elif token.type in ("text", "code_inline"):
            parts[struck] += token.content
        elif token.content.startswith("<br"):
            parts[struck] += " "
    text = parts[False] if parts[False].strip() or not parts[True] else f"~~{parts[True]}~~"
    return re.sub(r"\[\^\w+\]|==", "", re.sub(WIKI_LINK, r"\1", text[:LONGEST_CELL]))


def cells_on(line: str) -> int:
    return len(re.split(r"(?<!\\)\|", line.strip(" >\t").removeprefix("|").rstrip("| \t")))


def grids(text: str) -> list[Grid]:
    if len(text) > LONGEST:
        raise FileProblem(
            "It is over 1 MiB, which is the limit for a note.", "Put the table in a note of its own."
        )
    lines, found, title, inside = text.split("\n"), list[Grid](), "", ""
    if sum("|" in line for line in lines) > HEADER_WITHIN + MOST_ROWS:
        raise too_long()
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text):
        if token.type == "table_open":
            found.append(Grid([], title))
        elif token.type == "tr_open" and token.map:
            found[-1].rows.append((token.map[0] + 1, []))
        elif token.type == "inline" and inside == "heading_open":
            title = plain(token)
        elif token.type == "inline" and inside in ("th_open", "td_open"):
            found[-1].rows[-1][1].append(plain(token))
        inside = token.type
    for grid in found:
        # Markdown takes a sentence just under a table for a row, and drops the cells that overflow one.
        rows = [(number, cells) for number, cells in grid.rows if "|" in lines[number - 1]]
        for number, cells in rows:
            if len(cells) > MOST_COLUMNS:
                raise too_wide(f"Line {number}")
            cells += ["|"] * (cells_on(lines[number - 1]) > len(cells))
        grid.rows = filled(rows)
    return found
