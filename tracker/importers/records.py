"""From a table's rows to characters and routes."""

from importlib import import_module

from msgspec import Struct

from tracker.errors import FileProblem
from tracker.importers.gear import items_in
from tracker.importers.headings import Headings, plain
from tracker.importers.pitches import checked, pitch_text, word_for
from tracker.importers.tables import Record, Table
from tracker.model.found import FoundCharacter
from tracker.model.wording import folded

WORDY = ("sw", "gurps")  # the games whose tables have words of their own, such as Chain mail or Light
GEAR = ("gear", "equipment", "inventory", "items", "kit")


class FoundRoute(Struct):
    name: str
    pitches: list[str]
    landing: str = ""
    where: str = ""


def columns_read_by(game: str) -> tuple[str, ...]:
    return tuple(import_module(f"tracker.rules.{game}.traits").COLUMNS) if game in WORDY else ()


def character(record: Record, game: str) -> FoundCharacter:
    found = FoundCharacter(record.name, dict(record.values), record.where)
    if game in WORDY:
        import_module(f"tracker.rules.{game}.traits").read_row(found, record.others)
    found.carried += [item for heading in GEAR for item in items_in(record.others.get(heading, ""))]
    return found


def nameless(where: str) -> FileProblem:
    return FileProblem(f"{where}: A route has no name.", "Give it one in the file.")


def routes(table: Table, headings: Headings) -> list[FoundRoute]:
    """A row a pitch, from the foot up. A row with no route's name goes on with the one above."""
    found: dict[str, FoundRoute] = {}
    name, by_height = "", "height" in plain(table.headings.get("length", ""))
    for record in table.records:
        name, row, where = record.name or name, dict(record.values), record.where
        if not name:
            raise nameless(where)
        route = found.setdefault(folded(name), FoundRoute(name, [], where=where))
        landing, number = row.pop("landing", "").lower(), row.pop("pitch", "")
        if landing and route.landing not in ("", landing):
            raise FileProblem(
                f"{where}: {name} already has a {route.landing} landing.", "Give a route one landing."
            )
        if number and number != str(len(route.pitches) + 1):
            raise FileProblem(
                f"{where}: pitch {number} of {name} is where pitch {len(route.pitches) + 1} should be.",
                "List each route's pitches in order, from the foot up.",
            )
        route.landing = route.landing or (landing and checked("landing", landing, where, headings))
        if not (number or any(row.values())):
            continue  # its name is on a row of its own
        if not row.get("length"):
            raise FileProblem(f"{where}: a pitch of {name} has no length.", "Give it in a Length column.")
        if by_height and word_for("angle", row.get("angle") or "90", headings).removesuffix("°") != "90":
            raise FileProblem(
                f"{where}: a pitch that isn't upright is longer than it is high.",
                "Give it along the surface, in a Length column.",
            )
        route.pitches.append(pitch_text(row, where, headings))
    if bare := next((each for each in found.values() if not each.pitches), None):
        raise FileProblem(f"{bare.where}: {bare.name} has no length.", "Give it in a Length column.")
    return list(found.values())
