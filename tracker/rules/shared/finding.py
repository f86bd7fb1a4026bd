"""Aids that come and go by nobody's hand: found on a route, found gone, or cut."""

from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.rigging import AidFound, AidLost
from tracker.model.routes import Aid, AidKind, Route
from tracker.model.wording import quoted
from tracker.rules.shared.checks import existing_pitch
from tracker.rules.shared.fields import Knotted, NamedRoute, WhichAid, pitch_number, pitch_span
from tracker.rules.shared.pitons import refuse_unfit, takes_pitons, usual_spots


def lose(table: AnyTable, route: Route, aids: list[Aid]) -> None:
    for aid in aids:
        table.emit(AidLost(route.id, aid.pitch, aid.kind, aid.id))


def has_none(route: Route, kind: AidKind, where: str = "") -> Refusal:
    return Refusal(f"{route.name} has no {kind}{where}.", f"tracker route show {quoted(route.name)}")


class Found(Action, frozen=True, kw_only=True, tag="found.1"):
    """Say what pitons or rope are on a route, left by nobody we know; or with --gone, what no longer is."""

    verb: ClassVar[str] = "log found"
    example: ClassVar[str] = "Crag pitons"
    usual_bonus: ClassVar[int | None] = None  # None in a game where pitons are all alike

    route: NamedRoute
    what: WhichAid
    pitches: Annotated[
        tuple[int, int] | None, Arg("The pitch or pitches, if not all.", pitch_span, "N|N-M", option="pitch")
    ] = None
    bonus: Annotated[
        int | None, Arg("What the pitons are worth, where the game cares.", parsers.whole(0, 20), "N")
    ] = None
    knotted: Knotted = False
    gone: Annotated[bool, Arg("They are gone. Anyone who hangs from them falls.")] = False

    def declare(self, scene: AnyScene) -> Self:
        if self.bonus is not None and (self.what == "rope" or self.usual_bonus is None):
            raise BadInput(
                f"--bonus means nothing for {self.what} in {scene.ruleset.title}.", "Leave it out."
            )
        if self.knotted and self.what == "pitons":
            raise BadInput("Only a rope is knotted.", "Leave out --knotted.")
        return replace(self, pitches=self.pitches or (1, len(scene.route(self.route).pitches)))

    def judge(self, table: AnyTable) -> None:
        route, (lowest, highest) = table.route(self.route), self.pitches or (1, 1)
        numbers = range(lowest, existing_pitch(route, highest) + 1)
        if self.gone:
            there = [aid for aid in route.aids if aid.kind == self.what and aid.pitch in numbers]
            if not there:
                raise has_none(route, self.what, " there")
            lose(table, route, there)
            return
        if self.what == "pitons" and not any(takes_pitons(route, number) for number in numbers):
            refuse_unfit(route, lowest)
        for number in numbers:
            aid = Aid(table.new_id(), self.what, number, None, knotted=self.knotted)
            if self.what == "rope":
                table.emit(AidFound(route.id, aid))
            elif takes_pitons(route, number):
                bonus = (self.usual_bonus or 0) if self.bonus is None else self.bonus
                table.emit(
                    AidFound(
                        route.id, replace(aid, pitons=tuple(usual_spots(table, route, number)), bonus=bonus)
                    )
                )

    def headline(self, cast: Cast) -> str:
        what = "A rope is" if self.what == "rope" else "Pitons are"
        return f"{what} {'gone from' if self.gone else 'found on'} {cast.name(self.route)}"


class Cut(Action, frozen=True, kw_only=True, tag="cut.1"):
    """Anyone or anything cuts a fixed rope. All below the cut is lost, and whoever hangs from it falls."""

    verb: ClassVar[str] = "log cut"
    example: ClassVar[str] = "Crag"

    route: NamedRoute
    pitch: Annotated[
        int | None, Arg("At the top of this pitch, and not at the anchor.", pitch_number, "N")
    ] = None

    def declare(self, scene: AnyScene) -> Self:
        route = scene.route(self.route)
        anchors = sorted({route.rope(aid.pitch)[-1].pitch for aid in route.aids if aid.kind == "rope"})
        if not anchors:
            raise has_none(route, "rope")
        if self.pitch is None and len(anchors) > 1:
            raise BadInput(
                f"{route.name} has {len(anchors)} ropes.",
                f"Say which: tracker log cut {quoted(route.name)} --pitch {anchors[-1]}",
            )
        return replace(self, pitch=self.pitch or anchors[0])

    def judge(self, table: AnyTable) -> None:
        route = table.route(self.route)
        if not (rope := route.rope(number := existing_pitch(route, self.pitch))):
            raise has_none(route, "rope", f" on pitch {number}")
        lose(table, route, [part for part in rope if part.pitch <= number])

    def headline(self, cast: Cast) -> str:
        return f"The rope on {cast.name(self.route)} is cut"
