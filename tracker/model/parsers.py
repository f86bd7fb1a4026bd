"""From what the GM typed to a checked value. Every option, sheet key and setting is read by one of these."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Any

from tracker.errors import BadInput, Refusal, TrackerError
from tracker.model.cast import Cast
from tracker.model.game import Key
from tracker.model.judging import AnyScene, Ruleset
from tracker.model.routes import Scalar
from tracker.model.state import AnyCharacter, HasState
from tracker.model.units import Feet, Seconds, parse_duration, parse_length, plain
from tracker.model.wording import UNPRINTABLE, did_you_mean, find, folded, listed
from tracker.model.working import Term

PARTY = ("party", "all")
LONGEST_NAME = 80
LONGEST_NOTE = 4000
LONGEST_RUN = 1000
SMALLEST_LENGTH = 0.01

POUNDS_IN = {"": 1, "lb": 1, "lbs": 1, "kg": 2}
YES = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


def whole(least: int, most: int) -> Callable[[str, HasState], int]:
    def read(text: str, scene: HasState) -> int:
        digits = text.strip().replace("−", "-").replace("–", "-").removesuffix("%")
        if not re.fullmatch(r"[+-]?\d{1,9}", digits) or not least <= int(digits) <= most:
            raise BadInput(f"'{text}' is not a whole number from {least} to {most}.")
        return int(digits)

    return read


def number(least: float, most: float) -> Callable[[str, HasState], float]:
    def read(text: str, scene: HasState) -> float:
        digits = text.strip().removesuffix("°")
        if not re.fullmatch(r"\d{1,9}(\.\d{1,9})?|\.\d{1,9}", digits) or not least <= float(digits) <= most:
            raise BadInput(f"'{text}' is not a number from {least} to {most}.")
        return plain(float(digits))

    return read


class Choice:
    """One of some words, which a form can offer."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words

    def __call__(self, text: str, scene: HasState) -> str:
        word = text.strip().lower().replace("_", "-").replace(" ", "-")
        if word not in self.words:
            raise BadInput(f"'{text}' is not {listed(self.words, 'or')}.{did_you_mean(word, self.words)}")
        return word


def choice(*words: str) -> Choice:
    return Choice(words)


def yes_no(text: str, scene: HasState) -> bool:
    if text.strip().lower() not in YES:
        raise BadInput(f"'{text}' is not yes or no.")
    return YES[text.strip().lower()]


def distance(text: str, scene: HasState) -> Feet:
    return parse_length(text, scene.state.units)


def length(text: str, scene: HasState) -> Feet:
    if (feet := distance(text, scene)) < SMALLEST_LENGTH:
        raise BadInput(f"'{text}' is no length at all.", "Give a length above zero, such as 30ft.")
    return feet


def pounds(text: str, scene: HasState) -> float:
    """A kilogram is two pounds, as the books have it."""
    amount, unit = re.split(r"\s*(?=[a-z]|$)", text.strip().lower(), maxsplit=1)
    if unit not in POUNDS_IN:
        raise BadInput(f"'{text}' is not a weight.", "Write it as 80lb or 40kg.")
    if not unit and scene.state.units == "m" and amount.strip("0"):
        raise BadInput(f"'{text}' could be {amount} kg or {amount} lb.", f"Write {amount}kg or {amount}lb.")
    return plain(number(0, 1_000_000)(amount, scene) * POUNDS_IN[unit])


def duration(text: str, scene: HasState) -> Seconds:
    return parse_duration(text)


def printable(text: str, longest: int) -> str:
    """One line of the user's own words, which can do nothing to a terminal."""
    if len(text) > longest:
        raise BadInput(f"That is {len(text):,} characters long; the limit is {longest:,}.", "Shorten it.")
    line = " ".join(text.split())
    if not line:
        raise BadInput("It is empty.")
    if not line.isprintable() and re.search(UNPRINTABLE, line):
        raise BadInput(f"'{line}' has a control character or a stray byte in it.", "Type it as plain text.")
    return line


def label(text: str, scene: HasState) -> str:
    return printable(text, LONGEST_NAME)


def prose(text: str, scene: HasState) -> str:
    return printable(text, LONGEST_NOTE)


def looks_like_roll(word: str) -> bool:
    """`33`, `3+4+6`, `11,63` or `endurance=2`."""
    return "=" in word or (word != "" and not word.strip("0123456789+,"))


def new_name(text: str, scene: HasState) -> str:
    name = label(text, scene)
    if looks_like_roll(name) or name.startswith("-"):
        raise BadInput(
            f"'{name}' can't be a name: it would be taken for a roll or an option.",
            "A name can't be a number, hold = or start with a dash. Quote a pitch together with its keys.",
        )
    return name


def character(text: str, scene: HasState) -> int:
    try:
        return find(text, {each.name: id for id, each in scene.state.characters.items()}, "character")
    except Refusal as refusal:
        if folded(text) in (words := group_words(scene)):
            raise Refusal(
                f"'{text}' is a group, and that takes one character.", "Name one of them."
            ) from None
        if refusal.message.endswith("'."):
            refusal.message += did_you_mean(text, words)
        raise


def group_words(scene: HasState) -> list[str]:
    return [*PARTY, *{str(each.sheet["group"]): 0 for each in scene.state.in_play if "group" in each.sheet}]


def group(text: str, scene: HasState, retired: bool = False) -> list[int] | None:
    """The members, in the order that they joined; None if it is a character's name, or no group's."""
    everyone, word = scene.state.characters.values(), folded(text.strip())
    if word not in PARTY and all(each.sheet.get("group") != word for each in everyone):
        return None
    if any(
        folded(each.name).startswith(word) and (word in PARTY or folded(each.name) == word)
        for each in everyone
    ):
        return None

    def belongs(each: AnyCharacter) -> bool:
        return (
            not (each.secret or each.is_npc) if word == "party" else word in ("all", each.sheet.get("group"))
        )

    if members := [each.id for each in everyone if each.retired == retired and belongs(each)]:
        return members
    where = "in the party" if word == "party" else "at all" if word == "all" else f"among the {word}"
    raise Refusal(
        f"There is nobody {where} who is {'retired' if retired else 'in play'}.", "tracker status --all"
    )


def characters(texts: list[str], scene: HasState) -> tuple[int, ...]:
    names = [name for text in texts for name in text.split(",") if name.strip()]
    return tuple(dict.fromkeys(id for name in names for id in group(name, scene) or [character(name, scene)]))


def group_word(text: str, scene: HasState) -> str:
    if not re.fullmatch(r"[^\W\d][\w-]*", word := folded(label(text, scene))) or word in PARTY:
        raise BadInput(f"'{text}' can't be a group: that is one word, and not party or all.")
    return word


def route(text: str, scene: HasState) -> int:
    """A shortened name means a route before its chasm."""
    routes = scene.state.routes.values()
    chasms, others = (
        {each.name: each.id for each in routes if bool(each.under) is under} for under in (True, False)
    )
    if not any(folded(name).startswith(folded(text)) for name in chasms) or any(
        folded(name).startswith(folded(text)) for name in others
    ):
        return find(text, chasms | others if "chasm" in folded(text) else others, "route")
    return find(text, chasms, "route")


def modifier(text: str, scene: HasState) -> Term:
    amount, _, reason = text.partition(":")
    match amount.split(maxsplit=1):
        case [figure, word] if figure[-1].isdigit() and word[0].isalpha() and not reason:  # "+10 chalk"
            amount, reason = figure, word
    return Term(whole(-1000, 1000)(amount, scene), label(reason, scene) if reason.strip() else "from the GM")


def key_named(typed: str, keys: Collection[str]) -> str | None:
    """In any letter case, with spaces, dashes or underscores, and either spelling of armour."""
    if typed in keys:
        return typed
    wanted = re.sub("[ -]", "_", typed.strip().lower()).replace("armor", "armour")
    return next((key for key in keys if key.replace("-", "_") == wanted), None)


def key_values(
    words: list[str], keys: Mapping[str, Key], scene: AnyScene, what: str, may_be_empty: bool = False
) -> dict[str, Scalar]:
    def every_key() -> str:
        return f"The keys are {', '.join(key for key in keys if '.' not in key)}."

    values: dict[str, Scalar] = {}
    for word in words:
        typed, equals, text = word.partition("=")
        if not equals:
            advice = f"Write it as {word}=VALUE." if word in keys else "A name with spaces needs quotes."
            raise BadInput(f"'{word}' is not KEY=VALUE.", f"{advice} {every_key()}")
        if (key := key_named(typed, keys)) is None:
            raise BadInput(f"'{typed}' is not a {what} in this game.{did_you_mean(typed, keys)}", every_key())
        if key in values:
            raise BadInput(f"{key} is given twice.", "Give each key once.")
        try:
            values[key] = "" if may_be_empty and not text else keys[key].read(text, scene)
        except TrackerError as error:
            error.about(key).within(key)
            raise
    return values


@cache
def measured_keys(game: Ruleset[Any]) -> tuple[set[str], set[str], set[str]]:
    """The keys whose values are lengths, durations and weights."""
    keys = {**game.sheet_keys, **game.pitch_keys, **game.settings}
    lengths = {name for name, key in keys.items() if key.read in (length, distance)}
    durations, weights = (
        {name for name, key in keys.items() if key.read is read} for read in (duration, pounds)
    )
    return lengths, durations, weights


def cast_of(scene: AnyScene) -> Cast:
    crossings = {
        id for id, route in scene.state.routes.items() if route.pitches[0].traverse and route.is_crossing
    }
    return Cast(scene.state.names, scene.state.units, *measured_keys(scene.ruleset), crossings)


def ruling_number(text: str) -> int:
    digits = text.removeprefix("#")
    if not (digits.isdecimal() and len(digits) < 10):
        raise BadInput(f"'{text}' is not a ruling's number.", "tracker history")
    return int(digits)


def ruling_run(text: str) -> range:
    """`12`, or `12-17`."""
    first, dash, last = re.sub(r"–|\.\.", "-", text).partition("-")
    ends = [ruling_number(each) for each in ((first, last) if first and dash and last else (text,))]
    if max(ends) - min(ends) >= LONGEST_RUN:
        raise BadInput(f"A run is at most {LONGEST_RUN:,} rulings.", "Take it in parts.")
    return range(min(ends), max(ends) + 1)
