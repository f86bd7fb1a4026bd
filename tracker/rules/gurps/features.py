"""The bonuses in a GCS sheet, which it calls features."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator

from tracker.rules.shared.exports import Row, at, name_in, number, rows_in

CLIMBING = {"name": "climbing", "specialization": "", "tags": "athletic", "category": "athletic"}
# Each comparison's test, and the answer that it wants.
COMPARISONS: dict[str, tuple[Callable[[str, str], bool], bool]] = {
    "is": (operator.eq, True),
    "is_not": (operator.eq, False),
    "contains": (operator.contains, True),
    "does_not_contain": (operator.contains, False),
    "starts_with": (str.startswith, True),
    "does_not_start_with": (str.startswith, False),
    "ends_with": (str.endswith, True),
    "does_not_end_with": (str.endswith, False),
}


def title_of(row: Row) -> str:
    return name_in(row.get("name") or row.get("description"))


def traits_in(data: Row) -> list[Row]:
    return list(rows_in(data.get("traits") or data.get("advantages"), "children"))


def levels_of(row: Row) -> float:
    return number(at(row, "calc", "current_level") or row.get("levels"), f"The level of {title_of(row)}") or 0


def features_in(data: Row) -> Iterator[tuple[Row, Row, float]]:
    """Each that is in effect, with the row that has it and its amount."""
    equipped = [
        each
        for each in rows_in(data.get("equipment"), "children")
        if each.get("equipped") and each.get("quantity") != 0
    ]
    for owner in (*traits_in(data), *rows_in(data.get("skills"), "children"), *equipped):
        for part in (owner, *rows_in(owner.get("modifiers"), "children")):
            for feature in rows_in(part.get("features")):
                if feature.get("type") in ("skill_bonus", "attribute_bonus", "conditional_modifier"):
                    amount = number(feature.get("amount"), f"A bonus of {title_of(owner)}") or 0
                    levelled = owner if part.get("use_level_from_trait") else part
                    yield owner, feature, amount * (levels_of(levelled) if feature.get("per_level") else 1)


def meets(criterion: object, value: str, owner: Row) -> bool:
    """No criterion allows anything. A qualifier such as @Skill@ is filled in from its owner."""
    if (comparison := COMPARISONS.get(name_in(at(criterion, "compare")))) is None:
        return True
    qualifier = name_in(at(criterion, "qualifier"))
    qualifier = name_in(at(owner, "replacements", qualifier.strip("@"))) or qualifier
    test, wanted = comparison
    return test(value, qualifier.lower()) is wanted


def climbing_bonuses(data: Row) -> dict[str, float]:
    bonuses = defaultdict[str, float](float)
    for owner, feature, amount in features_in(data):
        if (
            feature["type"] == "skill_bonus"
            and feature.get("selection_type", "skills_with_name") == "skills_with_name"
            and all(meets(feature.get(part), value, owner) for part, value in CLIMBING.items())
        ):
            bonuses[title_of(owner)] += amount
    return bonuses


def attribute_bonus(data: Row, attribute: str, limitation: str | None = None) -> float:
    return sum(
        amount
        for _, feature, amount in features_in(data)
        if (feature.get("attribute"), feature.get("limitation")) == (attribute, limitation)
    )


def climbing_situations(data: Row) -> list[str]:
    """Modifiers that only the GM can say when to apply."""
    return [
        f"{title_of(owner)} ({amount:+g} {situation[:80]})"
        for owner, feature, amount in features_in(data)
        if "climb" in (situation := name_in(feature.get("situation"))).lower()
    ]
