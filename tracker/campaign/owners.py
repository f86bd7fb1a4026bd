"""Finding whose each roll is, for those that format 0001 stored with only a name and a position."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.campaign.dice import RulingDice
from tracker.campaign.ruling import Ruling
from tracker.errors import TrackerError
from tracker.model.dice import Roll
from tracker.model.judging import AnyScene, judge


def ownerless(ruling: Ruling) -> list[Roll]:
    return [roll for roll in ruling.rolls if roll.dice and not roll.who]


def with_owners(ruling: Ruling, played: Ruling, past: AnyScene) -> Ruling:
    """A revision that was `played`, judged again in the past that it had, deals its rolls as it did then."""
    if not (strays := [roll for roll in ownerless(played) if roll.used]):
        return ruling
    dice = RulingDice("", ruling.number, strays)
    with suppress(TrackerError):
        judge(played.action, past, dice, ruling.number)
    found = {(roll.name, roll.occurrence, roll.dice, roll.value): roll for roll in dice.used}
    rolls = {roll.key: roll for roll in ruling.rolls if roll.who}
    for roll in ruling.rolls:
        if not roll.who:
            owned = found.get((roll.name, roll.occurrence, roll.dice, roll.value), roll)
            rolls.setdefault(owned.key, replace(owned, used=roll.used))
    return replace(ruling, rolls=tuple(rolls.values()))
