"""What follows any action: whoever has lost their hold, or their senses, falls in the same ruling."""

from collections.abc import Iterator

from tracker.model.judging import Action, AnyTable, Ruleset, Table
from tracker.model.state import AnyCharacter, AnyState, Body, State
from tracker.rules.shared.checks import would_drop
from tracker.rules.shared.falls import come_off
from tracker.rules.shared.legs import climb_out
from tracker.rules.shared.ropes import is_on_far_side
from tracker.rules.shared.ties import leave_tie, overstretched
from tracker.rules.shared.timing import SHARED_TIMED, let_one_fall_due

NOTHING = Action()


def lost_hold(state: AnyState, character: AnyCharacter) -> str:
    """What was holding someone up, and no longer is."""
    hold, route = character.hold, state.route_of(character)
    if not (hold and route) or route.is_footing(character.along):
        return ""
    if hold.piton and all(spot != character.along for spot, _, _ in route.pitons):
        return "the piton"
    if hold.kind == "rope" and not route.rope_at(character.along):
        return "the rope"
    if partner := state.characters.get(hold.partner or 0):
        is_there = partner.id in character.partners and state.spot_on(route, partner) is not None
        return "" if is_there and not partner.helpless else f"{partner.name}'s rope"
    return ""


def felled(state: AnyState, character: AnyCharacter) -> str:
    """What stops someone clinging on."""
    condition = character.helpless or ("prone" if "prone" in character.conditions else "")
    return condition if condition and state.stance(character) == "climbing" else ""


def newly_loose(table: AnyTable, action: Action, before: AnyState) -> Iterator[tuple[AnyCharacter, str]]:
    """What was so before the ruling, by the GM's word, is left as it is."""
    for now in table.state.characters.values():
        if (was := before.characters.get(now.id)) is None or not (now.hold or now.conditions):
            continue
        if (hold := lost_hold(table.state, now)) and (now.hold != was.hold or not lost_hold(before, was)):
            if action.is_careful and all(
                each.helpless == before.characters[id].helpless for id, each in table.state.characters.items()
            ):
                raise would_drop(table, now, f"{hold[0].upper()}{hold[1:]} is holding {now.name}")
            yield now, f"has lost {hold}"
        elif (
            (condition := felled(table.state, now)) and condition != felled(before, was) and not action.spares
        ):
            yield now, f"is {condition}, and comes off the face"


def settle(table: AnyTable, action: Action, before: AnyState) -> None:
    dealt_with: set[tuple[int, str]] = set()
    while True:
        for each in table.state.characters.values() if table.state.ties else ():
            if (was := before.characters.get(each.id)) and (was.route, was.along) != (each.route, each.along):
                while tie := next(
                    (
                        tie
                        for tie in overstretched(table.state, each)
                        if tie not in overstretched(before, was)
                    ),
                    None,
                ):
                    leave_tie(table, each.id, tie, cut=True)
        for each in table.state.characters.values():
            if each.route and each.route < 0 and each.along == (chasm := table.route(each.route)).length:
                climb_out(table, each, chasm, is_on_far_side(table, before.characters[each.id], chasm))
        loose = [
            (each, why)
            for each, why in newly_loose(table, action, before)
            if (each.id, why) not in dealt_with
        ]
        if not loose:
            return
        table.falling = {each.id for each, _ in loose}
        dealt_with.add((loose[0][0].id, loose[0][1]))
        come_off(table, *loose[0])


class SharedRuleset(Ruleset[Body]):
    """The base of every game."""

    timed = SHARED_TIMED

    def settle(self, table: Table[Body], action: Action, before: State[Body]) -> None:
        if action.calm:
            return
        settle(table, action, before)
        if not action.sets_up:
            self.start_timers(table, before)
        while table.state.timers and (earlier := table.state.copy()) and let_one_fall_due(table):
            settle(table, NOTHING, earlier)
        for each in table.state.party if table.lining_up else ():
            table.wait(each, table.state.clock)
