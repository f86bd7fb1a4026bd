"""From what was asked, in names and text, to an action and its rolls."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.errors import BadInput, Refusal, TrackerError
from tracker.model.actions import Action, Field, fields_of
from tracker.model.dice import Roll, die_named
from tracker.model.names import did_you_mean, listed
from tracker.model.readers import yes_no
from tracker.model.ruleset import Ruleset
from tracker.model.table import AnyScene
from tracker.rules import GAMES, ruleset_named

MOST_ROLLS = 5000


def other_games(ruleset: Ruleset[Any]) -> list[Ruleset[Any]]:
    return [ruleset_named(name) for name in GAMES if name != ruleset.name]


def foreign(what: str, games: list[Ruleset[Any]], ruleset: Ruleset[Any], command: str) -> Refusal:
    return Refusal(
        f"{what} belongs to {listed([game.title for game in games])}; this campaign plays {ruleset.title}.",
        f"tracker {command} --help",
    )


def refuse_foreign_verb(ruleset: Ruleset[Any], verb: str) -> None:
    if games := [game for game in other_games(ruleset) if verb in game.actions]:
        raise foreign(f"'{verb}'", games, ruleset, verb.split()[0])


def action_named(ruleset: Ruleset[Any], verb: str) -> type[Action]:
    if verb not in ruleset.actions:
        refuse_foreign_verb(ruleset, verb)
        raise BadInput(
            f"'{verb}' is not an action.{did_you_mean(verb, ruleset.actions)}", "tracker log --help"
        )
    return ruleset.actions[verb]


def refuse_foreign_option(ruleset: Ruleset[Any], verb: str, option: str) -> None:
    games = [
        game
        for game in other_games(ruleset)
        if verb in game.actions and option in [field.label for field in fields_of(game.actions[verb])]
    ]
    if games:
        raise foreign(option, games, ruleset, verb)


def texts(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={each}" for key, each in value.items()]
    return [str(each) for each in value] if isinstance(value, list | tuple) else [str(value)]


def read_field(field: Field, value: object, scene: AnyScene, verb: str) -> object:
    try:
        if field.arg.read is None:
            return value if isinstance(value, bool) else yes_no(str(value), scene)
        read = field.arg.read(texts(value) if field.arg.many else str(value), scene)
        if field.required and read in ((), {}):
            raise BadInput(f"{field.label} is empty.")
        return read
    except TrackerError as error:
        if isinstance(error, BadInput) and not field.arg.many:
            error.within(field.label)
        error.hint = error.hint or f"tracker {verb} --help"
        raise


def read_options(kind: type[Action], options: Mapping[str, object], scene: AnyScene) -> dict[str, Any]:
    """The values of the fields that were given. An option goes by its field's name or its own."""
    fields = {
        name: field for field in fields_of(kind) for name in (field.name, field.arg.option or field.name)
    }
    values = {}
    for name, value in options.items():
        if name not in fields:
            refuse_foreign_option(scene.ruleset, kind.verb, f"--{name.replace('_', '-')}")
            raise BadInput(
                f"{kind.verb} has no option '{name}'.{did_you_mean(name, fields)}",
                f"tracker {kind.verb} --help",
            )
        if value is not None and value not in ((), []):
            values[fields[name].name] = read_field(fields[name], value, scene, kind.verb)
    return values


def example_of(kind: type[Action], ruleset: Ruleset[Any]) -> str:
    return f"tracker {kind.verb} {kind.example.format(sheet=ruleset.sheet_example)}"


def refuse_missing(kind: type[Action], options: Mapping[str, object], scene: AnyScene) -> None:
    """Checked before anything is read: the value of a forgotten option is usually lying among the names."""
    missing = [
        field.label
        for field in fields_of(kind)
        if field.required and options.get(field.name, options.get(field.arg.option)) in (None, (), [])
    ]
    if missing:
        raise BadInput(
            f"{kind.verb} needs {listed(missing)}.", f"For example: {example_of(kind, scene.ruleset)}"
        )


def build(kind: type[Action], options: Mapping[str, object], scene: AnyScene) -> Action:
    refuse_missing(kind, options, scene)
    values = read_options(kind, options, scene)
    if kind.rivals and sum(values.get(name) not in (None, False) for name in kind.rivals) != 1:
        raise BadInput(
            f"{kind.verb} needs either {listed([f'--{name}' for name in kind.rivals], 'or')}.",
            f"For example: {example_of(kind, scene.ruleset)}",
        )
    return kind(**values).declare(scene)


def roll_pairs(rolls: Mapping[str, object] | Sequence[str]) -> Iterable[tuple[str, list[str]]]:
    """Each roll's name, or "" for the main test, with the text of each time that it is made."""
    if isinstance(rolls, Mapping):
        return [(name, ",".join(texts(values)).split(",")) for name, values in rolls.items()]
    return [(name.strip(), values.split(",")) for name, _, values in (word.rpartition("=") for word in rolls)]


def refuse_foreign_roll(ruleset: Ruleset[Any], kind: type[Action], name: str) -> None:
    def has_it(game: Ruleset[Any]) -> bool:
        return kind.verb in game.actions and any(die.name == name for die in game.actions[kind.verb].dice)

    if name and not has_it(ruleset) and (games := list(filter(has_it, other_games(ruleset)))):
        raise foreign(f"The {name} roll", games, ruleset, kind.verb)


def read_rolls(
    ruleset: Ruleset[Any], kind: type[Action], rolls: Mapping[str, object] | Sequence[str]
) -> list[Roll]:
    read: list[Roll] = []
    named = set()
    for name, values in roll_pairs(rolls):
        refuse_foreign_roll(ruleset, kind, name.lower())
        die = die_named(name, kind.dice, kind.verb)
        if die.name in named:
            raise BadInput(
                f"The {die.name} roll is given twice.",
                f"Name any other roll, as in NAME=7. For one made several times, write {die.name}=4,17.",
            )
        if len(values) > MOST_ROLLS or not any(values):
            raise BadInput(
                f"The {die.name} roll needs 1 to {MOST_ROLLS:,} values.", f"--roll {die.name}={die.example}"
            )
        named.add(die.name)
        read += [die.parse(text, occurrence) for occurrence, text in enumerate(values) if text.strip()]
    return read


def place_words(fields: Sequence[Field], words: Sequence[str]) -> dict[str, object]:
    """Deal words out to an action's arguments. The last takes the rest, so `raven crag` needs no quotes."""
    arguments = [field for field in fields if field.arg.positional]
    placed: dict[str, object] = dict(zip([field.name for field in arguments], words, strict=False))
    if arguments and (rest := list(words[len(arguments) - 1 :])):
        placed[arguments[-1].name] = rest if arguments[-1].arg.many else " ".join(rest)
    return placed
