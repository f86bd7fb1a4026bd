"""Finding one's way in what another program saved, and the errors that every reader shares."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from tracker.errors import FileProblem
from tracker.model.found import FoundCharacter
from tracker.model.judging import Ruleset

DEEPEST = 64

Row = dict[str, Any]


def unreadable(
    cause: str, hint: str = "Save or export it again from the program that made it."
) -> FileProblem:
    return FileProblem(cause, hint)


def unsound(cause: str) -> FileProblem:
    return unreadable(cause, "Put that right in the program that made it, and import the new file.")


def too_deep() -> FileProblem:
    return unreadable(
        f"It is nested over {DEEPEST} levels deep, which is the limit.", "Check that it is the right file."
    )


def refuse_depth(data: object) -> None:
    level = [data]
    for _ in range(DEEPEST):
        children = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        if not (level := [child for each in children for child in each if isinstance(child, dict | list)]):
            return
    raise too_deep()


def json_in(text: str) -> dict[str, Any]:
    try:
        data = msgspec.json.decode(text)
    except RecursionError:
        raise too_deep() from None
    except msgspec.DecodeError as error:
        raise unreadable(
            f"It can't be read as JSON: {str(error).removeprefix('JSON is malformed: ')}."
        ) from error
    refuse_depth(data)
    if not isinstance(data, dict):
        raise not_a_sheet()
    return data


def not_a_sheet() -> FileProblem:
    return unreadable(
        "It is not a GCS sheet, or a Foundry actor that names its game.",
        "Import a character's .gcs file, or what Export Data on an actor gives.",
    )


def other_game(title: str, ruleset: Ruleset[Any]) -> FileProblem:
    return FileProblem(
        f"It is for {title}, and this campaign plays {ruleset.title}.",
        "Import it into a campaign of that game.",
    )


def too_old(cause: str) -> FileProblem:
    return unreadable(
        f"{cause}, from an old GCS, and holds no computed levels.",
        "Open it in a current GCS, and save it again.",
    )


def foundry_actor(data: Row, read: Callable[[Row, list[Row], FoundCharacter], None]) -> FoundCharacter:
    """Before Foundry 10, `system` was called `data`."""

    def modern(document: Row) -> Row:
        return document | {"system": document.get("system") or document.get("data")}

    found = FoundCharacter(name_in(data.get("name")), {})
    read(modern(data), list(map(modern, rows_in(data["items"]))), found)
    return found


def at(data: object, *path: str) -> Any:
    """What lies along a path of keys, or None. Other programs leave out whatever is empty."""
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def rows_in(data: object, *nested: str) -> Iterator[Row]:
    """The enabled objects in a list, or in an object keyed by position, with those nested under them."""
    for row in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        if isinstance(row, dict) and not row.get("disabled"):
            yield row
            for key in nested:
                yield from rows_in(row.get(key), *nested)


def number(value: object, what: str) -> float | None:
    """Numbers are sometimes strings. An empty one is missing."""
    if value is None or value == "":
        return None
    try:
        found = float(value) if isinstance(value, int | float | str) else math.nan
    except (ValueError, OverflowError):
        found = math.nan
    if not abs(found) < 1e9:
        raise unsound(f"{what} is '{str(value)[:40]}', which is not a number that a sheet can have.")
    return int(found) if found == int(found) else round(found, 6)


def figure(value: object) -> object:
    """For a sheet key. What is no number goes on as text, to be refused unless the GM overrides it."""
    try:
        return number(value, "")
    except FileProblem:
        return str(value)[:40]


def in_pounds(weight: float | None) -> str | None:
    return f"{weight:.3f}".rstrip("0").removesuffix(".") + "lb" if weight else None


def name_in(value: object) -> str:
    return " ".join(value.split()) if isinstance(value, str) else ""
