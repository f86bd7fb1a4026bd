"""A line of text, and what kind of thing it says. Whoever prints it chooses the colours."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "heading", "outcome", "alarm", "faint", "struck"]

INDENT = "   "


class Line(Struct, frozen=True, gc=False):
    text: str = ""
    tone: Tone = "plain"


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of cells, lined up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def headed(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Line]:
    first, *rest = columns([heading, *rows])
    return [Line(first, "heading"), *map(Line, rest)]
