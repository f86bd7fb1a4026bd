"""What a GM asks for. An action's fields are also its command's arguments and options."""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Self, get_args

from msgspec import Struct
from msgspec.structs import fields

from tracker.model.cast import Cast
from tracker.model.dice import Die
from tracker.model.references import Refers, referred
from tracker.model.table import AnyScene, AnyTable


class Arg(Struct, frozen=True):
    """Annotates a field that the GM fills in. One with nothing to read is a flag."""

    help: str
    read: Callable[[Any, AnyScene], Any] | None = None
    metavar: str = ""
    positional: bool = False
    many: bool = False  # `read` is given a list
    option: str = ""  # where the option is not named as the field is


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


class Action(Struct, frozen=True, kw_only=True, tag_field="is"):
    """The tag, "kind.version", is stored format. The docstring of each action is its command's help."""

    verb: ClassVar[str]
    example: ClassVar[str]
    dice: ClassVar[tuple[Die, ...]] = ()  # the first is its main test
    sets_up: ClassVar[bool] = False  # preparation, as against play
    rivals: ClassVar[tuple[str, ...]] = ()  # fields of which exactly one must be given

    @property
    def actors(self) -> list[int]:
        """None are named in what the whole party does."""
        return referred(self, Refers.ACTOR)

    def declare(self, scene: AnyScene) -> Self:
        """Settle what the GM left unsaid, such as the pitch, so that the stored action means one thing."""
        return self

    def judge(self, table: AnyTable) -> None:
        raise NotImplementedError

    def headline(self, cast: Cast) -> str:
        raise NotImplementedError


@cache
def fields_of(action: type[Action]) -> tuple[Field, ...]:
    """The fields that the GM fills in, in order."""
    return tuple(
        Field(field.name, arg, field.required)
        for field in fields(action)
        for arg in get_args(field.type)
        if isinstance(arg, Arg)
    )
