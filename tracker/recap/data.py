"""The recap's own model, as JSON."""

from collections.abc import Callable, Iterable, Iterator

import msgspec

from tracker.recap.model import Chapter, Parts, Recap, SoFar
from tracker.recap.opening import opened


def items(values: Iterable[object]) -> Iterator[str]:
    """Those of a list that is never all in memory, and the end of the object whose last key it is."""
    for nth, value in enumerate(values):
        yield f"{',' * bool(nth)}\n{msgspec.json.format(msgspec.json.encode(value)).decode()}"
    yield "]}\n"


def head(fields: dict[str, object], key: str) -> str:
    return msgspec.json.encode(fields | {key: []}).decode().removesuffix("]}")


def streamed(recap: Recap, start: Callable[[SoFar | None], str], rest: Iterable[str]) -> Iterator[str]:
    yield from [] if recap.whole else [start(None)]
    yield from opened(recap, start, rest)


def plain_data(chapter: Chapter, for_gm: bool) -> object:
    data = msgspec.to_builtins(chapter)
    del data["pictures"]
    data["story"] = [
        {
            "heading": each.heading,
            "paragraphs": [" ".join(span.text for span in spans) for spans in each.paragraphs],
        }
        for each in chapter.story
    ]
    for section in [] if for_gm else data["sections"]:
        for entry in section["entries"]:
            del entry["rulings"], entry["secret"]
    return data


def render(recap: Recap) -> Iterator[str]:
    fields: dict[str, object] = {"title": recap.title, "campaign": recap.campaign, "game": recap.game}
    fields["audience"] = "gm" if recap.for_gm else "players"
    sessions = (plain_data(each, recap.for_gm) for each in recap.chapters(Parts(account=True, dice=True)))
    return streamed(recap, lambda so_far: head(fields | {"so_far": so_far}, "sessions"), items(sessions))
