"""The ground of one attempt, and making headway on it."""

from msgspec import Struct

from tracker.errors import Refusal
from tracker.model.judging import AnyTable
from tracker.model.movements import Attempted, CameTo, Moved
from tracker.model.routes import HAIR, POOR, SLICK, Aid, AidKind, Pitch, Route
from tracker.model.state import AnyCharacter
from tracker.model.units import Feet, Seconds, tidy
from tracker.model.wording import quoted
from tracker.model.working import Term
from tracker.rules.shared.pitons import drive, empty_spots


class Leg(Struct, frozen=True):
    """The ground of one attempt: from where the climber is to the end of the pitch, or of their rope."""

    route: Route
    number: int
    pitch: Pitch  # as it is climbed: a rope, for someone on the fixed rope
    start: Feet
    limit: Feet
    on_fixed_rope: bool
    leading: Aid | None = None  # what the pitons that they set on the way will belong to
    hindrances: tuple[Term, ...] = ()  # from the weather, and the climber's conditions

    @property
    def down(self) -> bool:
        return self.limit < self.start

    @property
    def left(self) -> Feet:
        return tidy(abs(self.limit - self.start))

    def after(self, distance: Feet) -> Feet:
        """Headway stops at the pitch's end."""
        if distance >= self.left:
            return self.limit
        return self.route.snapped(self.start + (-distance if self.down else distance))

    @property
    def aids(self) -> list[Aid]:
        return list(filter(None, [self.aid("pitons"), self.aid("rope")]))

    def aid(self, kind: AidKind) -> Aid | None:
        """Pitons help someone going up only while one is ahead."""
        aid = self.route.aid(kind, self.number)
        behind = (
            aid
            and aid.pitons
            and not self.down
            and self.route.foot(self.number) + aid.pitons[-1] < self.start + HAIR
        )
        return None if behind else aid

    @property
    def is_easy_rope(self) -> bool:
        """Down a rope, or along one."""
        return self.pitch.is_rope and (self.down or self.route.pitch(self.number).traverse)


class Progress(Struct, frozen=True):
    distance: Feet
    seconds: Seconds
    falls: bool
    nearly: bool = False


def fixed_rope(route: Route, number: int) -> Aid:
    if rope := route.aid("rope", number):
        return rope
    raise Refusal(
        f"Pitch {number} of {route.name} has no fixed rope.",
        f"Someone at its top can fix one: tracker log rope WHO {quoted(route.name)} --pitch {number}",
    )


def as_rope(pitch: Pitch, rope: Aid) -> Pitch:
    surface = "knotted-rope" if rope.knotted else "rope"
    return Pitch(pitch.length, surface=surface, condition=pitch.condition, drop=pitch.drop, mod=pitch.mod)


def advance(
    table: AnyTable, who: int, leg: Leg, distance: Feet, seconds: Seconds, cost: str = "", falls: bool = False
) -> None:
    """A leader sets pitons on the ground covered: if it `falls` from there, those below that spot."""
    route, end = leg.route, leg.after(distance)
    table.emit(
        Attempted(who, route.id, leg.number, leg.start, end, route.length, seconds, cost, leg.on_fixed_rope)
    )
    if leg.leading and (spots := empty_spots(table, route, leg.number, leg.start, end - 2 * HAIR * falls)):
        drive(table, [table.character(who)], route, leg.leading, spots, end - leg.start)


def use(table: AnyTable, climber: AnyCharacter, aid: Aid, bonus: int) -> Term:
    """Wait until the aid is finished, and credit whoever left it."""
    table.wait_for(climber, aid)
    return credit(table, aid, bonus)


def credit(table: AnyTable, aid: Aid, bonus: int) -> Term:
    whose = f"{table.character(aid.by).name}'s" if aid.by else "the old"
    return Term(bonus, f"for {whose} {aid.kind}", (aid.id[0],))


def footing(table: AnyTable, pitch: Pitch) -> list[Term]:
    """The pitch's condition, in a game that has one setting for poor ground and one for slick."""
    if pitch.condition not in POOR + SLICK:
        return []
    return [
        Term(
            table.setting("poor_condition" if pitch.condition in POOR else "slick_condition"), pitch.condition
        )
    ]


def needs_aid(climber: AnyCharacter, leg: Leg, why: str) -> Refusal:
    route = quoted(leg.route.name)
    return Refusal(
        f"{climber.name} can't try pitch {leg.number} of {leg.route.name}: {why}.",
        f"Set pitons with --lead, or throw a rope: tracker log grapple {quoted(climber.name)} {route}",
    )


def is_free(table: AnyTable, pitch: Pitch) -> bool:
    if pitch.surface == "ladder":
        return True
    return not pitch.is_rope and pitch.angle < 90 and bool(pitch.angle < table.setting("walk_angle"))


def climb_out(table: AnyTable, climber: AnyCharacter, chasm: Route, far: bool) -> None:
    """The top of a chasm is one end of its crossing, or the other."""
    if chasm.under:
        over, number = table.route(chasm.under[0]), chasm.under[1]
        spot = over.top(number) if far else over.foot(number)
        table.emit(
            CameTo(climber.id, over.id, spot, far=far)
            if spot in (0, over.length)
            else Moved(climber.id, over.id, spot)
        )


def easy_rope(table: AnyTable, leg: Leg, target: int) -> Term:
    """What makes a target up to the least that anyone has, going down a rope or along one."""
    least = table.setting("easy_rope") if leg.is_easy_rope else target
    return Term(max(least - target, 0), "as that is easy on a rope")
