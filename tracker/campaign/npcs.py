"""Of an NPC, the players are told what they could see: no sheet, dice or numbers."""

from msgspec.structs import replace

from tracker.campaign.ruling import Ruling
from tracker.model.arguments import fields_of
from tracker.model.events import Event, Personal, Waited
from tracker.model.judging import Action, AnyScene, Verdict
from tracker.model.references import PEOPLE, referred
from tracker.model.scenery import Looked
from tracker.rules.shared.fields import figure, modifiers

BLANKS: dict[object, object] = {modifiers: (), figure: ""}


def npc_health(scene: AnyScene) -> dict[int, str]:
    return {id: scene.ruleset.health(each) for id, each in scene.state.characters.items() if each.is_npc}


def blanked(action: Action) -> Action | None:
    blanks = {each.name: BLANKS[each.arg.read] for each in fields_of(type(action)) if each.arg.read in BLANKS}
    return replace(action, **blanks).without_numbers()


def veiled(told: Ruling, rollers: set[int], before: dict[int, str], after: dict[int, str]) -> Ruling | None:
    """`before` and `after` are each NPC's health."""
    npcs, events = before.keys() | after.keys(), told.verdict.events
    affected = {
        event.who for event in events if isinstance(event, Personal) and not isinstance(event, Waited)
    }
    if not npcs & {*referred(told.action, *PEOPLE), *affected, *rollers}:
        return told
    kept: list[Event | None] = [
        each.without_numbers() if isinstance(each, Personal) and each.who in npcs else each for each in events
    ]
    kept += [Looked(id, health) for id, health in after.items() if health != before.get(id, health)]
    action = blanked(told.action) if npcs & {*told.action.actors, told.number} else told.action
    return replace(told, action=action, verdict=Verdict(tuple(filter(None, kept)))) if action else None
