"""The games: those built in, and any that is installed with an entry point in `tracker.games`."""

from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from tracker.errors import BadInput, TrackerError
from tracker.model.judging import Ruleset
from tracker.model.wording import listed

BUILT_IN = ("sohl", "sw", "gurps")


@cache
def plug_ins() -> dict[str, Any]:
    """Looking for them is slow, so it is done only for a listing, or a name that isn't built in."""
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="tracker.games") if point.name not in BUILT_IN}


def game_names() -> list[str]:
    return [*BUILT_IN, *sorted(plug_ins())]


def is_installed(name: str) -> bool:
    return name in BUILT_IN or name in plug_ins()


def ruleset_named(name: str) -> Ruleset[Any]:
    """Only the game being played is imported."""
    if not is_installed(name):
        raise BadInput(f"'{name}' is not a game that is installed.", f"Choose {listed(game_names(), 'or')}.")
    try:
        ruleset: Ruleset[Any] = (
            import_module(f"{__name__}.{name}").RULESET if name in BUILT_IN else plug_ins()[name].load()
        )
    except (ImportError, AttributeError) as error:
        raise TrackerError(f"The game '{name}' can't be loaded: {error}.", "Upgrade its package.") from error
    return ruleset


def every_ruleset() -> list[Ruleset[Any]]:
    """For a hint, which another game's broken package mustn't spoil."""
    rulesets = []
    for name in game_names():
        with suppress(TrackerError):
            rulesets.append(ruleset_named(name))
    return rulesets
