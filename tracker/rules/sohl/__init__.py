"""Climbing rules compatible with Song of Heroic Lands."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.model.events import Event
from tracker.model.found import FoundCharacter
from tracker.model.game import Key, Sheet
from tracker.model.parsers import whole, yes_no
from tracker.model.references import Id
from tracker.model.routes import Scalar
from tracker.model.state import AnyState
from tracker.model.wording import listed
from tracker.model.working import Term
from tracker.rules.shared import actions_with
from tracker.rules.shared.routes import PITCH_KEYS
from tracker.rules.shared.settling import SharedRuleset
from tracker.rules.shared.timing import SHARED_TIMED
from tracker.rules.sohl import climbing, course, falls, recovery, sheet, words, wounds
from tracker.rules.sohl.body import EVENTS, Body, Climber, Wounded
from tracker.rules.sohl.mastery import SohlTable, Tester
from tracker.rules.sohl.settings import RULES, SETTINGS


class SongOfHeroicLands(SharedRuleset[Body]):
    name = "sohl"
    title = "Song of Heroic Lands"
    body = Body
    sheet_keys = sheet.KEYS
    sheet_example = "climbing=55 endurance=12 survival=40"
    unburdened = "armour or load", {"encumbrance": 0}
    pitch_keys = PITCH_KEYS | {
        "sv": Key(whole(0, 30), "The Success Value needed, in place of the table's."),
        "easy": Key(yes_no, "It is an easy climb, made as part of a move.", False),
    }
    settings = SETTINGS
    rules = RULES
    programs = ("foundry:sohl",)
    conditions = ("prone", *wounds.SHOCK_STATES, "bleeding", "extended-shock", "coma")
    condition_words = words.CONDITIONS
    deeds = words.TENDING
    actions = actions_with(
        *(climbing.Climb, climbing.Pitons, climbing.Found, falls.Fall, recovery.Rest),
        *(wounds.Injury, wounds.Heal, recovery.Treat, course.Stanch, recovery.Fatigue),
    )
    events = EVENTS
    aftermath = (*falls.DICE, *course.DICE)
    timed = {**SHARED_TIMED, **course.TIMED_KINDS}

    def sheet(self, given: Mapping[str, Scalar]) -> Sheet:
        return sheet.whole_sheet(given)

    def start_timers(self, table: SohlTable, before: AnyState) -> None:
        course.start_healing(table, before)

    def is_badly_hurt(self, character: Climber) -> bool:
        return any(wound.grade != "minor" for wound in character.body.wounds)

    def partner_holds(self, table: SohlTable, partner: Climber, braced: bool) -> bool:
        mods = [Term(table.setting("braced"), "braced")] if braced else []
        return Tester(table, partner).passes(
            "partner", falls.PARTNER, "strength", mods, f"{partner.name}'s hold"
        )

    def read_export(self, program: str, data: dict[str, Any]) -> FoundCharacter:
        from tracker.rules.sohl import foundry

        return foundry.character(data)

    def injury_ids(self, character: Climber) -> list[Id]:
        return [wound.id for wound in character.body.wounds]

    def injuries(self, character: Climber) -> list[dict[str, Any]]:
        return [
            {"severity": wound.severity, "location": wound.location, "healing_rate": wound.rate}
            for wound in character.body.wounds
        ]

    def tell_injuries(self, character: Climber) -> list[str]:
        return [
            f"wound {number}: {wound}, {f'healing rate {wound.rate}' if wound.rate else 'untreated'}"
            for number, wound in enumerate(character.body.wounds, 1)
        ]

    def recount(self, character: Climber, events: Sequence[Event]) -> list[str]:
        return words.recount(character, events)

    def describe(self, character: Climber) -> list[str]:
        return words.describe(character)

    def scars(self, character: Climber, events: Sequence[Event]) -> list[str]:
        return [words.wound(each) for each in events if isinstance(each, Wounded) and each.level > 1]

    def vitals(self, character: Climber) -> str:
        total = character.total_fatigue
        if total == character.fatigue.get("windedness", 0):
            return f"fatigue {total}"
        lasting = [
            f"{amount} {kind}" for kind, amount in sorted(character.fatigue.items()) if kind != "windedness"
        ]
        return f"fatigue {total}, with {listed(lasting)}"


RULESET = SongOfHeroicLands()
