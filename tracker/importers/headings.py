"""Which key a column is for, whatever people usually call it."""

import re
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from tracker.errors import FileProblem
from tracker.model.game import Key
from tracker.model.judging import AnyScene
from tracker.model.parsers import POUNDS_IN, measured_keys
from tracker.model.units import FEET_IN
from tracker.model.wording import folded, nearest

NPCS = ("monster", "creature", "npc name", "npc")
# The headings of the column of names. Of two, the earlier counts: beside Character, Name is the player's.
NAMES = {
    "character": ("character name", "pc name", "char name", "character", "player character", "char", "name",
                  "full name", "pc", "hero", "adventurer", "climber", *NPCS),
    "route": ("route name", "route", "name", "climb"),
}  # fmt: skip
# A key's other headings, in any game that has it.
USUAL = {
    "hp": ("hit points", "hits", "hit pts", "hp current max", "hp cur max", "current max hp"),
    "fp": ("fatigue points",),
    "level": ("lvl", "lv", "lev"),
    "class": ("class level", "class lvl", "class and level", "race class", "character class"),
    "save": ("saving throw", "sv"),
    "strength": ("str",),
    "dexterity": ("dex", "dx"),
    "endurance": ("end",),
    "agility": ("agl", "agi"),
    "will": ("wil", "willpower"),
    "st": ("strength", "str"),
    "dx": ("dexterity", "dex"),
    "ht": ("health",),
    "basic_speed": ("speed", "spd"),
    "move": ("basic move", "movement", "mv", "mov"),
    "climbing": ("climb", "clmb"),
    "climb_walls": ("climb", "climbing", "climb sheer surfaces", "cw"),
    "acrobatics": ("acro",),
    "jumping": ("jump",),
    "survival": ("surv",),
    "high_pain_threshold": ("hpt",),
    "trained_by_a_master": ("tbam",),
    "encumbrance": ("enc",),
    "load": ("carried", "carrying", "weight carried", "carried weight"),
    "weight": ("wt",),
    "personal_fatigue": ("pf",),
    "dr": ("damage resistance",),
    "length": ("pitch length", "len", "distance", "height"),
    "angle": ("slope", "steepness"),
    "holds": ("handholds",),
    "mod": ("modifier",),
    "pitch": ("pitch no", "pitch number"),
}
MOST = ("max", "maximum", "total")  # beside one of these, plain HP is what is left of them
PADDING = ("score", "skill", "ml", "level", "type", "worn", "chance", "deg", "degrees")
# Columns in their own right, though a letter or two from some key.
NO_TYPOS = ("class", "height", "physical", "stock", "slave", "laws", "mode", "model", "edge", "rope")


def plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", folded(heading))).replace("armor", "armour")


class Column(Struct):
    heading: str
    key: str = ""  # "name" for the names, and none for one that is passed over
    unit: str = ""
    rank: int = 0  # of two for one key, the lower counts


class Headings:
    """Those of one kind of table, in one game."""

    def __init__(
        self,
        what: str,
        keys: Mapping[str, Key],
        scene: AnyScene,
        given: Collection[str] = (),
        read: Collection[str] = (),
    ) -> None:
        """The GM has `given` some keys. Columns that are `read` are under no key, yet not passed over."""
        self.read = read
        self.what, self.keys, self.scene, self.given = what, keys, scene, given
        self.names = {name.replace(" ", ""): rank for rank, name in enumerate(NAMES[what])}
        self.spellings = {each.replace(" ", ""): (key, 2) for key in keys for each in USUAL.get(key, ())}
        self.spellings |= {plain(key).replace(" ", ""): (key, 1) for key in keys}
        self.spellings |= {
            plain(" ".join(reversed(key.split(".")))).replace(" ", ""): (key, 2) for key in keys if "." in key
        }
        lengths, _, weights = measured_keys(scene.ruleset)
        self.units: dict[str, Collection[str]] = dict.fromkeys(lengths, FEET_IN)
        self.units |= dict.fromkeys(weights, (*POUNDS_IN, "pounds", "kilograms"))

    def spelt(self, words: Sequence[str]) -> tuple[str, int]:
        word = "".join(words)
        spellings = (word, word.removesuffix("s"), f"{word}s") if len(word) > 2 else (word,)
        return next((self.spellings[each] for each in spellings if each in self.spellings), ("", 0))

    def column(self, heading: str) -> Column:
        words = plain(heading).split()[:8]
        key, rank = self.spelt(words)
        if key or not words:
            return Column(heading, key, rank=rank)
        if heading.lower() in FEET_IN and len(heading) > 2 and "length" in self.keys:
            return Column(heading, "length", heading.lower(), 3)
        key, rank = self.spelt([each for each in words[:-1] if each != "in"])
        if words[-1] in self.units.get(key, ()):
            return Column(heading, key, words[-1], rank)
        if key and (words[-1] in PADDING or self.spelt(words[-1:])[0] == key):
            return Column(heading, key, rank=rank)
        most = re.sub(f"^({'|'.join(MOST)})(?=[hf])|({'|'.join(MOST)})$", "", "".join(words))
        return Column(heading, key if (key := self.spelt([most])[0]) in ("hp", "fp") else "")

    def is_passed_over(self, column: Column) -> bool:
        return not column.key and plain(column.heading) not in self.read

    def name_at(self, headings: Sequence[str]) -> int | None:
        words = [plain(each).replace(" ", "") for each in headings]
        ranks = [self.names.get(word, self.names.get(word.removesuffix("s"))) for word in words]
        return min(((rank, at) for at, rank in enumerate(ranks) if rank is not None), default=(0, None))[1]

    def columns(self, headings: Sequence[str], name_at: int | None) -> list[Column]:
        """Checked, and with one for each key."""
        columns = [
            Column(each, "name") if at == name_at else self.column(each) for at, each in enumerate(headings)
        ]
        best: dict[str, Column] = {}
        for column in sorted(columns, key=lambda each: each.rank):
            if (
                name_at is not None
                and column.key != "name"
                and plain(column.heading) == plain(headings[name_at])
            ):
                column.key = "name"
            if column.key and (first := best.setdefault(column.key, column)) is not column:
                if first.rank == column.rank and first.unit == column.unit:
                    raise FileProblem(f"There are two '{column.key}' columns.", "Remove or rename one.")
                column.key = ""
        self.refuse_misspelt([each.heading for each in columns if not each.key], {*best, *self.given})
        return columns

    def refuse_misspelt(self, others: list[str], present: Collection[str]) -> None:
        missing = {
            word: key for word, (key, _) in self.spellings.items() if key not in present and len(word) > 3
        }
        for heading in others:
            words = [
                each
                for each in plain(heading).split()
                if not any(each in unit for unit in self.units.values())
            ]
            if (word := "".join(words)) in NO_TYPOS or word in self.names or word in self.spellings:
                continue
            alike = [each for each in missing if abs(len(each) - len(word)) <= 1 + (len(each) > 8)]
            jumbled = (each for each in alike if each[0] == word[0] and sorted(each) == sorted(word))
            if meant := next(jumbled, None) or (alike and nearest(word, alike, 0.8)):
                raise FileProblem(
                    f"'{heading}' is not a column that this game has. Did you mean {missing[meant]}?",
                    "Mend the heading. To have that column passed over, call it something else.",
                )
