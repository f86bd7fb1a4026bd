"""Completing names, routes, keys and rolls, for the plain command and for `play`."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import click

from tracker.campaign.input.choices import character_names, route_names, values_for
from tracker.errors import TrackerError
from tracker.model import parsers
from tracker.model.arguments import Field, fields_of
from tracker.model.judging import Action, AnyScene
from tracker.model.wording import folded

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def completing(words: Callable[[AnyScene, click.Context], Iterable[str]]) -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        """What comes before a comma is done with: `ada,br`."""
        done, comma, last = typed.rpartition(",")
        with suppress(TrackerError):
            offered = words(ctx.obj.campaign.scene(), ctx)
            return [done + comma + word for word in offered if folded(word).startswith(folded(last))]
        return []

    return complete


characters, routes = (
    completing(lambda scene, ctx: character_names(scene)),
    completing(lambda scene, ctx: route_names(scene)),
)


def roll_names(kind: type[Action], scene: AnyScene) -> list[str]:
    return [f"{die.name}={row}" for die in scene.ruleset.dice_of(kind) for row in die.rows or [""]]


def option_of(kind: type[Action], field: Field) -> Completer:
    return completing(lambda scene, ctx: values_for(field, scene, kind))


def rolls_of(kind: type[Action]) -> Completer:
    return completing(lambda scene, ctx: roll_names(kind, scene))


def words_of(kind: type[Action]) -> Completer:
    def words(scene: AnyScene, ctx: click.Context) -> list[str]:
        arguments = [field for field in fields_of(kind) if field.arg.positional]
        given = len([word for word in ctx.params.get("words") or () if not parsers.looks_like_roll(word)])
        due = arguments[given : given + 1] or [field for field in arguments[-1:] if field.arg.many]
        return [
            *(values_for(due[0], scene, kind) if due else []),
            *(roll_names(kind, scene) if given else []),
        ]

    return completing(words)
