"""Parties and routes from TOML: a list of `[[character]]` or `[[route]]` tables, or a table for each name."""

import tomllib
from collections.abc import Iterator
from typing import Any

from tracker.errors import FileProblem, TrackerError
from tracker.importers.grid import MOST_COLUMNS, MOST_ROWS, Cell, too_long, too_wide
from tracker.importers.headings import Headings
from tracker.importers.pitches import pitch_text
from tracker.importers.records import FoundRoute, nameless
from tracker.importers.tables import Record, Table, passed_over, record_of
from tracker.model.judging import Ruleset
from tracker.rules.shared.exports import refuse_depth, too_deep


def lowered(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in table.items()}


def tables(text: str, what: str, ruleset: Ruleset[Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Where each one is, and its keys."""
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        raise FileProblem(
            f"It is not TOML: {error}.", 'Mend that line. Text needs quotes, as in length = "60ft".'
        ) from error
    refuse_depth(data)
    named_games = [data.pop(key) for key in list(data) if key.lower() == "ruleset"]
    if game := next((each for each in named_games if str(each).strip().lower() != ruleset.name), None):
        raise FileProblem(
            f"It is for '{str(game)[:40]}', and this campaign plays '{ruleset.name}'.",
            "Import it into a campaign of its own game, or change its ruleset line.",
        )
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
        raise too_long(f"{what}s")
    for nth, table in enumerate(listed, 1):
        yield f"{what.title()} {nth}", table


def flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Cell]]:
    """TOML reads armour.thorax = 4 as a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            yield prefix + key, "; ".join(map(str, value))
        else:
            yield prefix + key, value if isinstance(value, float) else " ".join(str(value).split())


def record_in(where: str, table: dict[str, Any], headings: Headings, others: list[str]) -> Record:
    """Its keys are read as a table's headings are. Those that are passed over go in `others`."""
    cells = dict(flattened(table))
    if len(cells) > MOST_COLUMNS:
        raise too_wide(where)
    try:
        columns = headings.columns(list(cells), headings.name_at(list(cells)))
    except TrackerError as error:
        error.within(where)
        error.message, error.hint = (each.replace("column", "key") for each in (error.message, error.hint))
        raise
    others += [each.heading for each in columns if headings.is_passed_over(each)]
    return record_of(where, list(cells.values()), columns, headings, point_is_decimal=True)


def characters(text: str, headings: Headings) -> Table:
    others: list[str] = []
    found = tables(text, "character", headings.scene.ruleset)
    records = [record_in(where, table, headings, others) for where, table in found]
    return Table(records, passed_over("Keys", others))


def routes(text: str, headings: Headings) -> tuple[list[FoundRoute], list[str]]:
    found, others = [], list[str]()
    for where, table in tables(text, "route", headings.scene.ruleset):
        table = lowered(table)
        pitches = table.pop("pitches", None) or table.pop("pitch", [])
        route = record_in(where, table, headings, others)
        if not route.name:
            raise nameless(where)
        landing = route.values.pop("landing", "")
        if route.values:
            raise FileProblem(
                f"{where}: '{next(iter(route.values))}' is not a key of a route.",
                'It belongs to a pitch, as in pitches = ["60ft holds=few"].',
            )
        texts = [
            pitch_text(record_in(where, each, headings, others).values, f"{where}, pitch {nth}", headings)
            if isinstance(each, dict)
            else str(each)
            for nth, each in enumerate(pitches if isinstance(pitches, list) else [pitches], 1)
        ]
        if not texts:
            raise FileProblem(
                f"{where}: it has no pitches.", 'Give them, as in pitches = ["60ft holds=few"].'
            )
        found.append(FoundRoute(route.name, texts, landing, where))
    return found, passed_over("Keys", others)
