"""Climbing and falling under the System Reference Document 5.2. The README has its licence."""

from collections.abc import Mapping

from tracker.plugin import (
    CONDITION_WORDS,
    PITCH_KEYS,
    SHARED_RULES,
    Climber,
    Damaged,
    Healed,
    HitPointRuleset,
    HitPointTable,
    Key,
    Rule,
    Scalar,
    Sheet,
    Words,
    actions_with,
    length,
    shared_settings,
    whole,
)
from tracker_srd5 import climbing, harm, sheet

SETTINGS = shared_settings(walk_angle=40, easy_rope=5) | {
    "hold_dc": Key(whole(1, 40), "The DC to hold a partner's fall. The braced have Advantage.", 10),
    "walk_per_minute": Key(length, "A minute's travel on a ladder or easy ground.", 150),
    "climb_dc": Key(whole(1, 40), "The DC where a climb needs a check.", 15),
    "fall_margin": Key(whole(1, 40), "A check that fails by this much is a fall.", 5),
}
RULES = SHARED_RULES | {
    "pace": Rule(
        "core", "Climbing costs double movement, or triple on difficult terrain, without a Climb Speed."
    ),
    "check": Rule("core", "Few handholds or a slippery surface may call for Strength (Athletics) at DC 15."),
    "falling": Rule("core", "A fall does 1d6 for each 10 ft, up to 20d6, and whoever it hurts lands prone."),
    "slow-fall": Rule("core", "Slow Fall takes five times the monk's level off the damage."),
    "water": Rule("core", "Hitting water well, at DC 15, halves the damage."),
    "long-rest": Rule("core", "A Long Rest needs 1 Hit Point, and 16 hours since the last."),
    "hook": Rule("core", "A hook reaches 50 ft, and catches on Dexterity (Acrobatics) at DC 13."),
}


class Srd5(HitPointRuleset):
    name = "srd5"
    title = "Fifth Edition (SRD 5.2)"
    sheet_keys = sheet.KEYS
    sheet_example = "hp=24 level=3 strength=14 athletics=proficient"
    pitch_keys = PITCH_KEYS | {
        "dc": Key(whole(0, 40), "The DC of its check, whatever the ground; 0 is none.")
    }
    settings = SETTINGS
    rules = RULES
    conditions = ("prone", "poisoned", *climbing.MOTIONLESS, "incapacitated", "unconscious", "dead")
    condition_words = CONDITION_WORDS | {"grappled": Words("was grappled", "broke free", "is grappled")}
    actions = actions_with(
        climbing.Climb, climbing.Grapple, harm.Fall, harm.Injury, harm.Heal, harm.Fatigue, harm.Rest
    )
    events = (Damaged, Healed, harm.LongRested)
    body = harm.Body
    aftermath = harm.DICE

    def sheet(self, given: Mapping[str, Scalar]) -> Sheet:
        return sheet.whole_sheet(given)

    def partner_holds(self, table: HitPointTable, partner: Climber, braced: bool) -> bool:
        helps = sheet.bonuses(partner, "athletics")
        return bool(
            sheet.check(table, "partner", harm.PARTNER, partner, table.setting("hold_dc"), helps, braced)
        )

    def describe(self, character: Climber) -> list[str]:
        levels = f"{character.total_fatigue} level{'s' * (character.total_fatigue > 1)}"
        return super().describe(character) + [f"has {levels} of exhaustion"] * bool(character.fatigue)

    def vitals(self, character: Climber) -> str:
        exhaustion = f" · exhaustion {character.total_fatigue}" if character.fatigue else ""
        return super().vitals(character) + exhaustion


RULESET = Srd5()
