"""Wounds and what they lead to, as a recap tells them."""

from collections.abc import Sequence

from tracker.model.events import Event, FatigueChanged, Rested
from tracker.model.game import CONDITION_WORDS, DEEDS, Words
from tracker.rules.sohl.body import GRADES, Climber, Wound, Wounded, WoundHealed, spoken

CONDITIONS = CONDITION_WORDS | {
    "bleeding": Words("began to bleed", "stopped bleeding", "is bleeding"),
    "extended-shock": Words("sank into shock", "came out of shock", "is in shock"),
    "coma": Words("sank into a coma", "came out of the coma", "is in a coma"),
}
TENDING = DEEDS | {"log treat": "was treated", "log stanch": "was tended"}
PLAINLY = {"thorax": "chest", "abdomen": "belly"}
TIREDNESS = ((30, "is exhausted"), (15, "is tired"))  # from so much fatigue


def wound(each: Wound | Wounded) -> str:
    return f"a {GRADES[each.level]} wound to the {PLAINLY.get(each.location) or spoken(each.location)}"


def recount(character: Climber, events: Sequence[Event]) -> list[str]:
    if wounds := [f"took {wound(each)}" for each in events if isinstance(each, Wounded)]:
        return wounds
    if "bleeding" in character.conditions and any(
        isinstance(each, FatigueChanged) and each.kind == "weakness" and each.amount > 0 for each in events
    ):
        return ["lost more blood"]
    mended = not character.body.wounds and {Rested, WoundHealed} <= set(map(type, events))
    return ["recovered fully"] * mended


def describe(character: Climber) -> list[str]:
    """The worst wound stands for them all."""
    told = [words for least, words in TIREDNESS if character.total_fatigue >= least][:1]
    if wounds := character.body.wounds:
        worst = max(wounds, key=lambda each: each.level)
        others = ["", ", and one other", ", and several others"][min(len(wounds) - 1, 2)]
        state = f"is mending from {wound(worst)}" if worst.rate else f"has an untreated {wound(worst)[2:]}"
        told.append(state + others)
    return told
