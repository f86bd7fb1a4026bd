"""The games. To add one, add its folder and its line here."""

from importlib import import_module
from typing import Any

from tracker.errors import BadInput
from tracker.model.names import listed
from tracker.model.ruleset import Ruleset

GAMES = {
    "sohl": "tracker.rules.sohl",
    "sw": "tracker.rules.sw",
    "gurps": "tracker.rules.gurps",
}


def ruleset_named(name: str) -> Ruleset[Any]:
    """Only the game being played is imported."""
    if name not in GAMES:
        raise BadInput(
            f"'{name}' is not a game that this release plays.", f"Choose {listed(list(GAMES), 'or')}."
        )
    ruleset: Ruleset[Any] = import_module(GAMES[name]).RULESET
    return ruleset
