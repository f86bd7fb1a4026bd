"""What a fall would do."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from msgspec import Struct

from tracker.model.judging import AnyScene
from tracker.model.movements import FallHeld
from tracker.model.routes import HAIR
from tracker.model.units import Feet
from tracker.odds.branching import BUDGET, Budget, TooMany, branches, quiet_table
from tracker.odds.forms import Known, Prospect
from tracker.rules.shared.checks import starting_point
from tracker.rules.shared.climbing import Climb
from tracker.rules.shared.drops import drop_from


class Falling(Struct):
    where: str
    distance: Feet
    roped: bool = False  # supposing that a rope were fixed
    damage: float = 0  # on average, in a game with hit points
    # Held, unhurt, each severity of wound and each condition, with its chance.
    outcomes: dict[str, float] = {}


def fall_from(where: str, along: Feet, climb: Climb, scene: AnyScene) -> Falling:
    ruleset, route, before = scene.ruleset, scene.route(climb.route), scene.character(climb.who)
    falling = Falling(where, drop_from(scene, route, climb.pitch or 1, along).distance)
    prospect = Prospect(Known(), climb, scene)
    there = quiet_table(prospect.scene_at(along, prospect.form_of(prospect.climber), along - 3 * HAIR))
    fields: dict[str, Any] = {"who": climb.who, "damage": climb.damage}
    fall = ruleset.actions["log fall"](**fields)
    outcomes, damage, had = defaultdict[str, float](float), 0.0, len(ruleset.injuries(before))
    with suppress(TooMany):
        for chance, table in branches(there, fall.judge, Budget(BUDGET // 8)) if falling.distance else ():
            after = table.character(climb.who)
            injuries, held = (
                ruleset.injuries(after)[had:],
                any(isinstance(each, FallHeld) and each.who == climb.who for each in table.events),
            )
            damage += chance * sum(injury.get("damage", 0) for injury in injuries)
            harm = [injury.get("severity", "hurt") for injury in injuries] or ["held" if held else "unhurt"]
            for outcome in [*harm, *sorted(after.conditions.keys() - before.conditions.keys() - {"prone"})]:
                outcomes[outcome] += chance
        falling.damage = round(damage, 6)
        falling.outcomes = {
            name: round(outcomes[name], 12) for name in sorted(outcomes, key=lambda name: -outcomes[name])
        }
    return falling


def falls_ahead(climb: Climb, scene: AnyScene, last: bool = False) -> list[Falling]:
    """From here, and, for someone going up, from the worst place on the pitch."""
    route = scene.route(climb.route)
    here = starting_point(scene, scene.character(climb.who), route, climb.down)
    spots = {"here": here}
    if not (climb.down or route.pitch(climb.pitch or 1).traverse):
        spots[f"the top of pitch {climb.pitch}"] = route.top(climb.pitch or 1)
    return [fall_from(where, along, climb, scene) for where, along in list(spots.items())[-last:]]
