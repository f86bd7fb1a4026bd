"""The character sheet, and the ability check."""

from collections.abc import Iterable, Mapping

from tracker.plugin import (
    SHARED_KEYS,
    BadInput,
    Climber,
    Die,
    HitPointTable,
    Key,
    Scalar,
    Sheet,
    Term,
    choice,
    distance,
    length,
    remembered,
    total_of,
    whole,
    yes_no,
)

SKILLS = {"athletics": "strength", "acrobatics": "dexterity"}
TRAINING = {"none": 0, "proficient": 1, "expert": 2}

KEYS = {
    "hp": Key(whole(1, 10_000), "The Hit Point maximum. Required."),
    "level": Key(whole(1, 20), "It sets the Proficiency Bonus.", 1),
    **dict.fromkeys(SKILLS.values(), Key(whole(1, 30), "An ability score.", 10)),
    **dict.fromkeys(SKILLS, Key(choice(*TRAINING), "none, proficient or expert.", "none")),
    "speed": Key(length, "Speed, as a length.", 30),
    "climb_speed": Key(distance, "A Climb Speed, if they have one.", 0),
    "slow_fall": Key(yes_no, "The monk's feature.", False),
    **SHARED_KEYS,
}


@remembered
def whole_sheet(given: Mapping[str, Scalar]) -> Sheet:
    if "hp" not in given:
        raise BadInput("A character needs hp.", "Add their Hit Point maximum, as in hp=24.")
    return {**{name: key.default for name, key in KEYS.items()}, **given}


def bonuses(who: Climber, skill: str) -> list[Term]:
    sheet, ability = whole_sheet(who.sheet), SKILLS[skill]
    proficiency = (2 + (sheet["level"] - 1) // 4) * TRAINING[sheet[skill]]
    return [
        Term((sheet[ability] - 10) // 2, f"for {ability.title()}"),
        Term(proficiency, f"for {skill.title()}"),
        Term(-2 * who.total_fatigue, "for exhaustion"),
    ]


def check(
    table: HitPointTable,
    rule: str,
    die: Die,
    who: Climber,
    dc: int,
    helps: Iterable[Term],
    good: bool = False,
    bad: bool = False,
) -> bool | None:
    """True for a success, and None for a bad failure. `good` is Advantage, and `bad` Disadvantage."""
    terms = [Term(dc, "DC"), *[Term(-each.value, each.label, each.sources) for each in helps]]
    need, margin = total_of(terms), int(table.setting("fall_margin"))
    edge = good - (bad or "poisoned" in who.conditions)

    def read(roll: int) -> int:
        return (roll >= need) + (roll > need - margin)

    rolls = [table.roll(die, who, read, f"{who.name}'s check, {need} or over") for _ in range(1 + abs(edge))]
    roll, grade = (min if edge < 0 else max)(rolls)
    how = (
        "",
        f", the better of {rolls[0][0]} and {rolls[-1][0]}",
        f", the worse of {rolls[0][0]} and {rolls[-1][0]}",
    )[edge]
    table.show(rule, terms, need, roll=roll, outcome=("bad failure", "failure", "success")[grade] + how)
    return (None, False, True)[grade]
