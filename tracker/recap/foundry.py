"""A journal entry for Foundry VTT's Import Data, with a page for each session."""

from collections.abc import Iterator
from hashlib import sha256

from tracker.recap.data import streamed
from tracker.recap.escaping import disarmed
from tracker.recap.model import Chapter, Recap
from tracker.recap.page import TEMPLATES

# Foundry migrates a journal from an older version, and refuses one from a newer.
STATS = {"coreVersion": "12.331"}
HTML_FORMAT = 1
INHERIT = -1
SORT_STEP = 100_000


def page(chapter: Chapter, recap: Recap) -> dict[str, object]:
    content = TEMPLATES.get_template("journal.html").render(chapter=chapter)
    return {
        "_id": sha256(f"{recap.campaign} {chapter.number}".encode()).hexdigest()[:16],
        "name": disarmed(chapter.heading),
        "type": "text",
        "title": {"show": True, "level": 1},
        "text": {"format": HTML_FORMAT, "content": disarmed(content)},
        "sort": chapter.number * SORT_STEP,
        "ownership": {"default": INHERIT},
        "flags": {},
        "_stats": STATS,
    }


def render(recap: Recap) -> Iterator[str]:
    name = disarmed(recap.title) + (" (GM)" if recap.for_gm else "")
    entry: dict[str, object] = {"name": name, "folder": None, "flags": {}, "_stats": STATS}
    return streamed(entry, "pages", (page(chapter, recap) for chapter in recap.chapters))
