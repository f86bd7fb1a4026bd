"""GURPS Fourth Edition, with Lizard Climb."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.model.events import Event
from tracker.model.found import FoundCharacter
from tracker.model.game import CONDITION_WORDS, Key, Sheet, Words
from tracker.model.parsers import yes_no
from tracker.model.routes import Aid, Scalar
from tracker.model.units import show_number
from tracker.model.working import Term
from tracker.rules.gurps import actions, climbing, harm, recovery, sheet
from tracker.rules.gurps.actions import Dodged
from tracker.rules.gurps.falls import PARTNER
from tracker.rules.gurps.settings import RULES, SETTINGS
from tracker.rules.gurps.success import succeeds
from tracker.rules.shared import actions_with
from tracker.rules.shared.hit_points import Climber, Damaged, Heal, Healed, HitPointRuleset, HitPointTable
from tracker.rules.shared.routes import PITCH_KEYS


class Gurps(HitPointRuleset):
    name = "gurps"
    title = "GURPS"
    sheet_keys = sheet.KEYS
    sheet_example = "st=11 dx=12 climbing=13"
    rival_keys = {"encumbrance": "load", "load": "encumbrance"}
    unburdened = "armour or load", {"encumbrance": 0, "load": 0}
    pitch_keys = PITCH_KEYS | {
        "flat": Key(yes_no, "Lizard Climb can take it head on. A rope never is.", True)
    }
    settings = SETTINGS
    rules = RULES
    programs = ("gcs", "foundry:gurps")
    conditions = (
        "prone",
        "stunned",
        "reeling",
        "tired",
        "incapacitated",
        "unconscious",
        "mortally-wounded",
        "dead",
    )
    condition_words = CONDITION_WORDS | {
        "mortally-wounded": Words("was mortally wounded", "was out of danger", "is dying")
    }
    blows = ((1 / 2, "took a major wound"), *HitPointRuleset.blows[1:])
    scar = "a major wound"
    aftermath = actions.Fall.dice
    actions = actions_with(
        *(climbing.Climb, actions.Pitons, actions.Rope, actions.Remove, actions.Grapple, actions.Haul),
        *(actions.Fall, actions.Dodge, recovery.Rest, harm.Injury, Heal, harm.Fatigue),
    )
    events = (Damaged, Healed, Dodged, harm.Shocked)

    def sheet(self, given: Mapping[str, Scalar]) -> Sheet:
        return sheet.whole_sheet(given)

    def strength(self, character: Climber) -> int:
        return int(self.sheet(character.sheet)["st"])

    def rope_holds(self, table: HitPointTable, faller: Climber, rope: Aid) -> bool:
        table.show("rope-holds", outcome="The fixed rope holds", detail=True)
        table.wait_for(faller, rope)
        return True

    def partner_holds(self, table: HitPointTable, partner: Climber, braced: bool) -> bool:
        terms = [
            Term(self.strength(partner), f"{partner.name}'s ST to hold on"),
            Term(table.setting("braced") * braced, "braced"),
        ]
        return succeeds(table, "partner", PARTNER, partner, terms)

    def read_export(self, program: str, data: dict[str, Any]) -> FoundCharacter:
        from tracker.rules.gurps import foundry, gcs

        return gcs.character(data) if program == "gcs" else foundry.character(data)

    def conditions_of(self, character: Climber) -> list[str]:
        return sorted({*character.conditions, *sheet.halvings(character)})

    def recount(self, character: Climber, events: Sequence[Event]) -> list[str]:
        dodges = [each.success for each in events if isinstance(each, Dodged)]
        told = ["dodged an attack" if success else "failed to dodge an attack" for success in dodges]
        return told + super().recount(character, events)

    def can_go_on(self, table: HitPointTable, character: Climber) -> bool:
        return actions.stays_conscious(table, character)

    def vitals(self, character: Climber) -> str:
        fp = self.sheet(character.sheet)["fp"]
        spent = f" · fp {show_number(fp - character.total_fatigue)} of {fp}" if character.fatigue else ""
        return super().vitals(character) + spent


RULESET = Gurps()
