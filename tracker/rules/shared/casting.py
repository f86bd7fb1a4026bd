"""Who is in the scene: new names, leaving the routes, retiring and coming back."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.references import Remark, RouteId
from tracker.model.scenery import Left, Renamed, Retired, RouteRenamed
from tracker.model.wording import quoted
from tracker.rules.shared.fields import Who
from tracker.rules.shared.setup import character_name, refuse_duplicate
from tracker.rules.shared.ties import Untie


class Rename(Action, frozen=True, kw_only=True):
    """A new name holds from this ruling on, and has nothing judged again."""

    sets_up: ClassVar[bool] = True
    calm: ClassVar[bool] = True
    sited: ClassVar[bool] = False
    in_the_open: ClassVar[str] = "every later ruling would give the new name away"

    was: Remark = ""


class RenameCharacter(Rename, frozen=True, kw_only=True, tag="rename-character.1"):
    """Give a character a new name, from this ruling on. Earlier recaps keep the old one."""

    verb: ClassVar[str] = "character rename"
    example: ClassVar[str] = "Bram Abraham"

    who: Who
    name: Annotated[str, Arg("The new name.", character_name, "NAME", positional=True)]

    def declare(self, scene: AnyScene) -> Self:
        return replace(self, was=scene.character(self.who).name)

    def passes_over(self, scene: AnyScene, who: int, group: Sequence[int]) -> str:
        raise BadInput("A new name is for one character.", f"For example: tracker {self.verb} {self.example}")

    def judge(self, table: AnyTable) -> None:
        others = [
            each.name for each in table.state.characters.values() if each is not table.character(self.who)
        ]
        refuse_duplicate(self.name, others, "character")
        table.emit(Renamed(table.character(self.who).id, self.name))

    def headline(self, cast: Cast) -> str:
        return f"{self.was or 'Someone'} is now called {self.name}"


class RenameRoute(Rename, frozen=True, kw_only=True, tag="rename-route.1"):
    """Give a route a new name, from this ruling on. Earlier recaps keep the old one."""

    verb: ClassVar[str] = "route rename"
    example: ClassVar[str] = 'Crag "Raven Crag"'

    route: Annotated[RouteId, Arg("The route.", parsers.route, "ROUTE", positional=True)]
    name: Annotated[str, Arg("The new name.", parsers.new_name, "NAME", positional=True)]

    def declare(self, scene: AnyScene) -> Self:
        return replace(self, was=scene.route(self.route).name)

    def judge(self, table: AnyTable) -> None:
        if under := (route := table.route(self.route)).under:
            raise Refusal(
                "A chasm is named after its crossing.",
                f"tracker route rename {quoted(table.route(under[0]).name)} NAME",
            )
        refuse_duplicate(
            self.name, [each.name for each in table.state.listed_routes if each is not route], "route"
        )
        table.emit(RouteRenamed(self.route, self.name))

    def headline(self, cast: Cast) -> str:
        return f"{self.was or 'A route'} is now called {self.name}"


class Leave(Action, frozen=True, kw_only=True, tag="leave.1"):
    """Take someone off the routes, from wherever they stand or lie."""

    verb: ClassVar[str] = "log leave"
    example: ClassVar[str] = "Ada"
    careful: ClassVar[bool] = True

    who: Who

    def judge(self, table: AnyTable) -> None:
        leaver = table.character(self.who)
        if (stance := table.state.stance(leaver)) != "standing":
            raise Refusal(
                f"{leaver.name} is still {stance} on {table.route(leaver.route).name}.",
                f"Finish the climb, or: tracker log move {quoted(leaver.name)} --to foot",
            )
        if not leaver.route:
            raise Refusal(f"{leaver.name} is on no route.", "tracker status")
        table.emit(Left(self.who))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} leaves"


class Retire(Action, frozen=True, kw_only=True, tag="retire.1"):
    """Take a character out of play: off the routes, out of the party, and out of `status`."""

    verb: ClassVar[str] = "character retire"
    example: ClassVar[str] = "Bram"
    sets_up: ClassVar[bool] = True
    careful: ClassVar[bool] = True

    who: Who

    def judge(self, table: AnyTable) -> None:
        if (character := table.character(self.who)).retired:
            raise Refusal(
                f"{character.name} is already retired.", f"tracker character return {quoted(character.name)}"
            )
        Untie(who=(self.who,)).judge(table)
        if character.route:
            table.emit(Left(self.who))
        table.wait(character, table.state.clock)
        table.emit(Retired(self.who))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} is out of play"


class Return(Action, frozen=True, kw_only=True, tag="return.1"):
    """Bring a retired character back, as they were, at the party's time."""

    verb: ClassVar[str] = "character return"
    example: ClassVar[str] = "Edda"
    for_the_retired: ClassVar[bool] = True
    sets_up: ClassVar[bool] = True

    who: Who

    def judge(self, table: AnyTable) -> None:
        if not (character := table.character(self.who)).retired:
            raise Refusal(f"{character.name} is not retired.", "tracker status --all")
        away = max(table.state.clock - character.clock, 0)
        for timer in [each for each in table.state.timers if each.who == self.who and away]:
            table.schedule(replace(timer, at=timer.at + away))
        table.wait(character, table.state.clock)
        table.emit(Retired(self.who, False))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} is back in play"
