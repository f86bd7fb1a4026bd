"""What GCS, Foundry's GURPS system and a GM's own table have in common."""

import re
from collections.abc import Mapping

from tracker.model.found import FoundCharacter
from tracker.model.units import show_number
from tracker.model.wording import listed
from tracker.rules.gurps.sheet import UNSKILLED
from tracker.rules.shared.exports import in_pounds, unsound

SKILLS = {"climbing": "climbing", "acrobatics": "acrobatics", "lizard climb": "lizard_climb"}
ADVANTAGES = {
    "trained_by_a_master": r"trained by a master\b",
    "catfall": r"catfall\b",
    "high_pain_threshold": r"high pain threshold\b",
    "claws": r"(?!.*hooves)((sharp|blunt|long) )?(claws|talons)\b",
}
# Traits, skills and techniques that bear on a climb or a fall, and that no rule here knows.
UNUSED = (
    "clinging", "super climbing", "flight", "walk on air", "super jump", "extra arms?", "bad grip", "one arm",
    "one hand", "no (fine )?manipulators", "no legs", "lame", "acrophobia", "phobia.*heights", "rubbery",
    "injury tolerance.*(diffuse|damage reduction)", "scaling", "rope up", "rappelling", "breakfall",
    "light walk",
)  # fmt: skip
ENCUMBRANCE = ("none", "light|lt", "medium|med", "heavy|hvy", "(x|extra)[ -]?(heavy|hvy)")
COLUMNS = ("advantages", "ads", "traits", "disadvantages", "disads", "skills")  # lists, each in one cell
RELATIVE = r"dx ?[-+−] ?\d+"
FLEXIBLE = (
    "flexibility|double.jointed|brachiator|perfect balance"  # a table's Climbing may or may not count them
)
POUNDS_IN = {"": 1, "lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "kg": 2, "g": 0.002, "t": 2000}


def skill_key(name: str) -> str | None:
    return SKILLS.get(name.lower().removesuffix("*"))


def weight_in(text: object) -> float | None:
    """In pounds, of which the game has two to a kilogram."""
    match = re.fullmatch(r"(-?[\d,]{0,12}\.?\d{1,12}) ?([a-z#]*)\.?", str(text or 0).strip().lower())
    return float(match[1].replace(",", "")) * POUNDS_IN[match[2]] if match and match[2] in POUNDS_IN else None


def pounds(text: object) -> float:
    if (weight := weight_in(text)) is None:
        raise unsound(f"'{str(text)[:40]}' is not a weight.")
    return weight


def hauled_weight(body: object, load: float) -> str | None:
    """The body's is free text, and often left out."""
    return in_pounds(max(round(weight + load), 1)) if (weight := weight_in(body)) else None


def read_traits(traits: list[str], skills: list[str], found: FoundCharacter) -> None:
    for key, pattern in ADVANTAGES.items():
        found.values[key] = any(re.match(pattern, name.lower()) for name in traits) or None
    found.unused += [
        name for name in (*traits, *skills) if re.match(rf"({'|'.join(UNUSED)})\b", name.lower())
    ]


def default_climbing(bonuses: Mapping[str, float], found: FoundCharacter) -> None:
    """For one who hasn't learnt it. A learnt skill's level has its bonuses already."""
    dx, bonus = found.values["dx"], int(sum(bonuses.values()))
    if found.values["climbing"] is None and bonus and isinstance(dx, int):
        found.values["climbing"] = dx + UNSKILLED + bonus
        terms = [
            f"{'+' * (each > 0)}{show_number(each)} for {name}" for name, each in bonuses.items() if each
        ]
        found.remarks.append(f"Climbing is the default of DX − 5, with {listed(terms)}.")


def read_lists(cells: Mapping[str, str], found: FoundCharacter) -> None:
    """Such as "Catfall [10], Climbing-14". A key's own column wins, unless it is empty."""
    names = [each.strip() for cell in cells.values() for each in re.split(r"[,;](?![^()]*\))", cell[:2000])]
    listed_in = FoundCharacter("", dict.fromkeys(SKILLS.values()) if "skills" in cells else {})
    read_traits(names, [], listed_in)
    for name in names:
        # The level is the last number, but for a cost in square brackets or a note in round ones.
        bare = re.sub(r"\[[^\[\]]*\]|\((?!\d+\))[^()]*\)", "", name.lower()).strip(" .")
        if skill := re.fullmatch(
            rf"({'|'.join(SKILLS)})\W+(?:(?:{RELATIVE}\W+)?(\d+)|({RELATIVE}))\)?", bare
        ):
            listed_in.values[SKILLS[skill[1]]] = skill[2] or skill[3]
        elif re.match(rf"({'|'.join(SKILLS)}|{FLEXIBLE})\b", bare):
            listed_in.unused.append(name[:40])
    found.unused += listed_in.unused
    for key, value in listed_in.values.items():
        if not found.values.get(key) and (value or key not in ADVANTAGES or cells.keys() & COLUMNS[:3]):
            found.values[key] = value


def read_relative(key: str, found: FoundCharacter) -> None:
    """A skill with a sign is no level. Without a DX beside it, it is left to be refused."""
    written, dx = str(found.values.get(key) or "").lower().replace("−", "-"), str(found.values.get("dx"))
    if written and (relative := re.fullmatch(r"(?:dx)?([-+]\d{1,2})?", written.replace(" ", ""))):
        found.values[key] = text = f"DX{relative[1] or ''}"
        if re.fullmatch("[0-9]{1,4}", dx):
            found.values[key] = level = int(dx) + int(relative[1] or 0)
            found.remarks.append(f"{key.replace('_', ' ').title()} is {text}, which is {level}.")


def read_row(found: FoundCharacter, others: Mapping[str, str]) -> None:
    """Put a table's words into the sheet's. `others` are the cells that are under no key."""
    values = found.values
    if lists := {heading: others[heading] for heading in COLUMNS if heading in others}:
        read_lists(lists, found)
    for key in SKILLS.values():
        read_relative(key, found)
    for level, word in enumerate(ENCUMBRANCE):
        if re.match(rf"({word})\b", str(values.get("encumbrance", "")).lower()):
            values["encumbrance"] = level
    if str(values.get("claws")).lower() in ("sharp", "blunt", "talons", "long talons"):
        values["claws"] = True
    if yards := re.fullmatch(r"(\d+)(yds?|yards?)", str(values.get("move"))):
        values["move"] = yards[1]
