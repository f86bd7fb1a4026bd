"""What the GM simply declares: harm, fatigue, conditions and notes."""

from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import ConditionGained, Noted
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.state import Timer
from tracker.model.units import tell_duration
from tracker.model.wording import listed, nearest, quoted
from tracker.rules.shared.fields import MOST_POINTS, Cause, Figure, NoFall, Who, figure, rolled
from tracker.rules.shared.timing import Lasting, cancel, last_for

some_points = parsers.whole(1, MOST_POINTS)


def condition_name(text: str, scene: AnyScene) -> str:
    return parsers.label(text, scene).lower().replace(" ", "-")


class Affliction(Action, frozen=True, kw_only=True):
    """Something done to a character, which may fell them."""

    who: Who
    no_fall: NoFall = False

    @property
    def spares(self) -> bool:
        return self.no_fall


class Condition(Affliction, frozen=True, kw_only=True, tag="condition.1"):
    """Give or end a condition: one that the rules know, or any of your own."""

    verb: ClassVar[str] = "log condition"
    example: ClassVar[str] = "Bram --add unconscious"
    rivals: ClassVar[tuple[str, ...]] = ("add", "remove")

    add: Annotated[str | None, Arg("The condition to give.", condition_name, "NAME")] = None
    remove: Annotated[str | None, Arg("The condition to end.", condition_name, "NAME")] = None
    mod: Annotated[
        int | None, Arg("What it adds to each climbing test.", parsers.whole(-1000, 1000), "N")
    ] = None
    seconds: Lasting = None
    own: Annotated[bool, Arg("It is a condition of your own, however like one of the game's.")] = False

    def declare(self, scene: AnyScene) -> Self:
        """Any word of the GM's will do, but a misspelt "unconscious" would silently do nothing."""
        if self.remove and (self.mod or self.seconds):
            raise BadInput("--mod and --for go with --add.", "Leave them out.")
        known = scene.ruleset.conditions
        if (
            self.add
            and self.add not in known
            and not self.own
            and (meant := nearest(self.add, known, cutoff=0.75))
        ):
            raise BadInput(
                f"'{self.add}' is not one of the game's conditions. Did you mean {meant}?",
                f"They are {listed(known)}. For one of your own, add --own.",
            )
        return self

    def judge(self, table: AnyTable) -> None:
        character = table.character(self.who)
        if self.add:
            had = character.hindrances.get(self.add, 0)
            if self.add not in character.conditions or self.mod not in (None, had):
                table.emit(ConditionGained(self.who, self.add, table.ruling, self.mod or 0))
            elif self.seconds or table.is_timed(character, self.add):
                lasts = (
                    f"for {tell_duration(self.seconds)} from now" if self.seconds else "until you remove it"
                )
                table.show("gm", outcome=f"{character.name} stays {self.add}, {lasts}")
            last_for(table, Timer("condition", 0, self.who, self.add), self.seconds)
        elif self.remove in character.conditions:
            cancel(table, Timer("condition", 0, self.who, self.remove))
            table.relieve(character, self.remove)
        else:
            raise Refusal(
                f"{character.name} is not {self.remove}.", f"tracker status {quoted(character.name)}"
            )

    def without_numbers(self) -> Self:
        return replace(self, mod=None)

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)}'s condition changes"


class Injury(Affliction, frozen=True, kw_only=True, tag="injury.1"):
    """Hurt someone, by anything but a fall."""

    verb: ClassVar[str] = "log injury"
    example: ClassVar[str] = 'Bram --damage 4 --cause "a falling stone"'

    damage: Annotated[Figure, Arg("The damage before any armour, or dice for it.", figure, "N|NdM")]
    cause: Cause = ""

    def own_damage(self, table: AnyTable) -> int:
        return rolled(table, table.character(self.who), self.damage)

    def headline(self, cast: Cast) -> str:
        how_hard = "" if self.damage == "" else f" for {self.damage}"
        return f"{cast.name(self.who)} is struck{how_hard}{f' by {self.cause}' if self.cause else ''}"


class Fatigue(Affliction, frozen=True, kw_only=True, tag="fatigue.1"):
    """Add or remove fatigue."""

    verb: ClassVar[str] = "log fatigue"
    example: ClassVar[str] = "Bram --add 5"
    rivals: ClassVar[tuple[str, ...]] = ("add", "remove")

    add: Annotated[int | None, Arg("How much to add.", some_points, "N")] = None
    remove: Annotated[int | None, Arg("How much to remove.", some_points, "N")] = None

    def without_numbers(self) -> None:
        return None

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} {'tires' if self.add else 'recovers'}"


class Note(Action, frozen=True, kw_only=True, tag="note.1"):
    """Write something into the story."""

    verb: ClassVar[str] = "log note"
    example: ClassVar[str] = '"Ravens circle the summit."'
    calm: ClassVar[bool] = True

    text: Annotated[str, Arg("The note.", parsers.prose, "TEXT", positional=True)]

    def judge(self, table: AnyTable) -> None:
        table.emit(Noted(self.text))

    def headline(self, cast: Cast) -> str:
        return f"Note: {self.text}"
