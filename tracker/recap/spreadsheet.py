"""CSV, with a row for each sentence."""

import csv
import io
from collections.abc import Iterator

from tracker.model.units import plain
from tracker.recap.escaping import cell
from tracker.recap.model import Chapter, Recap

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
            }
            yield {"kind": each.kind, "route": section.route, "who": each.who, **ends, **told}
    for dispute in chapter.disputes:
        yield {"kind": "dispute", "text": dispute.ruling, "notes": dispute.text}
    for member in chapter.party:
        yield {
            "kind": "close",
            "who": member.name,
            "text": "; ".join([member.position, member.vitals, *member.ailments]),
        }
    for route, aids in chapter.aids.items():
        yield {"kind": "left", "route": route, "text": "; ".join(aids)}
    for name, value in chapter.figures.items():
        yield {"kind": "figure", "text": f"{name}: {value}"}


def render(recap: Recap) -> Iterator[str]:
    yield "\ufeff" + ",".join(COLUMNS) + "\r\n"  # without the mark, Excel takes UTF-8 for a local encoding
    for chapter in recap.chapters:
        text = io.StringIO()
        writer = csv.DictWriter(text, COLUMNS)
        for row in rows(chapter):
            safe = {key: cell(value) if isinstance(value, str) else value for key, value in row.items()}
            writer.writerow({"session": chapter.number, "date": chapter.date, **safe})
        yield text.getvalue()
