"""From what a file holds to rulings: all of them, or none."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign import Campaign, Request, Result
from tracker.campaign.orders import NewRuling
from tracker.errors import FileProblem, TrackerError
from tracker.importers import read_characters, read_routes
from tracker.model.found import FoundCharacter
from tracker.model.judging import AnyScene
from tracker.model.parsers import cast_of
from tracker.model.wording import folded
from tracker.rules.shared.setup import Values, character_name, sheet_values


class Imported(Struct):
    name: str
    results: list[Result]  # none, if nothing has changed
    remark: str = ""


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


def import_character(
    campaign: Campaign, scene: AnyScene, found: FoundCharacter, extra: Values, how: Request
) -> Imported:
    """A known character gets only the keys that differ, and keeps their state."""
    weights = cast_of(scene).weight_keys  # in a file, a bare one is pounds
    typed = [
        f"{key}={'' if value is None else value}" + "lb" * (key in weights and str(value)[-1:].isdigit())
        for key, value in found.values.items()
    ]
    values = sheet_values(typed, scene) | extra
    known = next(
        (each for each in scene.state.characters.values() if folded(each.name) == folded(found.name)), None
    )
    had = known.sheet if known else {}
    changed = {key for key, value in values.items() if value != had.get(key, "")}
    # A changed key would otherwise clear its rival.
    changed |= {rival for key, rival in scene.ruleset.rival_keys.items() if key in changed}
    if known and not changed:
        return Imported(known.name, [])
    sheet = {key: value for key, value in values.items() if key in changed}
    verb, who = (
        ("character set", {"who": known.id})
        if known
        else ("character add", {"name": character_name(found.name, scene)})
    )
    fields: dict[str, Any] = {**who, "sheet": sheet}
    action = scene.ruleset.actions[verb](**fields)
    result = campaign.perform(
        NewRuling(action, secret=bool(how.secret), before=how.before), campaign.terms_of(verb, how)
    )
    defaulted = [
        key for key in scene.ruleset.sheet_keys if "." not in key and (had | values).get(key, "") == ""
    ]
    return Imported(
        found.name,
        [result],
        " ".join([*found.remarks, f"Left at the default: {', '.join(defaulted) or 'nothing'}."]),
    )


def import_characters(campaign: Campaign, path: str, how: Request) -> list[Imported]:
    """The request's words override the file, as KEY=VALUE."""
    scene = campaign.scene() if how.before is None else campaign.scene_before(how.before)
    extra, imported = sheet_values(list(how.words), scene), []
    with within(path):
        found = read_characters(path, campaign.ruleset)
        refuse_unnamed_or_twice([(each.name, each.where) for each in found], "character")
        for each in found:
            with within(each.where):
                imported.append(import_character(campaign, scene, each, extra, how))
    return imported


def import_routes(campaign: Campaign, path: str, how: Request) -> list[Imported]:
    imported = []
    with within(path):
        found = read_routes(path, campaign.ruleset)
        refuse_unnamed_or_twice([(each.name, each.where) for each in found], "route")
        for each in found:
            options = {"name": each.name, "pitches": each.pitches, "landing": each.landing}
            with within(each.where, each.name):
                imported.append(
                    Imported(each.name, campaign.submit("route add", replace(how, options=options)))
                )
    imported[
        -1
    ].remark = "A key that a pitch doesn't give has its default. `tracker route show NAME` draws a route."
    return imported
