"""Messages to paste into Discord: the Markdown, less its tables, cut to fit."""

import re
from collections.abc import Iterable, Iterator

from tracker.recap.markdown import account_blocks, so_far_blocks, story_blocks
from tracker.recap.model import Parts, Recap
from tracker.recap.opening import opened

LONGEST_MESSAGE = 2000
BETWEEN = "\n\n──────── next message ────────\n\n"


def size(text: str) -> int:
    """In UTF-16 units, the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def pieces(block: str) -> Iterator[str]:
    """A block too long for one message is cut between lines, and then between words or escapes."""
    if size(block) <= LONGEST_MESSAGE:
        yield block
        return
    for line in block.split("\n"):
        piece = ""
        for atom in re.findall(r"(?:\\.|[@\[]\u200b|\S){1,50}|\s", line):
            if size(piece + atom) > LONGEST_MESSAGE - 1:
                yield piece
                piece = "\u200b"  # so that what follows is not at the start of a line
            piece += atom
        yield piece


def messages(blocks: Iterable[str]) -> str:
    """A heading goes with what follows it. Only paragraphs have a blank line between them."""
    made: list[list[str]] = [[]]
    used = 0
    for piece in (piece for block in blocks for piece in pieces(block)):
        lines = made[-1]
        if used + size(piece) + 2 > LONGEST_MESSAGE and lines:
            made.append(carried := list[str]())
            while len(lines) > 1 and lines[-1].startswith("#") and size(piece) < LONGEST_MESSAGE / 2:
                carried.insert(0, lines.pop())
            lines = carried
            used = sum(size(line) + 1 for line in lines)
        apart = lines and not (lines[-1].startswith("#") or piece.startswith(("#", "- ", "  - ")))
        lines.append("\n" * bool(apart) + piece)
        used += size(lines[-1]) + 1
    return BETWEEN.join("\n".join(lines) for lines in made)


def render(recap: Recap) -> Iterator[str]:
    chapters = (
        BETWEEN * recap.whole
        + messages([*story_blocks(each, recap.byline, "#"), *account_blocks(each, "#", False)])
        for each in recap.chapters(Parts(account=recap.full, dice=recap.for_gm))
    )
    yield from opened(recap, lambda so_far: messages(so_far_blocks(so_far, "#")), chapters)
    yield "\n"
