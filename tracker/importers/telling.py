"""What an import did, as lines and as JSON."""

import re
import textwrap
from collections.abc import Container, Iterator

from msgspec.structs import replace

from tracker.campaign import Campaign
from tracker.campaign.reports import Report
from tracker.importers.outcome import Entry, Imported
from tracker.model.cast import Cast
from tracker.model.parsers import cast_of
from tracker.model.routes import Scalar
from tracker.model.wording import UNPRINTABLE
from tracker.text.lines import INDENT, Line
from tracker.text.results import tell_result
from tracker.text.story import PAST, tell


def harmless(text: str) -> str:
    """A remark may quote anything in the file."""
    return re.sub(UNPRINTABLE, "\ufffd", text)


def faint(remarks: list[str], indent: str = "") -> list[Line]:
    rows = textwrap.wrap(harmless(" ".join(remarks)), 100, break_on_hyphens=False)
    return [Line(indent + row, "faint") for row in rows]


def details(entry: Entry, cast: Cast) -> Iterator[Line]:
    def shown(key: str, value: Scalar | None) -> str:
        return "none" if value is None else harmless(cast.value(key, value))

    for key, (old, new) in entry.changes.items():
        yield Line(f"{INDENT}{key}: {shown(key, old)} → {shown(key, new)}", "outcome")
    for key, (ours, theirs) in entry.kept.items():
        yield Line(
            f"{INDENT}{key} stays {shown(key, ours)}, as you set it; the file still has {shown(key, theirs)}"
        )
    yield from faint(entry.remarks, INDENT)
    yield from (Line(INDENT + harmless(each), "faint") for each in entry.advice)
    if entry.gear:
        yield Line(f"{INDENT}To count their gear: {entry.gear}", "faint")


def tell_import(
    imported: Imported,
    campaign: Campaign,
    everything: bool = False,
    previewed: Container[tuple[int, int]] = (),
) -> list[Line]:
    """The last two are for rulings that went before others: all that those changed, and the previews seen."""
    cast, lines = replace(cast_of(imported.scene), numbered=imported.stored), []
    for entry in imported.entries:
        if (
            (result := entry.correction)
            and result.outcome
            and (result.outcome.head, result.ruling.number) in previewed
        ):
            lines.append(Line(f"{PAST[result.kind]} #{result.ruling.number}."))
        elif result:
            lines += tell_result(result, campaign, everything)
        else:
            after = imported.scene if imported.stored else None
            lines += (
                tell(entry.ruling, cast, after) if entry.ruling else [Line(f"{entry.name} is unchanged.")]
            )
        lines += details(entry, cast)
    lines += [line for remark in imported.remarks for line in faint([remark])]
    return lines if imported.stored else [*lines, Line(), Line("A dry run: nothing was stored.", "faint")]


def import_report(imported: Imported) -> Report:
    details = {
        each.name: {
            "ruling": each.ruling.number if each.ruling and imported.stored else None,
            "changes": {key: {"old": old, "new": new} for key, (old, new) in each.changes.items()},
            "kept": {key: {"sheet": ours, "file": theirs} for key, (ours, theirs) in each.kept.items()},
            "remarks": each.remarks + each.advice,
            "gear": each.gear or None,
        }
        for each in imported.entries
    }
    return {
        "ruling": next(reversed(imported.rulings), None),
        f"{imported.what}s": list(details),
        "rulings": imported.rulings,
        "stored": imported.stored,
        "details": details,
        "remarks": imported.remarks,
    }
