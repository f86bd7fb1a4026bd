"""Parties and routes from TOML: a list of `[[character]]` or `[[route]]` tables, or a table for each name."""

import tomllib
from collections.abc import Iterator
from typing import Any

from tracker.errors import FileProblem
from tracker.model.found import FoundCharacter
from tracker.model.judging import Ruleset
from tracker.rules.shared.exports import (
    MOST_ROWS,
    REMARKS,
    FoundRoute,
    other_game,
    pitch_text,
    refuse_depth,
    too_deep,
)


def lowered(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in table.items() if key.lower() not in REMARKS}


def tables(text: str, what: str, ruleset: Ruleset[Any]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Where each one is, its name, and its other keys."""
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        raise FileProblem(f"It is not TOML: {error}.", 'Text needs quotes, as in length = "60ft".') from error
    refuse_depth(data)
    if str(game := data.pop("ruleset", ruleset.name)).lower() != ruleset.name:
        raise other_game(f"'{game}'", ruleset)
    top = lowered(data)
    if not (listed := top.get(what, top.get(f"{what}s"))) and top.keys() & {"character", "route"}:
        return
    listed = listed or data
    if isinstance(listed, dict):
        named = "name" in lowered(listed) and not isinstance(lowered(listed)["name"], dict)
        listed = (
            [listed]
            if named
            else [{"name": key, **each} if isinstance(each, dict) else key for key, each in listed.items()]
        )
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise FileProblem(f"Each {what} must be a table.", f"Start each with [[{what}]], and give it a name.")
    if len(listed) > MOST_ROWS:
        raise FileProblem(f"There are over {MOST_ROWS:,} {what}s, which is the limit.", "Split the file.")
    for nth, table in enumerate(map(lowered, listed), 1):
        yield f"{what.title()} {nth}", str(table.pop("name", "")), table


def flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """TOML reads armour.thorax = 4 as a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, int(value) if isinstance(value, float) and value.is_integer() else value


def characters(text: str, ruleset: Ruleset[Any]) -> list[FoundCharacter]:
    found = tables(text, "character", ruleset)
    return [FoundCharacter(name, dict(flattened(table)), where) for where, name, table in found]


def routes(text: str, ruleset: Ruleset[Any]) -> list[FoundRoute]:
    found = []
    for where, name, table in tables(text, "route", ruleset):
        pitches, landing = table.pop("pitches", None) or table.pop("pitch", []), table.pop("landing", "")
        if table:
            raise FileProblem(
                f"{where}: '{next(iter(table))}' is not a key of a route.",
                "It has a name, a landing and pitches.",
            )
        listed = pitches if isinstance(pitches, list) else [pitches]
        texts = [
            pitch_text(dict(flattened(lowered(each)))) if isinstance(each, dict) else str(each)
            for each in listed
        ]
        found.append(FoundRoute(name, texts, str(landing), where))
    return found
