"""`tracker character import` and `tracker route import`."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from tracker.campaign import Request
from tracker.cli.commands import json_option
from tracker.cli.desk import Desk
from tracker.cli.recording import placing_options, record
from tracker.cli.writing import Done, Voice, Writing
from tracker.errors import FileProblem, TrackerError
from tracker.model.names import folded
from tracker.model.readers import cast_of
from tracker.rules.shared.setup import Values, sheet_values
from tracker.telling.lines import INDENT, Line

if TYPE_CHECKING:
    from tracker.sheets.found import FoundCharacter


@contextmanager
def within(*places: str) -> Iterator[None]:
    try:
        yield
    except TrackerError as error:
        if context := ", ".join(place for place in places if place and place not in error.message):
            error.within(context)
        error.hint = error.hint or "Mend that in the file, and import it again."
        raise


def refuse_unnamed_or_twice(found: list[tuple[str, str]], what: str) -> None:
    seen: set[str] = set()
    for name, where in found:
        with within(where):
            if not name:
                raise FileProblem(f"A {what} has no name.", "Give it one in the file.")
            if folded(name) in seen:
                raise FileProblem(f"{name} is there twice.", "Remove one of them.")
        seen.add(folded(name))
    if not found:
        raise FileProblem(f"There is no {what} in it.", f"tracker {what} import --help")


def remark(text: str) -> list[Line]:
    return [Line(INDENT + row, "faint") for row in textwrap.wrap(text, 100)]


def import_character(
    desk: Desk, voice: Voice, params: dict[str, Any], found: "FoundCharacter", extra: Values
) -> Done:
    """A known character gets only the keys that differ, and keeps their state."""
    scene = desk.campaign.scene(params["before"])
    values = (
        sheet_values(
            [f"{key}={'' if value is None else value}" for key, value in found.values.items()], scene
        )
        | extra
    )
    known = next(
        (each for each in scene.state.characters.values() if folded(each.name) == folded(found.name)), None
    )
    had, lengths = known.sheet if known else {}, cast_of(scene).length_keys
    changed = {key for key, value in values.items() if value != had.get(key, "")}
    # A changed key would otherwise clear its rival.
    changed |= {rival for key, rival in scene.ruleset.rival_keys.items() if key in changed}
    if known and not changed:
        return Done(lines=[Line(f"{known.name} is unchanged.")])
    sheet = {
        key: f"{value}ft" if value and key in lengths else value
        for key, value in values.items()
        if key in changed
    }
    verb, options = (
        ("character set", {"who": known.name}) if known else ("character add", {"name": found.name})
    )
    done = record(desk, voice, params, verb, Request({**options, "sheet": sheet}, secret=params["secret"]))
    defaulted = [
        key for key in scene.ruleset.sheet_keys if "." not in key and (had | values).get(key, "") == ""
    ]
    done.lines += remark(
        " ".join([*found.remarks, f"Left at the default: {', '.join(defaulted) or 'nothing'}."])
    )
    return done


@click.command("import", cls=Writing, params=placing_options(), example="tracker character import party.csv")
@click.argument("file")
@click.argument("overrides", nargs=-1, metavar="[KEY=VALUE]...")
@json_option
def characters(desk: Desk, voice: Voice, file: str, overrides: tuple[str, ...], **params: Any) -> Done:
    """Read characters from CSV, TOML, a GCS sheet or a Foundry actor: all of them, or none.

    A table has a name column, and a column for any key of `character add`. Someone already in the campaign
    has their sheet updated, and keeps their position and injuries. KEY=VALUE overrides the file.
    """
    from tracker.sheets import read_characters

    done, extra = Done(), sheet_values(list(overrides), desk.campaign.scene())
    with within(file):
        found = read_characters(file, desk.campaign.ruleset)
        refuse_unnamed_or_twice([(each.name, each.where) for each in found], "character")
        for each in found:
            with within(each.where):
                done.add(import_character(desk, voice, params, each, extra))
    done.report = {
        "ruling": done.last,
        "characters": [each.name for each in found],
    }
    return done


@click.command("import", cls=Writing, params=placing_options(), example="tracker route import routes.csv")
@click.argument("file")
@json_option
def routes(desk: Desk, voice: Voice, file: str, **params: Any) -> Done:
    """Read routes from CSV or TOML: all of them, or none.

    A table has a row for each pitch, from the foot up: a route column, a length column, and a column for
    the landing or any pitch key of `route add`.
    """
    from tracker.sheets import read_routes

    done = Done()
    with within(file):
        found = read_routes(file, desk.campaign.ruleset)
        refuse_unnamed_or_twice([(each.name, each.where) for each in found], "route")
        for each in found:
            options = {"name": each.name, "pitches": each.pitches, "landing": each.landing}
            with within(each.where, each.name):
                done.add(record(desk, voice, params, "route add", Request(options, secret=params["secret"])))
    done.lines += remark(
        "A key that a pitch doesn't give has its default. `tracker route show NAME` draws a route."
    )
    done.report = {
        "ruling": done.last,
        "routes": [each.name for each in found],
    }
    return done
