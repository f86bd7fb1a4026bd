"""Roping together: who comes along, how far the rope reaches, and when it parts."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Annotated, ClassVar, Self

from tracker.errors import BadInput, Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.judging import Action, AnyScene, AnyTable
from tracker.model.movements import CameTo
from tracker.model.rigging import Tied, TieLeft, TieMeasured, TieParted, Untied
from tracker.model.routes import HAIR, Route
from tracker.model.state import AnyCharacter, AnyState, Tie
from tracker.model.units import Feet
from tracker.model.wording import quoted
from tracker.rules.shared import gear
from tracker.rules.shared.checks import in_play
from tracker.rules.shared.fields import Several


def followers(state: AnyState, leader: AnyCharacter, route: Route) -> list[AnyCharacter]:
    """The partners who come along when someone starts a route: those beside them, or on no route."""
    if state.spot_on(route, leader) is not None:
        return []
    partners = map(state.characters.__getitem__, leader.partners)
    return [
        each
        for each in partners
        if not each.helpless
        and (each.route is None or (each.route, each.along) == (leader.route, leader.along))
    ]


def bring_along(table: AnyTable, leader: AnyCharacter, route: Route, start: Feet) -> None:
    for each in followers(table.state, leader, route):
        table.emit(CameTo(each.id, route.id, start, far=start > 0))


def tethers(
    state: AnyState, who: AnyCharacter, route: Route, start: Feet
) -> Iterator[tuple[AnyCharacter, Feet, Tie]]:
    """Each partner on a tie of some length, and where they are on that route, or will be."""
    for tie in state.ties:
        for other in map(state.characters.__getitem__, tie.members if who.id in tie.members else ()):
            spot = start if other in followers(state, who, route) else state.spot_on(route, other)
            if other.id != who.id and spot is not None:
                yield other, spot, tie


def refuse_to_walk_off(scene: AnyScene, who: AnyCharacter, route: Route) -> None:
    """To another route: from a partner who is on the face, or from any on a rope of some length."""
    state = scene.state
    for other in map(scene.character, who.partners):
        if (
            other in followers(state, who, route)
            or not other.route
            or state.spot_on(route, other) is not None
        ):
            continue
        measured = any({who.id, other.id} <= set(tie.members) for tie in state.ties)
        if measured or (other.route == who.route and state.stance(other) != "standing"):
            raise Refusal(
                f"{who.name} is tied to {other.name}, who is on {scene.route(other.route).name}.",
                f"tracker log untie {quoted(who.name)}",
            )


def within_reach(scene: AnyScene, who: AnyCharacter, route: Route, start: Feet, end: Feet) -> Feet:
    """As far from `start` towards `end` as their ties let someone go."""
    down = end < start
    if who.partners and scene.state.spot_on(route, who) is None:
        refuse_to_walk_off(scene, who, route)
    for other, spot, tie in tethers(scene.state, who, route, start):
        end = route.snapped(max(end, spot - tie.length) if down else min(end, spot + tie.length))
        if (start - end if down else end - start) < HAIR:
            name, partner = quoted(who.name), quoted(other.name)
            hint = f"Bring them on: tracker log climb {partner}{' --down' * down}. Or: log untie {name}"
            if who.hold and who.hold.partner == other.id:
                hint = f"Raise them again: tracker log haul {name} --by {partner}. Or: log untie {name} --cut"
            raise Refusal(
                f"{who.name} has no rope left: {other.name} is all of {scene.length(tie.length)} away.", hint
            )
    return end


def overstretched(state: AnyState, who: AnyCharacter) -> Iterator[Tie]:
    if route := state.route_of(who):
        for _, spot, tie in tethers(state, who, route, who.along):
            if abs(spot - who.along) > tie.length + HAIR:
                yield tie


def leave_tie(table: AnyTable, who: int, tie: Tie, cut: bool = False) -> None:
    table.emit((TieParted if cut else TieLeft)(who, tie.id))
    if not cut and tie.owner and all(each.id != tie.id for each in table.state.ties):
        gear.stow(table, tie.owner, "rope", tie.length)


class TieIn(Action, frozen=True, kw_only=True, tag="tie.1"):
    """Rope characters together. Each may then hold another's fall, or be pulled off by it."""

    verb: ClassVar[str] = "log tie"
    example: ClassVar[str] = "Ada Bram"
    calm: ClassVar[bool] = True

    who: Several
    length: Annotated[
        Feet | None,
        Arg(
            "How far apart they can get. Default: any distance, unless rope is counted.",
            parsers.length,
            "LENGTH",
        ),
    ] = None

    def passes_over(self, scene: AnyScene, who: int, group: Sequence[int]) -> str:
        character = scene.character(who)
        return f"{character.name} is dead." if "dead" in character.conditions else ""

    def declare(self, scene: AnyScene) -> Self:
        if len(self.who) < 2:
            raise BadInput("It takes two to tie in.", "Name them all: tracker log tie WHO WHO")
        return self

    def judge(self, table: AnyTable) -> None:
        members, is_counted = [in_play(table, id) for id in self.who], "rope" in table.state.counted
        pairs = list(combinations(self.who, 2))
        if pairs and not self.length and all(other in table.character(one).partners for one, other in pairs):
            table.show("gm", outcome="They were roped together already")
        for one, other in pairs:
            table.emit(Tied(one, other))
        for tie in table.state.ties:
            for id in tie.members[1:] if set(tie.members) <= set(self.who) else ():
                leave_tie(table, id, tie)
        if length := self.length or (table.setting("tie_length") if is_counted else None):
            self.measure(table, members, float(length), is_counted)

    def measure(self, table: AnyTable, members: list[AnyCharacter], length: Feet, is_counted: bool) -> None:
        packs = list({each.id: each for each in (*members, *gear.at_hand(table.state, members[0]))}.values())
        owner = next((each.id for each in packs if each.gear.get("rope")), None)
        table.emit(
            TieMeasured(
                self.who[0], tie := Tie(table.ruling, self.who, length, owner if is_counted else None)
            )
        )
        for each in members:
            if tie in overstretched(table.state, each):
                raise Refusal(
                    f"{each.name} is over {table.length(length)} from one of the others.",
                    "Bring them together first, or give a greater --length.",
                )
        gear.take(table, packs, "rope", length)

    def headline(self, cast: Cast) -> str:
        return f"{cast.all(self.who)} {'rope together' if len(self.who) > 1 else 'ties in'}"


class Untie(Action, frozen=True, kw_only=True, tag="untie.1"):
    """Untie characters from all their partners."""

    verb: ClassVar[str] = "log untie"
    example: ClassVar[str] = "Bram"

    who: Several
    cut: Annotated[bool, Arg("Cut them free. The rope is lost, and anyone who hangs from it falls.")] = False

    @property
    def is_careful(self) -> bool:
        return not self.cut

    def judge(self, table: AnyTable) -> None:
        for each in map(table.character, self.who):
            table.emit(Untied(each.id))  # even if they are untied already, which the players may not know
            for tie in table.state.ties:
                if each.id in tie.members:
                    leave_tie(table, each.id, tie, self.cut)

    def headline(self, cast: Cast) -> str:
        verbs = ("is cut free", "are cut free") if self.cut else ("unties", "untie")
        return f"{cast.all(self.who)} {verbs[len(self.who) > 1]}"
