"""An action's fields are also its command's arguments and options."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import fields

from tracker.model.game import Key
from tracker.model.judging import Action, AnyScene, Ruleset


class Arg(Struct, frozen=True):
    """Annotates a field that the GM fills in. One with nothing to read is a flag."""

    help: str
    read: Callable[[Any, AnyScene], Any] | None = None
    metavar: str = ""
    positional: bool = False
    many: bool = False  # `read` is given a list
    option: str = ""  # where the option is not named as the field is
    keys: Callable[[Ruleset[Any]], Mapping[str, Key]] | None = None  # those of its KEY=VALUE words


class Field(Struct, frozen=True):
    name: str
    arg: Arg
    required: bool

    @property
    def label(self) -> str:
        """As it is written in the command's help."""
        if self.arg.positional:
            return self.arg.metavar
        return "--" + (self.arg.option or self.name).replace("_", "-")


@cache
def fields_of(action: type[Action]) -> tuple[Field, ...]:
    """The fields that the GM fills in, in order."""
    return tuple(
        Field(field.name, arg, field.required)
        for field in fields(action)
        for arg in get_args(field.type)
        if isinstance(arg, Arg)
    )
