"""The recap's own model, as JSON."""

from collections.abc import Iterable, Iterator

import msgspec

from tracker.recap.model import Chapter, Recap


def streamed(head: dict[str, object], key: str, items: Iterable[object]) -> Iterator[str]:
    """One JSON object, whose last key is a list that is never all in memory."""
    yield msgspec.json.encode(head | {key: []}).decode().removesuffix("]}")
    for nth, item in enumerate(items):
        yield f"{',' * bool(nth)}\n{msgspec.json.format(msgspec.json.encode(item)).decode()}"
    yield "]}\n"


def plain_data(chapter: Chapter, for_gm: bool) -> object:
    data = msgspec.to_builtins(chapter)
    for section in data["sections"]:
        del section["wall"], section["chart"]
        for entry in [] if for_gm else section["entries"]:
            del entry["rulings"], entry["secret"]
    return data


def render(recap: Recap) -> Iterator[str]:
    head: dict[str, object] = {"title": recap.title, "campaign": recap.campaign, "game": recap.game}
    head["audience"] = "gm" if recap.for_gm else "players"
    return streamed(head, "sessions", (plain_data(chapter, recap.for_gm) for chapter in recap.chapters))
