"""Who rests, and for how long. What rest restores is each game's own."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.events import Rested
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.state import AnyCharacter
from tracker.model.units import Seconds, tell_duration
from tracker.model.wording import quoted
from tracker.rules.shared.fields import Several
from tracker.rules.shared.timing import some_time


def cannot_rest(scene: AnyScene, character: AnyCharacter) -> str | None:
    if "dead" in character.conditions or character.retired:
        return "retired" if character.retired else "dead"
    if scene.state.stance(character) == "climbing" and not character.helpless:
        return "in the middle of a climb"
    return None


class Rest(Action, frozen=True, kw_only=True, tag="rest.1"):
    """Rest and recover. With nobody named, all of the party rest who can: the standing and the hanging."""

    verb: ClassVar[str] = "log rest"
    example: ClassVar[str] = "Ada Bram --for 10m"

    who: Several = ()
    seconds: Annotated[Seconds, Arg("How long, as in 10m, 8h or 3d.", some_time, "DURATION", option="for")]
    sleep: Annotated[bool, Arg("They sleep.")] = False
    party_only: bool = False  # in a rest that 0.1.0 stored, nobody named meant everybody

    def declare(self, scene: AnyScene) -> Self:
        return replace(self, party_only=True)

    def passes_over(self, scene: AnyScene, who: int, group: Sequence[int]) -> str:
        why = cannot_rest(scene, character := scene.character(who))
        return f"{character.name} is {why}." if why else ""

    def recover(self, table: AnyTable, rester: AnyCharacter) -> None:
        """What the rest does for one character, whose clock already includes it."""

    def resters(self, table: AnyTable) -> list[AnyCharacter]:
        if not self.who:
            meant = table.state.party if self.party_only else list(table.state.characters.values())
            able = [each for each in meant if not cannot_rest(table, each)]
            if not able:
                raise Refusal("Nobody can rest: it takes somewhere to stand or hang.", "tracker status")
            for each in meant:
                if each not in able and "dead" not in each.conditions:
                    table.show("rest", outcome=f"{each.name} is {cannot_rest(table, each)}, and can't rest")
            return able
        named = [table.character(id) for id in self.who]
        for each in named:
            if why := cannot_rest(table, each):
                hint = f"Reach a ledge or an end of the route first: tracker log climb {quoted(each.name)}"
                raise Refusal(
                    f"{each.name} is {why}, and can't rest.",
                    "tracker status" if why in ("dead", "retired") else hint,
                )
        return named

    def judge(self, table: AnyTable) -> None:
        resters = self.resters(table)
        table.line_up(resters)
        for rester in resters:
            table.emit(Rested(rester.id, self.seconds, self.sleep))
            self.recover(table, rester)
            if not rester.helpless:
                table.relieve(rester, "prone")

    def headline(self, cast: Cast) -> str:
        verb = ("sleep" if self.sleep else "rest") + ("" if len(self.who) > 1 else "s")
        return f"{cast.all(self.who) or 'The party'} {verb} for {tell_duration(self.seconds)}"
