"""How far a climb that is repeated means to go."""

from tracker.errors import BadInput
from tracker.model import parsers
from tracker.model.judging import AnyScene
from tracker.model.routes import HAIR, Route
from tracker.model.units import Feet

GOALS = {"ledge": "ledge", "top": "top", "far": "top", "foot": "foot", "bottom": "foot", "near": "foot"}


def goal(text: str, scene: AnyScene) -> str | Feet:
    if text.lower() in GOALS:
        return GOALS[text.lower()]
    if text.isalpha():
        raise BadInput(f"'{text}' is not ledge, top, foot or a length.")
    return parsers.distance(text, scene)


def next_footing(route: Route, along: Feet, down: bool) -> Feet:
    ahead = [
        end
        for end in route.ends
        if (end < along - HAIR if down else end > along + HAIR) and route.is_footing(end)
    ]
    return (max if down else min)(ahead, default=along)
