"""Classes, armour and hit dice as people write them, in a table or on an actor."""

import re
from collections.abc import Mapping

from tracker.model.found import FoundCharacter
from tracker.model.wording import nearest
from tracker.rules.sw.sheet import LEVELS_BEHIND_A_THIEF, SAVES

CLASSES = {
    **{kind: kind for kind in SAVES},
    "fighter": r"fighter|fighting[ -]?(wo)?man|warrior|ftr",
    "thief": r"thief|rogue|thf",
    "cleric": r"cleric|priest(ess)?|clr",
    "magic-user": r"magic[ _-]?user|mage|magician|wizard|illusionist|sorcere(r|ss)|m[ .-]?u",
}
INITIALS = {
    "f": "fighter", "t": "thief", "th": "thief", "a": "assassin", "r": "ranger", "p": "paladin",
    "c": "cleric", "cl": "cleric", "d": "druid", "m": "magic-user",
}  # fmt: skip
ARMOUR = {
    "plate": r"plate",
    "ring": r"\bring(?! of)|scale",
    "chain": r"chain|banded|splint|^mail",
    "leather": r"leather|padded|studded|\bhide",
}
NO_ARMOUR = r"^(no|none|nil|unarmou?red|robes?|cloth(es|ing)?|shield)\b"
HIT_DIE = 8
COLUMNS = ("hd", "hit dice")  # under no key, and read all the same


def classes_in(text: str) -> list[str | None]:
    """In the order written, with None for a part of Fighter/Bard that is no class here."""
    found: list[str | None] = []
    for part in re.sub(r"\bm/u\b", "mu", text).split("/"):
        places = {
            match.start(): kind
            for kind, words in CLASSES.items()
            if (match := re.search(rf"\b({words})(?![a-z])", part))
        }
        found += [places[at] for at in sorted(places)] or [
            INITIALS.get(part.strip(" .0123456789").split(" ")[-1])
        ]
    return found


def misspelt_class(text: str) -> str | None:
    words = [each for each in re.findall(r"[a-z]+(?:[ -]us[a-z]+)?", text) if classes_in(each) == [None]]
    return next((each for each in words if nearest(each, SAVES, 0.8)), None)


def read_class(written: str, found: FoundCharacter) -> None:
    """Of several, one that climbs walls counts. A misspelt one is left as it is, to be refused."""
    text = written[:200].lower()
    kinds = classes_in(text)
    kind = min(filter(None, kinds), key=lambda kind: LEVELS_BEHIND_A_THIEF.get(kind, 9), default=None)
    found.values["class"] = (None in kinds and misspelt_class(text)) or kind
    if text and (len(kinds) > 1 or not kind):
        found.remarks.append(f"The class '{written[:40]}' is taken as {kind or 'fighter'}.")
    # The level may be beside the class, and a Fighter/Thief has one for each.
    own = found.values.get("level")
    levels = re.findall(r"\d{1,3}", text) if own in (None, "") else re.split(" ?/ ?", str(own))
    if len(levels) == len(kinds) > 1:
        found.values["level"] = levels[kinds.index(kind)]
    elif len(levels) == 1 and own in (None, ""):
        found.values["level"] = levels[0]


def armours_in(text: str) -> list[str]:
    return [kind for kind, words in ARMOUR.items() if re.search(words, text.lower())]


def armour_named(name: str) -> str | None:
    return next(iter(armours_in(name)), None)


def read_armour(written: str, found: FoundCharacter) -> None:
    """What is worn is written first: "Leather (plate in the pack)"."""
    parts = [each.strip() for each in re.split(r"[(,;/]", written.lower())]
    kind = next(filter(None, map(armour_named, parts)), None)
    if re.match(NO_ARMOUR, parts[0]) and not armour_named(parts[0]):
        kind = kind if kind and "shield" in parts[0] else "none"
    found.values["armour"] = kind or written
    if kind and (kind not in f"none {written.lower()}" or set(armours_in(written)) - {kind}):
        found.remarks.append(f"The armour '{written[:40]}' is taken as {kind}.")


def hit_dice_in(written: str) -> tuple[int, int] | None:
    """How many, and the hit points that they give on average. Of a range, such as 6-8, the least."""
    text = written.lower().replace("½", "1/2").replace("−", "-").replace("–", "-").replace(" ", "")
    match = re.match(r"(\d{1,3})(?:/([1-9])|d([1-9]\d?))?(?:([+-]\d{1,3})(?:d([1-9]\d?))?)?", text)
    if not match:
        return None
    dice, share, sides, extra, extra_sides = (int(each or 0) for each in match.groups())
    if stated := re.search(r"(?<![\dd+-])(\d{1,4})(hp|hitpoint)", text):
        points = int(stated[1])
        return dice if stated.start() else points * 2 // (HIT_DIE + 1), points
    if dice < -extra and not sides:
        extra = 0
    average = dice / (share or 1) * ((sides or HIT_DIE) + 1) / 2 + extra * ((extra_sides or 1) + 1) / 2
    return dice // (share or 1), max(int(average), 1)


def read_hit_dice(written: str, found: FoundCharacter) -> None:
    """Whoever has them in place of hit points is a monster."""
    values = found.values
    if not (hit_dice := hit_dice_in(written)):
        return
    if values.get("level") in (None, ""):
        values["level"] = min(hit_dice[0], 100)
    if values.get("hp") in (None, "", 0):
        values |= {"hp": hit_dice[1], "npc": values.get("npc") or True}
        found.remarks.append(f"Its hit dice, {written[:40]}, come to {hit_dice[1]} hp on average.")


def read_row(found: FoundCharacter, others: Mapping[str, str]) -> None:
    """Put a table's words into the sheet's. `others` are the cells that are under no key."""
    if "class" in found.values:
        read_class(str(found.values["class"]), found)
    if armour := str(found.values.get("armour", "")):
        read_armour(armour, found)
    if re.fullmatch(r"18/\d\d", str(found.values.get("strength"))):
        found.values["strength"] = 18
    read_hit_dice(next(filter(None, map(others.get, COLUMNS)), ""), found)
