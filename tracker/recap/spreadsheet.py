"""CSV, with a row for each line of the full account."""

import csv
import io
from collections.abc import Iterator

from tracker.model.units import plain
from tracker.recap.escaping import cell
from tracker.recap.model import Chapter, Parts, Recap

COLUMNS = ["session", "date", "kind", "route", "who", "from_ft", "to_ft", "attempts", "text", "notes"]


def rows(chapter: Chapter) -> Iterator[dict[str, object]]:
    for section in chapter.sections:
        for each in section.entries:
            ends = {
                name: plain(at)
                for name, at in (("from_ft", each.start), ("to_ft", each.end))
                if at is not None
            }
            told = {
                "attempts": each.attempts or "",
                "text": each.text + each.mark,
                "notes": " ".join(each.notes),
                "dice": " | ".join(each.working),
            }
            yield {"kind": each.kind, "route": section.route, "who": each.who, **ends, **told}
    for dispute in chapter.disputes:
        yield {"kind": "dispute", "text": dispute.ruling, "notes": dispute.text}
    for member in chapter.party:
        yield {
            "kind": "close",
            "who": member.name,
            "text": f"{member.position}; {member.health}",
        }
    for route, aids in chapter.aids.items():
        yield {"kind": "left", "route": route, "text": "; ".join(aids)}
    for name, value in chapter.figures.items():
        yield {"kind": "figure", "text": f"{name}: {value}"}


def render(recap: Recap) -> Iterator[str]:
    columns = COLUMNS + ["dice"] * recap.for_gm
    yield "\ufeff" + ",".join(columns) + "\r\n"  # without the mark, Excel takes UTF-8 for a local encoding
    for chapter in recap.chapters(Parts(story=False, account=True, dice=recap.for_gm)):
        text = io.StringIO()
        writer = csv.DictWriter(text, columns, extrasaction="ignore")
        for row in rows(chapter):
            safe = {key: cell(value) if isinstance(value, str) else value for key, value in row.items()}
            writer.writerow({"session": chapter.number, "date": chapter.date, **safe})
        yield text.getvalue()
