"""From an action's options and rolls, as text, to the action and its dice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from msgspec.structs import asdict

from tracker.campaign.input.other_games import refuse_foreign_option, refuse_foreign_roll, refuse_foreign_verb
from tracker.campaign.input.request import Rolls
from tracker.errors import BadInput, ImpossibleRoll, Refusal, TrackerError
from tracker.model import parsers
from tracker.model.arguments import Field, fields_of
from tracker.model.dice import Roll, die_named
from tracker.model.judging import Action, AnyScene, Ruleset
from tracker.model.wording import did_you_mean, listed

MOST_ROLLS = 5000


def action_named(ruleset: Ruleset[Any], verb: str) -> type[Action]:
    if verb not in ruleset.actions:
        refuse_foreign_verb(ruleset, verb)
        raise BadInput(
            f"'{verb}' is not an action.{did_you_mean(verb, ruleset.actions)}", "tracker log --help"
        )
    return ruleset.actions[verb]


def example_of(kind: type[Action], ruleset: Ruleset[Any]) -> str:
    return f"tracker {kind.verb} {kind.example.format(sheet=ruleset.sheet_example)}"


def misuse(kind: type[Action], ruleset: Ruleset[Any], problem: str) -> BadInput:
    return BadInput(f"{kind.verb} {problem}.", f"For example: {example_of(kind, ruleset)}")


def texts(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={each}" for key, each in value.items()]
    return [str(each) for each in value] if isinstance(value, list | tuple) else [str(value)]


def refuse_stray_words(kind: type[Action], field: Field, text: str, scene: AnyScene) -> None:
    """A name that isn't found may be a character's, run together with words that don't belong."""
    first, _, rest = text.partition(" ")
    with suppress(Refusal):
        name = scene.character(parsers.character(first, scene)).name
        if field.arg.read is not parsers.character:
            raise misuse(
                kind, scene.ruleset, f"takes several characters with commas between, as in Ada,{name}"
            )
        raise misuse(kind, scene.ruleset, f"doesn't expect '{rest}' after {name}")


def read_field(kind: type[Action], field: Field, value: object, scene: AnyScene) -> object:
    arg = field.arg
    try:
        if arg.read is None:
            return value if isinstance(value, bool) else parsers.yes_no(str(value), scene)
        read = arg.read(texts(value) if arg.many else str(value), scene)
        if field.required and read in ((), {}):
            raise BadInput(f"{field.label} is empty.")
        return read
    except TrackerError as error:
        if isinstance(error, Refusal) and arg.positional and not arg.many:
            refuse_stray_words(kind, field, str(value), scene)
        if isinstance(error, BadInput) and not arg.many:
            error.within(field.label)
        error.hint = error.hint or f"tracker {kind.verb} --help"
        error.about(f"options.{field.name}.{error.field}".rstrip("."))
        raise


@cache
def field_names(kind: type[Action]) -> dict[str, str]:
    """An option goes by its field's name or its own."""
    return {name: field.name for field in fields_of(kind) for name in (field.name, field.arg.option) if name}


def options_given(
    kind: type[Action], options: Mapping[str, object], ruleset: Ruleset[Any]
) -> dict[str, object]:
    names = field_names(kind)
    for name in options.keys() - names.keys():
        refuse_foreign_option(ruleset, kind.verb, f"--{name.replace('_', '-')}")
        raise BadInput(
            f"{kind.verb} has no option '{name}'.{did_you_mean(name, names)}", f"tracker {kind.verb} --help"
        )
    return {names[name]: value for name, value in options.items() if value not in (None, (), [])}


def build(
    kind: type[Action], options: Mapping[str, object], scene: AnyScene, amends: Action | None = None
) -> Action:
    """An empty value puts an option back to its default."""
    given, values = options_given(kind, options, scene.ruleset), asdict(amends) if amends else {}
    fields = fields_of(kind)
    # These come before any reading: the value of a forgotten option is usually lying among the names.
    if missing := [each for each in fields if each.required and each.name not in given and not amends]:
        needs = f"needs {listed([each.label for each in missing])}"
        raise misuse(kind, scene.ruleset, needs).about(f"options.{missing[0].name}")
    chosen = [name for name in kind.rivals if given.get(name) not in (None, False, "")]
    if kind.rivals and len(chosen) != 1 and (not amends or given.keys() & kind.rivals):
        raise misuse(
            kind, scene.ruleset, f"needs either {listed([f'--{name}' for name in kind.rivals], 'or')}"
        )
    for name in kind.rivals if chosen else ():
        values.pop(name, None)
    for field in fields:
        if field.name in given:
            earlier = values.pop(field.name, None)
            if field.required or given[field.name] not in ("", ("",), [""]):
                value = read_field(kind, field, given[field.name], scene)
                values[field.name] = (
                    earlier | value if isinstance(earlier, dict) and isinstance(value, dict) else value
                )
    return kind(**values)


def roll_words(rolls: Rolls) -> Sequence[str]:
    if isinstance(rolls, Mapping):
        return [f"{name}={','.join(texts(values))}" for name, values in rolls.items()]
    return rolls


def roll_parts(word: str) -> tuple[str, list[str]]:
    """A roll's name, or "" for the main test, and the text of each time that it is made."""
    name, _, values = word.rpartition("=")
    return name.strip().lower(), values.split(",")


@lru_cache(maxsize=10_000)
def rolls_in(word: str, kind: type[Action], ruleset: Ruleset[Any]) -> tuple[Roll, ...]:
    name, values = roll_parts(word)
    if not name and values[0][:1].isalpha():  # only a table's roll can be a word
        name = next((die.name for die in ruleset.dice_of(kind) if die.rows), "")
    dice = ruleset.dice_of(kind) if name else kind.dice  # only its own test can go unnamed
    if name and all(die.name != name for die in dice):
        refuse_foreign_roll(ruleset, kind.verb, name)
    die = die_named(name, dice, kind.verb)
    if len(values) > MOST_ROLLS or not any(map(str.strip, values)):
        raise BadInput(
            f"The {die.name} roll needs 1 to {MOST_ROLLS:,} values.", f"--roll {die.name}={die.example}"
        )
    try:
        return tuple(die.parse(text, occurrence) for occurrence, text in enumerate(values) if text.strip())
    except ImpossibleRoll:
        die.refuse_faces([text.strip() for text in values])
        raise


def read_rolls(kind: type[Action], rolls: Rolls, ruleset: Ruleset[Any]) -> list[Roll]:
    named: dict[str, tuple[Roll, ...]] = {}
    for word in roll_words(rolls):
        read = rolls_in(word, kind, ruleset)
        if (name := read[0].name) in named:
            raise BadInput(
                f"The {name} roll is given twice.",
                f"Name any other roll, as in NAME=7. For one made several times, write {name}=4,17.",
            )
        named[name] = read
    return [roll for read in named.values() for roll in read]


def remark(text: str | None, scene: AnyScene) -> str:
    """A note or a reason, which may be left out."""
    return parsers.prose(text, scene) if text else ""
