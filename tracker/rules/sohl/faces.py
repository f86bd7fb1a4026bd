"""What a pitch asks of a climber."""

from tracker.model.routes import Pitch
from tracker.model.units import Feet
from tracker.rules.sohl.mastery import SohlTable

VERY_STEEP, SHEER = 40, 60

HOLDS = {"plentiful": 5, "few": 6}
OVERHANGS = {"occasional": 7, "frequent": 8}
HOLDLESS = 9
ROPES = {"knotted-rope": 4, "rope": 6}


def is_holdless(pitch: Pitch) -> bool:
    return pitch.holds == "none" and pitch.angle >= SHEER and not pitch.is_rope


def face(table: SohlTable, pitch: Pitch) -> tuple[int, str]:
    """The Success Value that the table gives this ground, and its name there."""
    if pitch.is_rope:
        return ROPES[pitch.surface], pitch.surface.replace("-", " ")
    if pitch.angle < VERY_STEEP:
        return 1 if pitch.angle < table.setting("steep_split") else 2, f"steep, {pitch.angle:g}°"
    if pitch.angle < SHEER:
        return 3 if pitch.angle < table.setting("very_steep_split") else 4, f"very steep, {pitch.angle:g}°"
    if is_holdless(pitch):
        return HOLDLESS, "sheer, no holds"
    if pitch.overhang in OVERHANGS:
        return OVERHANGS[pitch.overhang], f"sheer, {pitch.overhang} overhangs"
    return HOLDS[pitch.holds], f"sheer, {pitch.holds} holds"


def demand(table: SohlTable, pitch: Pitch) -> tuple[int, str]:
    need, ground = face(table, pitch)
    return int(pitch.own.get("sv", need)), ground


def step(table: SohlTable, pitch: Pitch, move: Feet) -> Feet:
    """One step of headway."""
    if pitch.is_rope:
        return move * float(table.setting("rope_step"))
    if pitch.angle < VERY_STEEP:
        return 2 * move
    return move if pitch.angle < SHEER else move / 2
