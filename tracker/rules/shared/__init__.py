"""The actions and rules that every game shares. A game subclasses those that it resolves in its own way."""

from tracker.model.judging import Action
from tracker.rules.shared import aids, calls, moving, routes, setup

ACTIONS: tuple[type[Action], ...] = (
    *(setup.Begin, setup.SetRules, setup.StartSession, setup.AddCharacter, setup.SetCharacter),
    *(routes.AddRoute, routes.SetPitch),
    *(aids.Pitons, aids.Rope, aids.Remove, aids.CalledGrapple),
    *(moving.Haul, moving.Move, moving.Tie, moving.Untie),
    *(calls.Condition, calls.Note),
)


def actions_with(*own: type[Action]) -> dict[str, type[Action]]:
    """A game's actions by verb: its own, and the shared ones that it doesn't replace."""
    actions = {action.verb: action for action in own}
    return actions | {action.verb: action for action in ACTIONS if action.verb not in actions}
