"""Dodging, being knocked off, and staying conscious through any action."""

from contextlib import suppress
from typing import Annotated, ClassVar

from tracker.errors import Refusal
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.dice import Die
from tracker.model.events import Personal
from tracker.model.judging import Action
from tracker.model.movements import Moved
from tracker.model.parsers import whole
from tracker.model.wording import listed
from tracker.model.working import Term
from tracker.rules.gurps import falls, harm, lizard, sheet
from tracker.rules.gurps.lizard import ALL_LIMBS, Back, Fallen, Limbs, NoCatch
from tracker.rules.gurps.success import succeeds, three_dice
from tracker.rules.shared import falls as shared_falls
from tracker.rules.shared import moving, pitons, ropes
from tracker.rules.shared.checks import actor, begin_acting, refuse_if_holding
from tracker.rules.shared.drops import Drop
from tracker.rules.shared.fields import Mods, Who
from tracker.rules.shared.hit_points import Climber, HitPointTable
from tracker.rules.shared.ties import within_reach
from tracker.rules.shared.weather import hindrances, weathered

DODGE = three_dice("dodge")
RETREAT, STUNNED = 3, -4

FAINTING = (harm.CONSCIOUSNESS,)  # any action can end in a faint


def stays_conscious(table: HitPointTable, character: Climber) -> bool:
    if harm.hp(character) > 0:
        return True
    terms = [
        harm.health(character, "to stay conscious"),
        Term(-harm.multiples_below_zero(character), "for injury"),
    ]
    if succeeds(table, "consciousness", harm.CONSCIOUSNESS, character, terms):
        return True
    table.afflict(character, "unconscious")
    return False


class Pitons(pitons.Pitons, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = FAINTING


class Rope(ropes.Rope, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = FAINTING


class Remove(ropes.Remove, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = FAINTING


class Grapple(ropes.CalledGrapple, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = FAINTING


class Haul(moving.Haul, frozen=True, kw_only=True):
    dice: ClassVar[tuple[Die, ...]] = FAINTING


class Fall(shared_falls.Fall, frozen=True, kw_only=True):
    """Someone is knocked off, or falls somewhere that is not a route. A Lizard Climber may catch the wall."""

    dice: ClassVar[tuple[Die, ...]] = (*falls.DICE, lizard.TOUCH, lizard.CATCH)

    soft: Annotated[bool, Arg("They land on something soft.")] = False
    stunned: Annotated[bool, Arg("Lizard Climb: the blow stuns, so there is no catch.")] = False
    shock: Annotated[
        int | None, Arg("Lizard Climb: the shock penalty, in place of their injury's.", whole(0, 20), "N")
    ] = None
    limbs: Limbs = ALL_LIMBS
    back: Back = False
    fallen: Fallen = 0.0
    no_catch: NoCatch = False

    def catches(self, table: HitPointTable, faller: Climber, drop: Drop) -> bool:
        dazed = self.stunned or "stunned" in faller.conditions or faller.helpless
        if drop.wall is None or dazed or self.no_catch or not lizard.knows_lizard_climb(faller):
            return False
        pitch = weathered(table.state, drop.wall, drop.wall.pitch(drop.number))
        if pitch.is_rope or lizard.is_ceiling(table, pitch):
            return False
        skill = [
            *lizard.lizard_climb(table, faller, pitch, self.limbs, self.back),
            *hindrances(table.state, drop.wall, faller),
            *self.mods,
        ]
        return lizard.catches(
            table, faller, drop, skill, self.fallen, faller.shock if self.shock is None else self.shock
        )

    def land(self, table: HitPointTable, faller: Climber, drop: Drop) -> None:
        falls.land(table, faller, self.damage, self.mods, self.soft, drop)


class Dodged(Personal, frozen=True, tag="dodged.1"):
    success: bool

    def tell(self, cast: Cast) -> str:
        return "gets clear" if self.success else "is hit"


class Dodge(Action, frozen=True, kw_only=True, tag="dodge.1"):
    """Dodge an attack. A Lizard Climber who retreats goes up the wall."""

    verb: ClassVar[str] = "log dodge"
    example: ClassVar[str] = "Bram --retreat 9"
    dice: ClassVar[tuple[Die, ...]] = (DODGE, *FAINTING)

    who: Who
    retreat: Annotated[bool, Arg("Retreat, for +3.")] = False
    mods: Mods = ()

    def judge(self, table: HitPointTable) -> None:
        dodger = actor(table, self.who)
        stunned = "stunned" in dodger.conditions
        if self.retreat and stunned:
            raise Refusal(f"{dodger.name} is stunned, and can't retreat.", "Leave out --retreat.")
        if self.retreat:
            refuse_if_holding(table, dodger)
        begin_acting(table, dodger)
        scores = sheet.whole_sheet(dodger.sheet)
        terms = [
            Term(scores["dodge"], "Dodge"),
            Term(
                sheet.halved(scores["dodge"], dodger) - scores["dodge"],
                f"being {listed(sheet.halvings(dodger))}",
            ),
            Term(-scores["encumbrance"], "encumbrance"),
            Term(STUNNED * stunned, "being stunned"),
            Term(RETREAT * self.retreat, "for retreating"),
            *self.mods,
        ]
        table.emit(Dodged(self.who, succeeds(table, "dodge", DODGE, dodger, terms)))
        if self.retreat and lizard.knows_lizard_climb(dodger) and table.state.stance(dodger) != "standing":
            route = table.route(dodger.route)
            number = route.pitch_above(dodger.along) or len(route.pitches)
            if not lizard.is_ceiling(table, route.pitch(number)):
                end = min(dodger.along + table.setting("retreat_distance"), route.top(number))
                with suppress(Refusal):  # at the end of their rope, they stay
                    table.emit(
                        Moved(
                            self.who,
                            route.id,
                            within_reach(table, dodger, route, dodger.along, route.snapped(end)),
                        )
                    )

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)} dodges{' and retreats' if self.retreat else ''}"
