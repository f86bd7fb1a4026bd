"""A recap of every session opens with the campaign so far, which is known only once they have been read."""

from collections.abc import Callable, Iterable, Iterator
from tempfile import SpooledTemporaryFile

from tracker.recap.model import Recap, SoFar

HEADING = "The campaign so far"
IN_MEMORY, CHUNK = 16_000_000, 100_000


def opened(recap: Recap, opening: Callable[[SoFar], str], chapters: Iterable[str]) -> Iterator[str]:
    """The chapters' text is held back meanwhile, which costs far less than reading the campaign twice."""
    if not recap.whole:
        yield from chapters
        return
    with SpooledTemporaryFile(IN_MEMORY, "w+", encoding="utf-8", newline="") as held:
        for text in chapters:
            held.write(text)
        yield opening(recap.so_far())
        held.seek(0)
        while text := held.read(CHUNK):
            yield text
