"""Lizard Climb's modifiers, and the catch."""

from typing import Annotated

from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.movements import FallHeld
from tracker.model.routes import HAIR, Pitch, Route
from tracker.model.units import YARD, Feet, full_parts_of
from tracker.model.working import Term
from tracker.rules.gurps.sheet import whole_sheet
from tracker.rules.gurps.success import succeeds, three_dice
from tracker.rules.shared.drops import Drop
from tracker.rules.shared.hit_points import Climber, HitPointTable

TOUCH, CATCH = three_dice("touch"), three_dice("catch")

SMOOTH = ("glass", "steel")
SURFACES = {"rock": 2, "bark": 2, "glass": -2, "steel": -2}
CONDITIONS = {"dry": 0, "wet": -1, "icy": -3, "slimy": -3, "greased": -5}
ALL_LIMBS = 4

Limbs = Annotated[
    int, Arg("Lizard Climb: the limbs on the wall, if not 4.", parsers.whole(1, ALL_LIMBS), "N")
]
Back = Annotated[bool, Arg("Lizard Climb: with their back to the wall.")]
Fallen = Annotated[Feet, Arg("Lizard Climb: how far they drop before the catch.", parsers.distance, "LENGTH")]
NoCatch = Annotated[bool, Arg("Lizard Climb: the wall is out of reach in a fall.")]


def knows_lizard_climb(character: Climber) -> bool:
    return "lizard_climb" in character.sheet


def is_flat(pitch: Pitch) -> bool:
    return not pitch.is_rope and bool(pitch.own.get("flat", True))


def is_ceiling(table: HitPointTable, pitch: Pitch) -> bool:
    return pitch.angle > 90 and not pitch.is_rope and pitch.angle >= table.setting("ceiling_angle")


def hindrances(table: HitPointTable, climber: Climber, pitch: Pitch) -> list[Term]:
    """Encumbrance and the pitch's condition, which count against both skills."""
    condition = (
        CONDITIONS[pitch.condition] if pitch.condition in CONDITIONS else table.setting("poor_condition")
    )
    return [Term(-whole_sheet(climber.sheet)["encumbrance"], "encumbrance"), Term(condition, pitch.condition)]


def lizard_climb(table: HitPointTable, climber: Climber, pitch: Pitch, limbs: int, back: bool) -> list[Term]:
    sheet = whole_sheet(climber.sheet)
    return [
        Term(sheet["lizard_climb"], "Lizard Climb"),
        Term(SURFACES.get(pitch.surface, 0), f"for {pitch.surface}"),
        Term(2 if pitch.angle < 90 else 0, "for the slope"),
        *hindrances(table, climber, pitch),
        Term(-2 * (ALL_LIMBS - limbs), f"for {limbs} of {ALL_LIMBS} limbs"),
        Term(2 if sheet["claws"] and not back and pitch.surface not in SMOOTH else 0, "for claws"),
        Term(pitch.mod, "for this pitch"),
    ]


def lower_by(route: Route, drop: Drop, height: Feet) -> Feet:
    """The spot that much below. The route has no spot under a traverse or in a chasm, so those stop it."""
    along = drop.start
    for number in range(drop.number, 0, -1):
        pitch, room = route.pitch(number), along - route.foot(number)
        if not pitch.rise(1):
            break
        if pitch.rise(room) >= height:
            return route.snapped(along - height / pitch.rise(1))
        along, height = route.foot(number), height - pitch.rise(room)
        if pitch.drop:
            break
    return along


def catches(
    table: HitPointTable,
    faller: Climber,
    drop: Drop,
    skill: list[Term],
    fallen: Feet,
    shock: int,
) -> bool:
    """One try, and none if the ground comes first."""
    if (route := drop.wall) is None or fallen >= drop.distance - HAIR:
        return False
    speed = Term(-full_parts_of(fallen, 5 * YARD), f"for {table.length(fallen)} fallen")
    touch = [Term(whole_sheet(faller.sheet)["dx"], "DX to touch the wall"), Term(-shock, "shock")]
    catch = [Term(skill[0].value, "Lizard Climb to catch it"), *skill[1:], speed, Term(-shock, "shock")]
    if succeeds(table, "catch", TOUCH, faller, touch) and succeeds(table, "catch", CATCH, faller, catch):
        end = max(lower_by(route, drop, fallen), drop.end)
        table.emit(FallHeld(faller.id, route.id, end, start=drop.start, held_by="catch"))
        return True
    return False
