"""All that a game's package may import. docs/writing-a-game.md describes these names, and they are kept."""

from tracker.errors import BadInput, Refusal
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.dice import Die
from tracker.model.events import Event, FatigueChanged, Personal
from tracker.model.game import CONDITION_WORDS, DEEDS, Key, Sheet, Words, remembered
from tracker.model.judging import Action, Table
from tracker.model.parsers import choice, distance, duration, length, number, whole, yes_no
from tracker.model.references import Amount, CharacterId, InjuryId
from tracker.model.routes import POOR, SLICK, Aid, Pitch, Route, Scalar
from tracker.model.state import Character
from tracker.model.units import DAY, HOUR, MINUTE, Feet, full_parts_of, parts_of
from tracker.model.working import Rule, Term, total_of
from tracker.rules.shared import actions_with
from tracker.rules.shared.calls import Fatigue, Injury
from tracker.rules.shared.climbing import Climb
from tracker.rules.shared.drops import Drop
from tracker.rules.shared.falls import Fall
from tracker.rules.shared.fields import Figure, Mods, Who, rolled
from tracker.rules.shared.hit_points import (
    Body,
    Climber,
    Damaged,
    Heal,
    Healed,
    HitPointRuleset,
    HitPointTable,
    heal,
    periods_ended,
)
from tracker.rules.shared.legs import Leg, advance, use
from tracker.rules.shared.resting import Rest
from tracker.rules.shared.ropes import Grapple
from tracker.rules.shared.routes import PITCH_KEYS
from tracker.rules.shared.settings import SHARED_KEYS, SHARED_RULES, shared_settings
from tracker.rules.shared.settling import SharedRuleset

__all__ = [
    "CONDITION_WORDS", "DAY", "DEEDS", "HOUR", "MINUTE", "PITCH_KEYS", "POOR", "SHARED_KEYS",
    "SHARED_RULES", "SLICK", "Action", "Aid", "Amount", "Arg", "BadInput", "Body", "Cast", "Character",
    "CharacterId", "Climb", "Climber", "Damaged", "Die", "Drop", "Event", "Fall", "Fatigue",
    "FatigueChanged", "Feet", "Figure", "Grapple", "Heal", "Healed", "HitPointRuleset", "HitPointTable",
    "Injury", "InjuryId", "Key", "Leg", "Mods", "Personal", "Pitch", "Refusal", "Rest", "Route", "Rule",
    "Scalar", "SharedRuleset", "Sheet", "Table", "Term", "Who", "Words", "actions_with", "advance",
    "choice", "distance", "duration", "full_parts_of", "heal", "length", "number", "parts_of",
    "periods_ended", "remembered", "rolled", "shared_settings", "total_of", "use", "whole", "yes_no",
]  # fmt: skip
