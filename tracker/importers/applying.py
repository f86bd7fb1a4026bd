"""From a file's bytes to rulings: all of them, or none."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from tracker.campaign import Campaign, Request
from tracker.campaign.input.options import build, remark
from tracker.campaign.orders import NewRuling
from tracker.errors import BadInput, FileProblem, TrackerError
from tracker.importers import gear
from tracker.importers.changes import Merged, merged
from tracker.importers.formats import read_characters, read_routes
from tracker.importers.known import Known, chosen_by_name, everyone, lookalike, matched
from tracker.importers.outcome import Entry, Imported
from tracker.importers.routes_again import left_alone, routes_by_name
from tracker.model.found import FoundCharacter
from tracker.model.judging import Action, AnyScene
from tracker.model.parsers import cast_of
from tracker.model.wording import folded, listed, quoted
from tracker.rules.shared.routes import AddRoute
from tracker.rules.shared.setup import Reading, Values, character_name, filled, refuse_crowd, sheet_values

MEND = "Mend that in the file, and import it again."
MOST_FAULTS = 6
FEW = 20  # more newcomers than this are a new list, and not new names


@contextmanager
def within(*places: str) -> Iterator[None]:
    try:
        yield
    except TrackerError as error:
        if context := ", ".join(place for place in places if place and not error.message.startswith(place)):
            error.within(context)
        error.hint = error.hint or MEND
        raise


class Clerk:
    """Records one import's rulings on the terms that were asked, or in a dry run only judges them."""

    def __init__(self, campaign: Campaign, verb: str, how: Request) -> None:
        self.campaign, self.how = campaign, how
        self.terms = campaign.terms_of(verb, replace(how, dry_run=how.before is not None and how.dry_run))
        self.scene = campaign.scene() if how.before is None else campaign.scene_before(how.before)
        self.cast = cast_of(self.scene)

    def enter(self, name: str, action: Action) -> Entry:
        how = self.how
        order = NewRuling(action, (), remark(how.note, self.scene), bool(how.secret), how.before)
        if how.dry_run and how.before is None:
            return Entry(name, self.campaign.referee.rule_on(order, self.terms, self.scene)[0])
        result = self.campaign.perform(order, self.terms)
        return Entry(name, result.ruling, result if result.outcome else None)

    def finished(self, what: str, entries: list[Entry], remarks: list[str]) -> Imported:
        return Imported(what, entries, remarks, self.campaign.scene(), not self.how.dry_run)


def refuse_none_or_twice(found: Sequence[tuple[str, str]], what: str) -> None:
    seen: set[str] = set()
    for name, where in found:
        if folded(name) in seen:
            raise FileProblem(f"{where}: {name} is there twice.", "Rename or remove one of them.")
        seen.add(folded(name))
    if not found:
        raise FileProblem(f"There is no {what} in it.", f"tracker {what} import --help")


def mend_name(found: FoundCharacter, given: str | None, scene: AnyScene) -> None:
    """With a name given, the file's own need only serve to know the character by."""
    written, found.name = found.name, " ".join(found.name.replace(",", " ").split())
    if given:
        return
    hint = "Give them a name in the file." if found.where else "Give them a name with --name NAME."
    if not found.name:
        raise FileProblem("A character has no name.", hint)
    try:
        character_name(found.name, scene)
    except BadInput as error:
        error.hint = hint.replace("a name", "another name")
        raise
    if "," in written:
        found.remarks.insert(0, f"'{written}' loses its comma, which would part one climber from the next.")


@contextmanager
def overridable(found: FoundCharacter, scene: AnyScene) -> Iterator[None]:
    """A hint that was meant for a typed sheet is turned to what can be done about a file."""
    try:
        yield
    except TrackerError as error:
        key = error.field
        if key in scene.ruleset.sheet_keys and not found.where:
            error.hint = f"Give your own after the file's name, as {key}=VALUE."
        elif key in scene.ruleset.sheet_keys:
            error.hint = f"{error.hint or MEND} If that column is for something else, rename it."
            if key in cast_of(scene).weight_keys:
                error.hint = f"Write it as 80lb or 40kg, or give a column its unit, as in {key.title()} (kg)."
        elif re.search(r"\w=\w+\.$", error.hint):
            error.hint += (
                f" That goes {'in a column, or for every row ' * bool(found.where)}after the file's name."
            )
        raise


def add(clerk: Clerk, name: str, sheet: Values, read: Reading) -> Entry:
    game = clerk.scene.ruleset
    fields: dict[str, Any] = {"name": name, "sheet": sheet, "read": read}
    entry = clerk.enter(name, game.actions["character add"](**fields))
    defaulted = [key for key in game.sheet_keys if "." not in key and key not in {*sheet, "npc", "group"}]
    entry.remarks.append(f"Left at the default: {', '.join(defaulted) or 'nothing'}.")
    return entry


def update(clerk: Clerk, known: Known, sheet: Values, read: Reading) -> Entry:
    character, game = known.character, clerk.scene.ruleset
    # A name that was given is remembered only by a ruling.
    if not sheet and folded(read.name) in known.names | known.names_in_files:
        return Entry(character.name)
    fields: dict[str, Any] = {"who": character.id, "sheet": sheet, "read": read}
    entry = clerk.enter(character.name, game.actions["character set"](**fields))
    cleared = {game.rival_keys[key]: "" for key in filled(sheet) if key in game.rival_keys}
    old, new = game.sheet(character.sheet), game.sheet(filled(character.sheet | cleared | sheet))
    entry.changes = {
        key: (old.get(key), new.get(key)) for key in cleared | sheet if old.get(key) != new.get(key)
    }
    return entry


def merges(
    found: list[FoundCharacter], matches: list[Known | None], overrides: Values, scene: AnyScene
) -> list[Merged]:
    """Every row is read before any is refused, so that one visit to the file mends them all."""
    done, faults = [], []
    for each, known in zip(found, matches, strict=True):
        texts = {key: "" if value is None else str(value) for key, value in each.values.items()}
        try:
            with within(each.where), overridable(each, scene):
                done.append(merged(texts, overrides, known, scene))
        except BadInput as fault:
            faults.append(fault)
    if faults:
        more = [f"And {len(faults) - MOST_FAULTS} more."] * (len(faults) > MOST_FAULTS)
        faults[0].message = " ".join([each.message for each in faults[:MOST_FAULTS]] + more)
        raise faults[0]
    return done


def if_renamed(name: str, merge: Merged, absent: list[Known]) -> list[str]:
    if not (other := lookalike(name, merge.news, absent)):
        return []
    old = other.character.name
    return [
        f"If this is {old}, don't keep this import, but run it again after: "
        f"tracker character rename {quoted(old)} {quoted(name)}"
    ]


def import_character(
    clerk: Clerk, found: FoundCharacter, known: Known | None, name: str | None, merge: Merged
) -> Entry:
    scene = clerk.scene
    with overridable(found, scene):
        read = Reading(
            (found.name or name or "")[:200], {key: text[:200] for key, text in merge.news.items()}
        )
        entry = (
            update(clerk, known, merge.sheet, read)
            if known
            else add(clerk, name or found.name, merge.sheet, read)
        )
    if entry.ruling:
        unused = list(dict.fromkeys(found.unused))[:20]
        entry.remarks[:0] = found.remarks + [f"Not used, and yours to rule on: {listed(unused)}."] * bool(
            unused
        )
        if not (known and known.character.gear):
            entry.gear = gear.offer(entry.name, found.carried, clerk.cast)
    if known:
        had = scene.ruleset.sheet(known.character.sheet)
        entry.kept = {key: (had.get(key), said) for key, said in merge.kept.items() if had.get(key) != said}
        for key, rival in scene.ruleset.rival_keys.items():
            if key not in known.character.sheet and rival in entry.kept:
                entry.kept.pop(key, None)  # it only follows from the one that was set
        entry.remarks += [f"{entry.name} stays retired."] * known.character.retired
        if folded(entry.name) != folded(name or found.name):
            another = "" if found.where else " To add another from this file, give a new --name."
            entry.remarks.insert(0, f"{name or found.name} is now called {entry.name}.{another}")
    return entry


def import_characters(
    campaign: Campaign,
    file: str,
    data: bytes,
    how: Request,
    name: str | None = None,
    table: str | None = None,
) -> Imported:
    """`file` is only a name, for messages and its extension. The request's words are KEY=VALUE overrides."""

    def work() -> Imported:
        clerk = Clerk(campaign, "character add", how)
        scene, entries = clerk.scene, []
        overrides = sheet_values(list(how.words), scene)
        given = None if name is None else character_name(name, scene)
        with within(file):
            found, remarks = read_characters(file, data, scene, table, overrides)
            if given and len(found) > 1:
                raise BadInput(f"--name is for one character, and it has {len(found)}.", "Leave it out.")
            for each in found:
                with within(each.where):
                    mend_name(each, given, scene)
            refuse_none_or_twice([(each.name, each.where) for each in found], "character")
            known, names = everyone(campaign, scene, how.before), [each.name for each in found]
            matches = [chosen_by_name(known, given, names[0])] if given else matched(known, names)
            refuse_crowd(len(known) + sum(each is None for each in matches))
            present = {each.character.id for each in matches if each}
            absent = [each for each in known if each.texts and each.character.id not in present]
            for each, match, merge in zip(
                found, matches, merges(found, matches, overrides, scene), strict=True
            ):
                with within(each.where):
                    entries.append(import_character(clerk, each, match, given, merge))
                if not (match or given) and len(found) - len(present) <= FEW:
                    entries[-1].advice += if_renamed(each.name, merge, absent)
        return clerk.finished("character", entries, remarks)

    return campaign.atomically(work)


def import_routes(
    campaign: Campaign, file: str, data: bytes, how: Request, table: str | None = None
) -> Imported:
    def work() -> Imported:
        clerk, entries = Clerk(campaign, "route add", how), []
        with within(file):
            found, remarks = read_routes(file, data, clerk.scene, table)
            refuse_none_or_twice([(each.name, each.where) for each in found], "route")
            known = routes_by_name(campaign, clerk.scene, how.before)
            # If the file has caught up with a new name, the old one is free for another route.
            names = {folded(each.name) for each in found}
            for each in found:
                old = known.get(folded(each.name))
                if old and folded(old.now.name) in names - {folded(each.name)}:
                    old = None
                options = {"name": each.name, "pitches": each.pitches, "landing": each.landing}
                with within(each.where, each.name):
                    action = build(clerk.scene.ruleset.actions["route add"], options, clerk.scene)
                    if old and isinstance(action, AddRoute):
                        entries.append(Entry(old.now.name, remarks=left_alone(action, old, clerk.scene)))
                    else:
                        entries.append(clerk.enter(each.name, action))
        if any(each.ruling for each in entries):
            remarks.append(
                "A key that a pitch doesn't give has its default. `tracker route show NAME` draws a route."
            )
        return clerk.finished("route", entries, remarks)

    return campaign.atomically(work)
