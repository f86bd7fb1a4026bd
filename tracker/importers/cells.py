"""From a value as people write it in a table to the same as it would be typed."""

import re
import unicodedata

from tracker.errors import FileProblem, TrackerError
from tracker.importers.grid import Cell, text_of
from tracker.importers.headings import Column, Headings

NOTHING = r"[-–—?.]*|n/?a|tbd|unknown|null|nan"
MARKS = {**dict.fromkeys("✓✔☑✅", "yes"), **dict.fromkeys("✗✘☐❌", "no"), "[x]": "yes", "[ ]": "no"}
UNITS = {"pounds": "lb", "kilograms": "kg", "kgs": "kg", "#": "lb", "deg": "", "degrees": ""}
PERCENTAGES = (
    "climb_walls",
    "climbing",
    "shock",
    "survival",
    "acrobatics",
    "jumping",
    "legerdemain",
    "physician",
)
# For a key, a way of writing it in which the greatest number is the value: 9/13 hp is 13 when unhurt.
USUAL = {
    "hp": r"(?:[-−]?\d+ ?(?:/|of) ?)?\d+(?: ?hp)?",
    "fp": r"(?:[-−]?\d+ ?(?:/|of) ?)?\d+(?: ?fp)?",
    "level": r"(?:l|lv|lvl|level)?\.? ?\d+(?:st|nd|rd|th)?(?: level)?",
    "save": r"\d+\+",
    "pitch": r"(?:p|pitch|#) ?\d+",
}
ABOUT = r"^(?:[~≈]|about|approx\.?|ca?\.) ?(?=\d)"
FEET_AND_INCHES = r"(\d{1,6}) ?(?:['’]|ft) ?(\d\d?) ?(?:[\"”]|''|in)"
NUMBER = r"(?P<sign>[-+−]?)(?P<digits>\d(?:[\d.,]|[ '’](?=\d{3}))*) ?(?P<unit>\D*)"
GROUPED = r"([1-9]\d{0,2}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](\d+))?"


def are_percentages(key: str, numbers: list[float]) -> bool:
    """A workbook keeps 85% as 0.85."""
    highest = max(numbers, default=0)
    return key in PERCENTAGES and 0 < highest <= (3 if any(each % 1 for each in numbers) else 1)


def with_a_point(digits: str, point_is_decimal: bool) -> str:
    """With no thousands separator, and no point on a whole number."""
    grouped = re.fullmatch(GROUPED, digits)
    if grouped and re.fullmatch(r"\d+[.,]\d+", digits):
        if "," in digits or not point_is_decimal:
            whole, fraction = re.split("[.,]", digits)
            raise FileProblem(
                f"'{digits}' could be {whole}{fraction} or {whole}.{fraction}.",
                "Write it without a thousands separator, or with fewer decimals.",
            )
    elif grouped:
        digits = f"{grouped[1].replace(grouped['mark'], '')}.{grouped[3] or 0}"
    match = re.fullmatch(r"(\d+)[.,](\d+)", digits)
    return f"{match[1]}.{match[2]}".rstrip("0").removesuffix(".") if match else digits


def is_accepted(key: str, text: str, headings: Headings) -> bool:
    try:
        headings.keys[key].read(text, headings.scene)
    except TrackerError:
        return False
    return True


def value_of(cell: Cell, column: Column, headings: Headings, point_is_decimal: bool) -> str:
    """What it doesn't understand it leaves, for the key's own reader to refuse."""
    key, text = (
        column.key,
        unicodedata.normalize("NFKC", text_of(cell)[:200]).replace("\ufe0f", "").removesuffix("."),
    )
    if re.fullmatch(r"\d(\.\d+)?e[-+]\d\d?", word := text.lower()):
        return value_of(float(word), column, headings, point_is_decimal)
    if re.fullmatch(NOTHING, word) or (
        word in ("none", "no", "party") and not is_accepted(key, word, headings)
    ):
        return ""
    if key == "group":
        return "" if word == "none" else text.replace(" ", "-")
    # 16 (+2) and 16 [60] are 16, and 30 (m) is 30 m.
    word = re.sub(ABOUT, "", word)
    if aside := re.fullmatch(r"(\d[^()]*?) ?(?:[(\[]([^()]*)[)\]]|[*†]+)", word):
        word = aside[1] + (aside[2] if aside[2] in headings.units.get(key, ()) else "")
    if key in USUAL and re.fullmatch(USUAL[key], word):
        return str(max(map(int, re.findall(r"(?<![-−\d])\d+", word))))
    if both := re.fullmatch(FEET_AND_INCHES, word):
        return f"{int(both[1]) + int(both[2]) / 12:g}ft"
    if not (number := re.fullmatch(NUMBER, word)):
        return MARKS.get(word, text)
    if number["sign"] == "+" and key not in headings.given and not is_accepted(key, "-1", headings):
        raise FileProblem(
            f"'{text}' looks like a bonus.",
            "Give the whole figure. If that column is for something else, rename it.",
        )
    is_sure = point_is_decimal or not isinstance(cell, str)
    digits = number["digits"] if key in headings.given else with_a_point(number["digits"], is_sure)
    unit = number["unit"] or column.unit
    return number["sign"] + digits + UNITS.get(unit, unit)
