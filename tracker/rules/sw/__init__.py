"""Swords & Wizardry Complete, with the climbing house rules."""

from collections.abc import Mapping
from typing import Any

from tracker.model.found import FoundCharacter
from tracker.model.game import Key, Sheet
from tracker.model.parsers import whole, yes_no
from tracker.model.routes import Aid, Scalar
from tracker.model.units import Feet
from tracker.model.working import Term
from tracker.rules.shared import actions_with
from tracker.rules.shared.hit_points import Climber, Damaged, Healed, HitPointRuleset, HitPointTable
from tracker.rules.shared.routes import PITCH_KEYS
from tracker.rules.sw import climbing, falls, harm, hooks, sheet
from tracker.rules.sw.settings import RULES, SETTINGS


class SwordsAndWizardry(HitPointRuleset):
    name = "sw"
    title = "Swords & Wizardry"
    sheet_keys = sheet.KEYS
    sheet_example = "class=thief level=3 hp=9 armour=leather"
    unburdened = "armour", {"armour": "none"}
    pitch_keys = PITCH_KEYS | {
        "thieves_only": Key(yes_no, "Only thieves can try it without gear, whatever its surface suggests."),
        "rate_dice": Key(whole(0, 20), "More dice for the rate of climbing.", 0),
        "rate_per_die": Key(whole(0, 20), "Feet added to each die of the rate.", 0),
        "unstable": Key(yes_no, "A grappling hook may come loose.", False),
    }
    settings = SETTINGS
    rules = RULES
    programs = ("foundry:swords-wizardry",)
    conditions = ("prone", "incapacitated", "unconscious", "dead")
    actions = actions_with(
        climbing.Climb, hooks.Grapple, falls.Fall, harm.Rest, harm.Injury, harm.Heal, harm.SetCharacter
    )
    events = (Damaged, Healed)
    aftermath = tuple(die for die in falls.DICE if die != falls.HEIGHT)

    def sheet(self, given: Mapping[str, Scalar]) -> Sheet:
        return sheet.whole_sheet(given)

    def piton_holds(self, table: HitPointTable, faller: Climber, pitons: Aid, at: Feet, spot: Feet) -> bool:
        stake = Term(0, f"for the piton at {table.length(spot)}", pitons.id[:1])
        return falls.saves(
            table, "piton", falls.PITON, faller, stake, of=f"piton {at:g} ft up pitch {pitons.pitch}"
        )

    def rope_holds(self, table: HitPointTable, faller: Climber, rope: Aid) -> bool:
        return falls.saves(table, "belay", falls.ROPE, faller, Term(0, "for the rope", rope.id[:1]))

    def partner_holds(self, table: HitPointTable, partner: Climber, braced: bool) -> bool:
        return falls.saves(table, "belay", falls.PARTNER, partner, Term(0, "to hold on"))

    def read_export(self, program: str, data: dict[str, Any]) -> FoundCharacter:
        from tracker.rules.sw import foundry

        return foundry.character(data)


RULESET = SwordsAndWizardry()
