"""What can go in an action's fields, for help, completion and forms."""

from collections.abc import Mapping
from typing import Any

from tracker.campaign.input.groups import sole_actor
from tracker.model import parsers
from tracker.model.arguments import Field, fields_of
from tracker.model.game import Key
from tracker.model.judging import Action, AnyScene, Ruleset

# The verbs of `log`, by what a GM is doing. Any others of a game's go with the last.
SECTIONS = {
    "Moving": "climb abseil haul fall move leave",
    "Ropes and gear": "tie untie pitons rope grapple remove cut found gear give",
    "Harm and recovery": "injury fatigue condition rest stanch treat heal",
    "The scene": "weather note",
}


def description(kind: type[Action]) -> str:
    return next(base.__doc__ for base in kind.__mro__ if base.__doc__)


def character_names(scene: AnyScene) -> list[str]:
    return [each.name for each in scene.state.in_play]


def route_names(scene: AnyScene) -> list[str]:
    return [each.name for each in scene.state.listed_routes]


def keys_of(kind: type[Action], ruleset: Ruleset[Any]) -> Mapping[str, Key]:
    return next((field.arg.keys(ruleset) for field in fields_of(kind) if field.arg.keys), {})


def values_for(field: Field, scene: AnyScene, kind: type[Action]) -> list[str]:
    if kind.for_the_retired:
        return [each.name for each in scene.state.characters.values() if each.retired]
    if field.arg.read in (parsers.character, parsers.characters):
        several = field.arg.many or field.name == sole_actor(kind)
        return character_names(scene) + (parsers.group_words(scene) if several else [])
    if field.arg.read is parsers.route:
        return route_names(scene)
    if field.arg.metavar == "KEY=VALUE":
        return [f"{key}=" for key in keys_of(kind, scene.ruleset) if "." not in key]
    if kind.verb == "log condition" and field.arg.metavar == "NAME":
        return list(scene.ruleset.conditions)
    return [word for word in field.arg.metavar.split("|") if word.islower()]
