"""Forms, made from the actions' own definitions."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.campaign import Ruling
from tracker.campaign.input import choices
from tracker.campaign.input.groups import sole_actor
from tracker.model import parsers
from tracker.model.arguments import Field, fields_of
from tracker.model.cast import Cast
from tracker.model.game import Key
from tracker.model.judging import Action, AnyScene
from tracker.model.routes import Pitch
from tracker.model.units import show_duration
from tracker.model.working import Term
from tracker.text.sketch import describe_pitch
from tracker.web.wording import key_label, label_of, plain

NAMING = parsers.character, parsers.characters, parsers.route


class Input(Struct):
    name: str  # its path in the request's JSON
    label: str
    help: str = ""
    widget: Literal["text", "roll", "lines", "flag", "one", "several"] = "text"
    choices: list[str] = []
    values: list[str] = []
    blank: str | None = ""  # what no value means; None if there must be one
    prominent: bool = True
    leads: bool = False  # the form is drawn again when it changes


def as_typed(field: Field, value: Any, cast: Cast) -> list[str]:
    """An action's own value, as it would be typed."""
    if value is None or value is False or value in ("", ()):
        return []
    if field.arg.many:
        return [
            text
            for each in value
            for text in as_typed(Field(field.name, replace(field.arg, many=False), False), each, cast)
        ]
    match value:
        case Term(amount, label):
            return [f"{amount:g}:{label}"]
        case Pitch():
            return [describe_pitch(value, cast)]
        case (low, high):
            return [f"{low}-{high}" if low != high else str(low)]
        case int() if field.arg.read in NAMING:
            return [cast.name(value)]
        case int() if field.arg.metavar == "DURATION":
            return [show_duration(value)]
        case float() | int() if "LENGTH" in field.arg.metavar:
            return [cast.length(value).replace(" ", "")]
    return [str(value)]


def todays_values(kind: type[Action], scene: AnyScene, given: Mapping[str, str]) -> Mapping[str, Any] | None:
    """Those that the action would change. None for one that changes no keys."""
    if kind.verb == "rules set":
        return {key: scene.setting(key) for key in scene.ruleset.settings}
    if kind.verb in ("character set", "log gear"):
        if not (
            id := given.get("who")
            and not parsers.group(given["who"], scene)
            and parsers.character(given["who"], scene)
        ):
            return {}
        character = scene.character(id)
        return character.gear if kind.verb == "log gear" else scene.ruleset.sheet(character.sheet)
    if kind.verb == "route set":
        if not (given.get("route") and given.get("pitch", "").isdecimal()):
            return {}
        route = scene.route(parsers.route(given["route"], scene))
        pitch = route.pitch(min(max(int(given["pitch"]), 1), len(route.pitches)))
        defaults = {name: key.default for name, key in scene.ruleset.pitch_keys.items()}
        return defaults | asdict(pitch) | pitch.own | {"overhangs": pitch.overhang}
    return None


def key_input(path: str, name: str, key: Key, now: Mapping[str, Any] | None, cast: Cast) -> Input:
    found = Input(f"{path}.{name}", key_label(name), plain(key.help))
    if now and now.get(name) not in (None, ""):
        found.values = [cast.value(name, now[name])]
    elif now is None and key.default is not None:
        found.blank = f"default: {cast.value(name, key.default)}"
    if isinstance(key.read, parsers.Choice) or key.read is parsers.yes_no:
        found.widget, found.choices = "one", list(getattr(key.read, "words", ("yes", "no")))
    return found


def field_input(kind: type[Action], field: Field, scene: AnyScene, values: list[str]) -> Input:
    arg = field.arg
    found = Input(f"options.{field.name}", label_of(arg.option or field.name), plain(arg.help), values=values)
    found.choices = choices.values_for(field, scene, kind)
    found.prominent = (
        field.required or arg.positional or field.name in kind.rivals or bool(values) or arg.option == "mod"
    )
    if arg.read is None:
        found.widget = "flag"
    elif arg.read in NAMING or isinstance(arg.read, parsers.Choice):
        found.widget = "several" if arg.many else "one"
        found.choices += [each for each in values if each not in found.choices]
        found.blank = "where they are" if arg.read is parsers.route and sole_actor(kind) else ""
    elif arg.many:
        found.widget, found.blank = "lines", "5:chalk" if arg.option == "mod" else "60ft holds=few ledge=yes"
        found.blank = f"such as {found.blank}"
    elif arg.metavar in ("DURATION", "LENGTH"):
        found.blank = "such as 10m or 8h" if arg.metavar == "DURATION" else f"such as 30{scene.state.units}"
    return found


def option_inputs(
    kind: type[Action], scene: AnyScene, given: Mapping[str, str], amends: Action | None
) -> list[Input]:
    cast, inputs, now = parsers.cast_of(scene), list[Input](), todays_values(kind, scene, given)
    for field in fields_of(kind):
        own = getattr(amends, field.name) if amends else None
        if field.arg.metavar == "KEY=VALUE":
            keys = choices.keys_of(kind, scene.ruleset).items()
            path, shown = f"options.{field.name}", own if amends else now
            inputs += [key_input(path, name, key, shown, cast) for name, key in keys if "." not in name]
            continue
        values = as_typed(field, own, cast) if amends else list(filter(None, [given.get(field.name)]))
        inputs.append(found := field_input(kind, field, scene, values))
        found.leads = not amends and (field.name == sole_actor(kind) or now is not None)
        if found.leads and field.arg.metavar == "PITCH":
            route = scene.route(parsers.route(given["route"], scene)) if given.get("route") else None
            found.widget, found.choices = "one", [*map(str, route.numbers if route else ()), "all"]
    return inputs


def roll_inputs(kind: type[Action], scene: AnyScene, amends: Ruling | None) -> list[Input]:
    inputs = []
    for nth, die in enumerate(scene.ruleset.dice_of(kind)):
        had = [str(roll) for roll in amends.rolls if roll.name == die.name and roll.used] if amends else []
        label = f"{label_of(die.name)} roll{f' ({die})' if die.count and die.sides else ''}"
        prominent = bool(had) or (not nth and bool(kind.dice) and not amends)
        values = [",".join(had)] * bool(had)
        inputs.append(
            Input(f"rolls.{die.name}", label, "", "roll", list(die.rows or ()), values, "", prominent)
        )
    return inputs
