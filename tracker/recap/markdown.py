"""Markdown that reads well in Obsidian and on GitHub."""

import json
from collections.abc import Iterator

from tracker.recap.escaping import disarmed, markdown
from tracker.recap.model import Chapter, Entry, Recap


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


def bullet(entry: Entry) -> str:
    text = markdown(entry.text)
    text = {"fall": f"**{text}**", "note": f"*{text}*"}.get(entry.kind, text)
    return "\n".join([f"- {text}{markdown(entry.mark)}", *[f"  > {markdown(note)}" for note in entry.notes]])


def table(heading: list[str], rows: list[list[str]]) -> str:
    lines = [
        list(map(markdown, heading)),
        ["---"] * len(heading),
        *[list(map(markdown, row)) for row in rows],
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def blocks(chapter: Chapter, recap: Recap) -> Iterator[str]:
    top = "##" if recap.whole else "#"
    yield f"{top} {markdown(chapter.heading)}"
    yield f"*{markdown(chapter.date if recap.whole else f'{recap.byline} · {chapter.date}')}*"
    yield table(list(chapter.figures), [list(chapter.figures.values())])
    for section in chapter.sections:
        yield f"{top}# {markdown(chapter.heading_of(section))}"
        yield from [markdown(section.summary)] if section.summary else []
        yield "\n".join(map(bullet, section.entries))
    if chapter.disputes:
        yield f"{top}# Disputes"
        yield "\n".join(f"- **{markdown(each.ruling)}.** {markdown(each.text)}" for each in chapter.disputes)
    if chapter.party:
        yield f"{top}# At the close"
        rows = [
            [each.name, each.position, "; ".join([each.vitals, *each.ailments])] for each in chapter.party
        ]
        yield table(["Who", "Where", "How"], rows)
    if chapter.aids:
        yield f"{top}# Left in place"
        yield "\n".join(
            f"- **{markdown(name)}:** {markdown('; '.join(aids))}" for name, aids in chapter.aids.items()
        )


def render(recap: Recap) -> Iterator[str]:
    yield front_matter(recap)
    if recap.whole:
        yield f"\n# {markdown(recap.title)}\n\n*{markdown(recap.byline)}*\n"
    for chapter in recap.chapters:
        yield "".join(f"\n{block}\n" for block in blocks(chapter, recap))
