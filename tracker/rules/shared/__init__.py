"""The actions and rules that every game shares. A game subclasses those that it resolves in its own way."""

from tracker.model.judging import Action
from tracker.rules.shared import (
    calls,
    casting,
    finding,
    gear,
    moving,
    pitons,
    resting,
    ropes,
    routes,
    setup,
    ties,
    weather,
)
from tracker.rules.shared.climbing import abseil_of

ACTIONS: tuple[type[Action], ...] = (
    *(setup.Begin, setup.SetRules, setup.StartSession, setup.AddCharacter, setup.SetCharacter),
    *(routes.AddRoute, routes.SetPitch, routes.ExtendRoute, casting.RenameRoute),
    *(casting.RenameCharacter, casting.Retire, casting.Return, casting.Leave, weather.SetWeather),
    *(pitons.Pitons, ropes.Rope, ropes.Remove, ropes.CalledGrapple, finding.Found, finding.Cut),
    *(moving.Haul, moving.Move, ties.TieIn, ties.Untie, gear.Gear, gear.Give),
    *(calls.Condition, calls.Note, resting.Rest),
)


def actions_with(*own: type[Action]) -> dict[str, type[Action]]:
    """A game's actions by verb: its own, and the shared ones that it doesn't replace."""
    actions = {action.verb: action for action in own}
    actions["log abseil"] = abseil_of(actions["log climb"])
    return actions | {action.verb: action for action in ACTIONS if action.verb not in actions}
