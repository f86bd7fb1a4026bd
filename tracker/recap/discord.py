"""Messages to paste into Discord."""

import re
from collections.abc import Iterator

from tracker.recap.escaping import markdown
from tracker.recap.markdown import bullet
from tracker.recap.model import Chapter, Recap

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
    piece = ""
    for atom in re.findall(r"(?:\\.|[@\[]\u200b|\S){1,50}|\s", block):
        if size(piece + atom) > LONGEST_MESSAGE - 1:
            yield piece
            piece = "\u200b"  # so that what follows is not at the start of a line
        piece += atom
    yield piece


def blocks(chapter: Chapter, recap: Recap) -> Iterator[str]:
    yield f"# {markdown(chapter.heading)}\n*{markdown(f'{recap.byline} · {chapter.date}')}*"
    yield markdown(" · ".join(f"{name}: {value}" for name, value in chapter.figures.items()))
    for section in chapter.sections:
        yield f"## {markdown(chapter.heading_of(section))}\n{markdown(section.summary)}".strip()
        yield from (bullet(entry).replace("\n  > ", "\n> ") for entry in section.entries)
    lists = {
        "Disputes": {f"{each.ruling}.": each.text for each in chapter.disputes},
        "At the close": {
            f"{each.name}:": "; ".join([each.position, each.vitals, *each.ailments]) for each in chapter.party
        },
        "Left in place": {f"{name}:": "; ".join(aids) for name, aids in chapter.aids.items()},
    }
    for heading, items in lists.items():
        yield from [f"## {heading}"] if items else []
        yield from (f"- **{markdown(name)}** {markdown(text)}" for name, text in items.items())


def messages(recap: Recap) -> Iterator[str]:
    for chapter in recap.chapters:
        message = ""
        for piece in (piece for block in blocks(chapter, recap) for piece in pieces(block)):
            if size(f"{message}\n{piece}") > LONGEST_MESSAGE and message:
                yield message
                message = ""
            message = f"{message}\n{piece}" if message else piece
        yield message


def render(recap: Recap) -> Iterator[str]:
    for nth, message in enumerate(messages(recap)):
        yield BETWEEN * bool(nth) + message
    yield "\n"
