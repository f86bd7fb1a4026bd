"""What every reader gives back, and the checks that they share."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from tracker.errors import FileProblem
from tracker.model.found import FoundCharacter
from tracker.model.judging import Ruleset

LARGEST_FILE = 16 * 2**20
DEEPEST = 64
MOST_ROWS = 5000

REMARKS = ("player", "note", "notes", "comment", "comments", "description")  # columns that are for people


class FoundRoute(Struct):
    name: str
    pitches: list[str]
    landing: str = ""
    where: str = ""


def unreadable(cause: str, hint: str = "Export it again from the program that made it.") -> FileProblem:
    return FileProblem(cause, hint)


def too_deep() -> FileProblem:
    return unreadable(f"It is nested over {DEEPEST} levels deep, which is the limit.")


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
        raise unreadable(f"{error}.") from error
    refuse_depth(data)
    if not isinstance(data, dict):
        raise unreadable("It is not a GCS sheet or a Foundry actor.")
    return data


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


def foundry_actor(
    data: dict[str, Any], read: Callable[[object, list[dict[str, Any]], FoundCharacter], None]
) -> FoundCharacter:
    """Before Foundry 10, `system` was called `data`."""
    items = [item | {"system": item.get("system") or item.get("data")} for item in rows_in(data["items"])]
    found = FoundCharacter(name_in(data.get("name")), {})
    read(data.get("system") or data.get("data"), items, found)
    return found


def at(data: object, *path: str) -> Any:
    """What lies along a path of keys, or None. Other programs leave out whatever is empty."""
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def rows_in(data: object, nested: str = "") -> Iterator[dict[str, Any]]:
    """The objects in a list, or in an object keyed by position, with those nested under them."""
    for row in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        if isinstance(row, dict) and not row.get("disabled"):
            yield row
            yield from rows_in(row.get(nested), nested)


def number(value: object, what: str) -> float | None:
    """Numbers are sometimes strings. An empty one is missing."""
    if value is None or value == "":
        return None
    try:
        found = float(value) if isinstance(value, int | float | str) else math.nan
    except (ValueError, OverflowError):
        found = math.nan
    if not abs(found) < 1e9:
        raise unreadable(f"{what} is '{str(value)[:40]}', which is not a number that a sheet can have.")
    return int(found) if found == int(found) else round(found, 6)


def name_in(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def pitch_text(values: Mapping[str, object]) -> str:
    """As --pitch takes it, where a value has no spaces."""
    words = {key: re.sub(r"(?<=\d) ", "", str(value)).replace(" ", "-") for key, value in values.items()}
    return " ".join(f"{key}={word}" for key, word in words.items() if word)
