"""Markdown that reads well in Obsidian and on GitHub."""

import json
from collections.abc import Iterable, Iterator

from tracker.recap.escaping import disarmed, markdown
from tracker.recap.model import Chapter, Entry, Parts, Recap, SoFar, Span
from tracker.recap.opening import HEADING, opened

MARKS = {"grave": "**", "fall": "**", "note": "*"}


def front_matter(recap: Recap) -> str:
    """A JSON string is a YAML one."""
    values = {"title": recap.title, "campaign": recap.campaign, "game": recap.game}
    rows = [
        f"{key}: {json.dumps(disarmed(value), ensure_ascii=False)}" for key, value in values.items() if value
    ]
    tags = ["climbing", "recap", *["gm"] * recap.for_gm]
    return "\n".join(
        ["---", *rows, f"date: {recap.date}", "tags:", *[f"  - {tag}" for tag in tags], "---", ""]
    )


def marked(text: str, tone: str) -> str:
    mark = MARKS.get(tone, "")
    return f"{mark}{markdown(text)}{mark}"


def paragraph(spans: list[Span]) -> str:
    return " ".join([marked(span.text, span.tone) for span in spans])


def labelled(label: str, text: str) -> str:
    return f"**{markdown(label)}:** {markdown(text)}"


def bullets(items: dict[str, str]) -> str:
    return "\n".join(f"- {labelled(name, text)}" for name, text in items.items())


def bullet(entry: Entry) -> str:
    lines = [f"- {marked(entry.text, entry.kind)}{markdown(entry.mark)}"]
    lines += [f"  - {marked(note, 'note')}" for note in entry.notes]
    return "\n".join(lines + [f"  - {markdown(line)}" for line in entry.working])


def table(heading: list[str], rows: list[list[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *[list(map(markdown, row)) for row in rows]]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def so_far_blocks(so_far: SoFar, top: str) -> Iterator[str]:
    yield f"{top} {HEADING}"
    for heading, items in so_far.lists.items():
        yield from (f"{top}# {heading}", bullets(items))


def story_blocks(chapter: Chapter, byline: str, top: str) -> Iterator[str]:
    yield f"{top} {markdown(chapter.heading)}"
    yield marked(" · ".join(filter(None, [byline, chapter.date])), "note")
    for passage in chapter.story:
        yield from [f"{top}# {markdown(passage.heading)}"] * bool(passage.heading)
        yield from map(paragraph, passage.paragraphs)
    yield from (labelled(label, text) for label, text in chapter.endnotes)
    yield from [marked(chapter.tally, "note")] * bool(chapter.tally)


def account_blocks(chapter: Chapter, top: str, tables: bool = True) -> Iterator[str]:
    yield from [f"{top}# Ruling by ruling"] * bool(chapter.sections)
    for section in chapter.sections:
        yield f"{top}## {markdown(section.heading)}"
        yield from ["\n".join(map(bullet, section.entries))] if tables else map(bullet, section.entries)
    if party := chapter.party:
        yield f"{top}# At the close"
        if tables:
            yield table(["Who", "Where", "How"], [[each.name, each.position, each.health] for each in party])
        else:
            yield bullets({each.name: f"{each.position}; {each.health}" for each in party})
    if chapter.aids:
        yield f"{top}# Left in place"
        yield bullets({name: "; ".join(aids) for name, aids in chapter.aids.items()})


def spaced(blocks: Iterable[str]) -> str:
    return "".join([f"\n{block}\n" for block in blocks])


def render(recap: Recap) -> Iterator[str]:
    top, byline = ("##", "") if recap.whole else ("#", recap.byline)
    yield front_matter(recap)
    if recap.whole:
        yield spaced([f"# {markdown(recap.title)}", marked(recap.subtitle, "note")])
    chapters = (
        spaced([*story_blocks(each, byline, top), *account_blocks(each, top)])
        for each in recap.chapters(Parts(account=recap.full, dice=recap.for_gm))
    )
    yield from opened(recap, lambda so_far: spaced(so_far_blocks(so_far, top)), chapters)
