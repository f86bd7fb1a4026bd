"""A journal entry for Foundry VTT's Import Data, with a page for each session."""

from collections.abc import Iterator
from hashlib import sha256

import msgspec

from tracker.recap.data import head, items, streamed
from tracker.recap.escaping import disarmed
from tracker.recap.model import Parts, Recap, SoFar
from tracker.recap.opening import HEADING
from tracker.recap.page import TEMPLATES

# Foundry migrates a journal from an older version, and refuses one from a newer.
STATS = {"coreVersion": "12.331"}
HTML_FORMAT = 1
INHERIT = -1
SORT_STEP = 100_000


def page(recap: Recap, number: int, name: str, content: str) -> dict[str, object]:
    return {
        "_id": sha256(f"{recap.campaign} {number}".encode()).hexdigest()[:16],
        "name": disarmed(name),
        "type": "text",
        "title": {"show": True, "level": 1},
        "text": {"format": HTML_FORMAT, "content": disarmed(content)},
        "sort": number * SORT_STEP,
        "ownership": {"default": INHERIT},
        "flags": {},
        "_stats": STATS,
    }


def render(recap: Recap) -> Iterator[str]:
    name = disarmed(recap.title) + (" (GM)" if recap.for_gm else "")
    entry: dict[str, object] = {"name": name, "folder": None, "flags": {}, "_stats": STATS}
    journal = TEMPLATES.get_template("journal.html")

    def start(so_far: SoFar | None) -> str:
        if so_far is None:
            return head(entry, "pages")
        first = page(recap, 0, HEADING, TEMPLATES.get_template("so_far.html").render(so_far=so_far))
        return f"{head(entry, 'pages')}{msgspec.json.encode(first).decode()},"

    chapters = recap.chapters(Parts(account=True, dice=recap.for_gm))
    pages = (page(recap, each.number, each.heading, journal.render(chapter=each)) for each in chapters)
    return streamed(recap, start, items(pages))
