"""How far a failing climber got, what may hold them, and the damage if nothing does."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from tracker.model.cast import Cast
from tracker.model.dice import Die
from tracker.model.events import Personal
from tracker.model.references import AidId, Amount, RouteId
from tracker.model.routes import HAIR, Aid, Route
from tracker.model.state import AnyState
from tracker.model.units import Feet, full_parts_of, parts_of
from tracker.model.working import Term, total_of
from tracker.rules.shared import falls
from tracker.rules.shared.climbing import Leg
from tracker.rules.shared.falls import Drop
from tracker.rules.shared.hit_points import Climber, HitPointTable
from tracker.rules.sw.harm import hurt
from tracker.rules.sw.sheet import whole_sheet

SAVE, PITON, ROPE, PARTNER = (Die(name, sides=20) for name in ("save", "piton", "rope", "partner"))
HEIGHT = Die("height")
DAMAGE = Die("damage", count=0, sides=6)
DICE = (SAVE, HEIGHT, PITON, ROPE, PARTNER, DAMAGE)

STRETCH = 10  # feet to a side of the height die, and to a die of damage
MONK_FALLS = {5: 20, 8: 40, 11: float("inf")}  # from that level, so far


class PitonPulled(Personal, frozen=True, tag="piton-pulled.1"):
    route: RouteId
    pitch: Amount
    aid: AidId
    at: Feet  # from the pitch's foot

    def apply(self, state: AnyState) -> None:
        route = state.routes.get(self.route)
        if route and (aid := route.aid("pitons", self.pitch)) and aid.id == self.aid:
            left = replace(aid, pitons=tuple(at for at in aid.pitons if at != self.at))
            state.routes[self.route] = route.with_aid(left) if left.pitons else route.without_aid(aid.id)

    def tell(self, cast: Cast) -> str:
        return f"the piton {cast.length(self.at)} up pitch {self.pitch} is gone"


def saves(
    table: HitPointTable,
    rule: str,
    die: Die,
    who: Climber,
    stake: Term,
    mods: Iterable[Term] = (),
    of: str = "",
) -> bool:
    """`stake` says what the save is for, and cites it. A bonus lowers the number needed."""
    terms = [Term(whole_sheet(who.sheet)["save"], f"{who.name}'s save {stake.label}:", stake.sources)]
    terms += [Term(-mod.value, mod.label) for mod in mods]
    need = total_of(terms)
    roll, saved = table.roll(
        die, who, lambda roll: int(roll) >= need, f"{who.name}'s save {stake.label}, {need} or over", of
    )
    table.show(rule, terms, need, roll=roll, outcome="saved" if saved else "failed")
    return saved


def covered(table: HitPointTable, climber: Climber, leg: Leg) -> Feet:
    """How much of the pitch a failing climber got through."""
    if (sides := parts_of(leg.left, STRETCH)) <= 1:
        return leg.left
    roll, tens = table.roll(
        replace(HEIGHT, sides=sides), climber, int, f"the tens of feet that {climber.name} covered"
    )
    table.show("height", roll=roll, outcome=f"tens of feet covered, on a d{sides}")
    return tens * STRETCH


def held_by_pitons(table: HitPointTable, climber: Climber, route: Route, drop: Drop) -> bool:
    if (aid := route.aid("pitons", drop.number)) is None:
        return False
    for at in reversed(aid.pitons):
        if (along := route.snapped(route.foot(drop.number) + at)) < drop.start - HAIR:
            stake = Term(0, f"for the piton at {table.length(along)}", aid.id[:1])
            if saves(table, "piton", PITON, climber, stake, of=f"piton {at:g} ft up pitch {drop.number}"):
                table.emit(drop.held(climber.id, along, aid))
                return True
            table.emit(PitonPulled(climber.id, route.id, drop.number, aid.id, at))
    return False


def belay(
    table: HitPointTable, climber: Climber, route: Route, number: int, began: Feet
) -> Aid | Climber | None:
    """What holds the climber where the attempt began: the fixed rope, or else a partner."""
    rope = route.aid("rope", number)
    if rope and saves(table, "belay", ROPE, climber, Term(0, "for the rope", rope.id[:1])):
        return rope
    for partner in map(table.character, climber.partners):
        placed = partner.route == route.id and route.height(partner.along) >= route.height(began) - HAIR
        if placed and not partner.helpless and saves(table, "belay", PARTNER, partner, Term(0, "to hold on")):
            return partner
    return None


def roll_damage(table: HitPointTable, faller: Climber, distance: Feet, mods: Iterable[Term]) -> int:
    sheet, dice = whole_sheet(faller.sheet), full_parts_of(distance, STRETCH)
    if not dice:
        return 0
    if sheet["class"] == "monk" and any(
        sheet["level"] >= level and distance <= far for level, far in MONK_FALLS.items()
    ):
        table.show("monk", outcome=f"A monk of level {sheet['level']} lands unhurt")
        return 0
    saved = saves(table, "damage", SAVE, faller, Term(0, "against the fall"), mods)
    terms = [Term(dice, "Damage dice"), Term(-int(saved), "for the save")]
    if not (count := total_of(terms)):
        table.show("damage", terms, 0, outcome="no damage")
        return 0
    roll, damage = table.roll(DAMAGE.of(count), faller, int, f"the damage of {faller.name}'s fall")
    table.show("damage", terms, count, roll=roll)
    return damage


def fall(
    table: HitPointTable,
    faller: Climber,
    drop: Drop,
    began: Feet,
    damage: int | None,
    mods: Iterable[Term] = (),
) -> None:
    if route := drop.wall:
        if held_by_pitons(table, faller, route, drop):
            return
        if holder := belay(table, faller, route, drop.number, began):
            table.emit(drop.held(faller.id, began, holder))
            return
    table.emit(drop.landing(faller.id))
    hurt(table, faller, roll_damage(table, faller, drop.distance, mods) if damage is None else damage)


class Fall(falls.Fall, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = DICE

    def fall(self, table: HitPointTable, faller: Climber, drop: Drop) -> None:
        fall(table, faller, drop, drop.start, self.damage, self.mods)
