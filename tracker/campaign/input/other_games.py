"""Refusing a command, option or roll that belongs to another game, and saying so."""

from collections.abc import Callable
from typing import Any

from tracker.errors import Refusal
from tracker.model.arguments import fields_of
from tracker.model.judging import Action, Ruleset
from tracker.model.wording import listed
from tracker.rules import every_ruleset


def refuse_foreign(
    ruleset: Ruleset[Any], verb: str, what: str, has_it: Callable[[type[Action]], bool]
) -> None:
    """Call this once the campaign's own game is known not to have it: it loads every other game."""
    others = [game for game in every_ruleset() if game is not ruleset]
    if owners := [game.title for game in others if verb in game.actions and has_it(game.actions[verb])]:
        raise Refusal(
            f"{what} belongs to {listed(owners)}; this campaign plays {ruleset.title}.",
            f"tracker {verb if verb in ruleset.actions else verb.split()[0]} --help",
        )


def refuse_foreign_verb(ruleset: Ruleset[Any], verb: str) -> None:
    refuse_foreign(ruleset, verb, f"'{verb}'", lambda kind: True)


def refuse_foreign_option(ruleset: Ruleset[Any], verb: str, option: str) -> None:
    refuse_foreign(ruleset, verb, option, lambda kind: any(each.label == option for each in fields_of(kind)))


def refuse_foreign_roll(ruleset: Ruleset[Any], verb: str, name: str) -> None:
    refuse_foreign(ruleset, verb, f"The {name} roll", lambda kind: any(die.name == name for die in kind.dice))
