"""Forms, made from the actions' own definitions."""

from typing import Literal

from msgspec import Struct

from tracker.campaign import Ruling
from tracker.campaign.input import choices
from tracker.model import parsers
from tracker.model.arguments import Field, fields_of
from tracker.model.cast import Cast
from tracker.model.judging import Action, AnyScene
from tracker.web.pages import render

USUAL_ROLLS = 2


class Input(Struct):
    name: str  # its path in the request's JSON
    label: str
    help: str = ""
    widget: Literal["text", "lines", "flag", "one", "several"] = "text"
    choices: list[str] = []
    placeholder: str = ""
    prominent: bool = True


def title_of(verb: str) -> str:
    group, _, word = verb.partition(" ")
    return word.title() if group == "log" else f"{word.title()} {group}"


def inputs_for(kind: type[Action], field: Field, scene: AnyScene, cast: Cast) -> list[Input]:
    arg, name = field.arg, f"options.{field.name}"
    if arg.metavar == "KEY=VALUE":
        keys = [(key, each) for key, each in choices.keys_of(kind, scene.ruleset).items() if "." not in key]
        return [
            Input(
                f"{name}.{key}",
                key,
                each.help,
                placeholder="" if each.default is None else cast.value(key, each.default),
            )
            for key, each in keys
        ]
    label = (arg.option or field.name).replace("_", " ").capitalize()
    prominent = field.required or arg.positional or field.name in kind.rivals
    found = Input(name, label, arg.help, choices=choices.values_for(field, scene, kind), prominent=prominent)
    if arg.read is None:
        found.widget = "flag"
    elif arg.read in (parsers.character, parsers.route, parsers.characters):
        found.widget = "several" if arg.many else "one"
    else:
        found.widget, found.placeholder = "lines" if arg.many else "text", arg.metavar.strip('"').lower()
    return [found]


def form(kind: type[Action], scene: AnyScene, amends: Ruling | None = None) -> str:
    cast = parsers.cast_of(scene)
    inputs = [each for field in fields_of(kind) for each in inputs_for(kind, field, scene, cast)]
    had = {
        die.name: [str(roll.value) for roll in amends.rolls if roll.name == die.name and roll.used]
        if amends
        else []
        for die in scene.ruleset.dice_of(kind)
    }
    rolls = [
        Input(
            f"rolls.{die.name}",
            f"{die.name}{f' ({die})' if die.count and die.sides else ''}",
            choices=list(die.rows or ()),
            placeholder=",".join(had[die.name]),
            prominent=bool(had[die.name]) or (nth < min(USUAL_ROLLS, len(kind.dice)) and not amends),
        )
        for nth, die in enumerate(scene.ruleset.dice_of(kind))
    ]
    return render(
        "form.html",
        title=title_of(kind.verb),
        verb=kind.verb,
        about=choices.description(kind).replace("`", ""),
        inputs=inputs,
        rolls=rolls,
        amends=amends,
        headline=amends.action.headline(cast) if amends else "",
        asks=scene.setting("dice") == "ask",
        pitch_keys=scene.ruleset.pitch_keys if kind.verb == "route add" else {},
    )
