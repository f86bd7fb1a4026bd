"""Lengths are feet and durations are seconds, whatever the GM types or reads."""

import math
import re
from functools import lru_cache

from tracker.errors import BadInput
from tracker.model.references import Amount

Feet = float
Seconds = Amount

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YARD = 3
METRE = 1 / 0.3048

LONGEST = 100_000
LONGEST_TIME = 3650 * DAY

FEET_IN = {
    **dict.fromkeys(("ft", "'", "’", "foot", "feet"), 1.0),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), YARD),
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), METRE),
}
SECONDS_IN = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
}
QUANTITY = r"(\d{1,9}(?:\.\d{1,12})?|\.\d{1,12}) ?([a-z'’]*)"


def tidy(feet: float) -> Feet:
    """Round away floating-point error: 60 ft at 30° is exactly 30."""
    return round(feet * 1e8) / 1e8


def parts_of(amount: float, part: float) -> int:
    """How many, counting one "per so much or part"."""
    return math.ceil(round(amount / part, 6))


def full_parts_of(amount: float, part: float) -> int:
    """How many, counting one "per full so much"."""
    return math.floor(round(amount / part, 6))


def parse_length(text: str, units: str) -> Feet:
    match = re.fullmatch(QUANTITY, text.strip().lower())
    if not match or (match[2] or units) not in FEET_IN:
        raise BadInput(f"'{text}' is not a length.", "Write a length as 30, 30ft, 10yd or 9.5m.")
    feet = tidy(float(match[1]) * FEET_IN[match[2] or units])
    if feet > LONGEST:
        raise BadInput(f"'{text}' is too long.", f"A length is at most {LONGEST:,} ft.")
    return feet


def parse_duration(text: str) -> Seconds:
    rest, seconds = text.strip().lower(), 0.0
    while True:
        match = re.match(QUANTITY, rest)
        if not match or match[2] not in SECONDS_IN:
            raise BadInput(f"'{text}' is not a duration.", "Give the unit, as in 30s, 10m, 8h, 3d or 1h10m.")
        seconds += float(match[1]) * SECONDS_IN[match[2]]
        if not (rest := rest[match.end() :].lstrip()):
            break
    if seconds > LONGEST_TIME:
        raise BadInput(f"'{text}' is too long.", f"A duration is at most {LONGEST_TIME // DAY} days.")
    return round(seconds)


def plain(number: float) -> int | float:
    """A whole number without its point, for JSON."""
    return int(number) if number == int(number) else number


def as_books_count(feet: Feet, units: str) -> Feet:
    """Translated books take 3 m for 10 ft."""
    return tidy(feet * 10 / (3 * METRE)) if units == "m" else feet


# A long story tells the same few hundred figures over and over.
@lru_cache(maxsize=5000)
def show_number(number: float) -> str:
    return str(plain(round(number, 2))).replace("-", "−")


def signed(number: float) -> str:
    return "+" * (number > 0) + show_number(number)


def show_weight(pounds: float, units: str) -> str:
    return f"{show_number(pounds / 2)} kg" if units == "m" else f"{show_number(pounds)} lb"


@lru_cache(maxsize=5000)
def show_length(feet: Feet, units: str, *, bare: bool = False, decimals: int = 1) -> str:
    number = show_number(round(feet / FEET_IN[units], decimals))
    return number if bare else f"{number} {units}"


def in_units(seconds: Seconds) -> list[tuple[int, str]]:
    parts = []
    for letter in "dhms":
        count, seconds = divmod(seconds, SECONDS_IN[letter])
        parts += [(count, letter)] if count else []
    return parts or [(0, "s")]


def show_duration(seconds: Seconds) -> str:
    return "".join(f"{count}{letter}" for count, letter in in_units(seconds))


@lru_cache(maxsize=5000)
def tell_duration(seconds: Seconds) -> str:
    """For prose, where "20m" would read as metres."""
    return " ".join(f"{count} {'min' if letter == 'm' else letter}" for count, letter in in_units(seconds))
