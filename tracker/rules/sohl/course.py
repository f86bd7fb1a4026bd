"""What a wound leads to as time passes: loss of blood, extended shock or a coma, and healing."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import parsers
from tracker.model.arguments import Arg
from tracker.model.cast import Cast
from tracker.model.dice import TIMED, Die
from tracker.model.events import FatigueChanged, Worked
from tracker.model.judging import Action, Timed
from tracker.model.references import CharacterId
from tracker.model.state import AnyState, Timer
from tracker.model.units import DAY, HOUR, Seconds
from tracker.model.wording import quoted
from tracker.model.working import Term
from tracker.rules.shared.checks import actor, begin_acting
from tracker.rules.shared.fields import Mods, Who
from tracker.rules.shared.timing import cancel
from tracker.rules.sohl.body import Climber, Wound, WoundHealed, WoundTreated
from tracker.rules.sohl.locations import SHOCK_VALUES, part_of
from tracker.rules.sohl.mastery import Level, SohlTable, Tester, d100
from tracker.rules.sohl.sheet import skill_base
from tracker.rules.sohl.wounds import BLEEDS_EVERY, SHOCK_STATES

BLOOD, COURSE, HEALING, PHYSICIAN = map(d100, ("blood", "course", "healing", "physician"))
COMA = Die("coma", sides=10)
DICE = (BLOOD, COURSE, HEALING, COMA)

BLOOD_LOST = {Level.CF: 3, Level.MF: 2, Level.MS: 1, Level.CS: 0}
RATE_MOVES = {Level.CF: -2, Level.MF: -1, Level.MS: 1, Level.CS: 2}
LEVELS_HEALED = {Level.MS: 1, Level.CS: 2}
HEALED = 7
HEALING_RATES = {"minor": (4, 5, 6, HEALED), "serious": (3, 4, 5, 6), "grievous": (2, 3, 4, 5)}  # CF to CS
HEALS_EVERY, COURSE_EVERY = 5 * DAY, 4 * HOUR
RECOVERED, USUAL_COMA = 6, 4  # rates
STOPPING, EASIER = "stopping", "easier"  # what stanching has done for a wound


def turn_of(timer: Timer) -> str:
    return f"{TIMED}{timer.of}, turn {timer.cause}.{timer.turn}"


def again(table: SohlTable, timer: Timer, after: Seconds, amount: int = 0) -> None:
    table.schedule(replace(timer, at=timer.at + after, turn=timer.turn + 1, amount=amount))


def wound_of(state: AnyState, timer: Timer) -> Wound | None:
    wounds: tuple[Wound, ...] = state.characters[timer.who or 0].body.wounds
    return next((each for each in wounds if each.key == timer.of), None)


def healing_test(table: SohlTable, rule: str, die: Die, timer: Timer, what: str, rate: int) -> Level:
    tester = Tester(table, table.character(timer.who or 0))
    base = skill_base(tester.sheet["endurance"], tester.sheet["will"])
    return tester.bodily_test(
        rule, die, [Term(base * rate, f"{what}: base {base} × rate {rate} =")], turn_of(timer)
    )


def bleeding_wounds(state: AnyState, patient: Climber) -> list[Timer]:
    timers = [each for each in state.timers if each.kind == "blood" and each.who == patient.id]
    return timers if "bleeding" in patient.conditions else []


def stop_bleeding(table: SohlTable, patient: Climber, timer: Timer) -> None:
    cancel(table, timer)
    if not bleeding_wounds(table.state, patient):
        table.relieve(patient, "bleeding")


def worsen(table: SohlTable, victim: Climber, state: str) -> None:
    table.afflict(victim, state)
    for lesser in SHOCK_STATES[: SHOCK_STATES.index(state)]:
        table.relieve(victim, lesser)


def blood_label(state: AnyState, timer: Timer) -> str:
    who = state.characters[timer.who or 0]
    return f"{who.name} loses blood" if "bleeding" in who.conditions else ""


def bleed(table: SohlTable, timer: Timer) -> None:
    """The timer counts the points lost, so that a rest between two tests gives none of them back."""
    tester = Tester(table, victim := table.character(timer.who or 0))
    if wound_of(table.state, timer) is None:
        return stop_bleeding(table, victim, timer)
    terms = [Term(tester.mastery("strength"), f"{victim.name}'s loss of blood (Strength)")]
    if points := BLOOD_LOST[tester.bodily_test("blood", BLOOD, terms, turn_of(timer))]:
        table.emit(FatigueChanged(victim.id, "weakness", 5 * points))
        steps = max(
            [timer.amount, *[nth for nth, each in enumerate(SHOCK_STATES, 1) if each in victim.conditions]]
        )
        worsen(table, victim, SHOCK_STATES[min(steps + points, len(SHOCK_STATES)) - 1])
    if timer.note == STOPPING:
        return stop_bleeding(table, victim, timer)
    return again(table, timer, BLEEDS_EVERY, timer.amount + points)


def coma_wait(table: SohlTable, patient: Climber, timer: Timer) -> Seconds:
    _, days = table.roll(COMA, patient, int, f"the days until {patient.name}'s next test", turn_of(timer))
    table.show(
        "course", roll=days, outcome=f"{'day' if days == 1 else 'days'} until {patient.name}'s next test"
    )
    return days * DAY


def begin_course(table: SohlTable, patient: Climber, level: Level, at: Seconds) -> None:
    """After a failed test to revive. The timer counts the rate, and a coma's notes when it began."""
    table.lined_up_clock()
    cause = patient.conditions[patient.helpless or ""]
    if level == Level.CF and "unconscious" in patient.conditions:
        wounds = [
            each.level + SHOCK_VALUES[part_of(each.location)]
            for each in patient.body.wounds
            if each.id[0] == cause
        ]
        table.afflict(patient, "coma")
        timer = Timer("course", at, patient.id, "coma", 0, note=str(at), cause=cause)
        again(
            table, timer, coma_wait(table, patient, timer), max(12 - max(wounds), 1) if wounds else USUAL_COMA
        )
    else:
        table.afflict(patient, "extended-shock")
        again(
            table,
            Timer("course", at, patient.id, "extended-shock", 0, cause=cause),
            COURSE_EVERY,
            5 if level == Level.MF else 4,
        )


def course_label(state: AnyState, timer: Timer) -> str:
    who = state.characters[timer.who or 0]
    return f"{who.name}'s {timer.of} is tested" if timer.of in who.conditions else ""


def run_course(table: SohlTable, timer: Timer) -> None:
    patient = table.character(timer.who or 0)
    rate = (
        timer.amount
        + RATE_MOVES[
            healing_test(table, "course", COURSE, timer, f"{patient.name}'s {timer.of}", timer.amount)
        ]
    )
    if 0 < rate < RECOVERED:
        return again(table, timer, coma_wait(table, patient, timer) if timer.note else COURSE_EVERY, rate)
    table.relieve(patient, timer.of)
    if rate <= 0:
        return worsen(table, patient, "dead")
    for state in SHOCK_STATES[:-1]:
        table.relieve(patient, state)
    return (
        table.emit(FatigueChanged(patient.id, "weariness", (timer.at - int(timer.note)) // DAY))
        if timer.note
        else None
    )


def healing_label(state: AnyState, timer: Timer) -> str:
    wound = wound_of(state, timer)
    return f"{state.characters[timer.who or 0].name}'s {wound} may heal" if wound else ""


def mend(table: SohlTable, timer: Timer) -> None:
    who, wound = timer.who or 0, wound_of(table.state, timer)
    assert wound
    rate = wound.rate or HEALING_RATES[wound.grade][0]
    if not wound.rate:
        table.emit(WoundTreated(who, wound.id, wound.location, rate))
    level = healing_test(
        table, "healing", HEALING, timer, f"{table.character(who).name}'s healing of the {wound}", rate
    )
    if levels := min(LEVELS_HEALED.get(level, 0), wound.level):
        table.emit(WoundHealed(who, wound.id, wound.location, levels))
    elif level == Level.CF and rate <= HEALING_RATES[wound.grade][1]:
        table.show(
            "healing", outcome="It was badly treated, so the rules call for infection: that is yours to run"
        )
    if levels < wound.level:
        again(table, timer, HEALS_EVERY)


def start_healing(table: SohlTable, before: AnyState) -> None:
    """A wound that was stored without a timer counts its days from now, and a healed one stops bleeding."""
    for timer in table.state.timers:
        if patient := table.state.characters.get(timer.who or 0):
            if timer.kind == "blood" and wound_of(table.state, timer) is None:
                stop_bleeding(table, patient, timer)
            elif timer.kind == "course" and not patient.helpless:  # the GM has woken them
                table.relieve(patient, timer.of)
    timed = {timer.key for timer in table.state.timers}
    for each in table.state.characters.values():
        for wound in each.body.wounds:
            if ("healing", each.id, wound.key) not in timed and not (
                each.retired or "dead" in each.conditions
            ):
                since = table.state.clock if wound.id[0] == table.ruling else before.clock
                table.schedule(Timer("healing", since + HEALS_EVERY, each.id, wound.key))


TIMED_KINDS = {
    "blood": Timed(blood_label, bleed),
    "course": Timed(course_label, run_course),
    "healing": Timed(healing_label, mend),
}


class Stanch(Action, frozen=True, kw_only=True, tag="stanch.1"):
    """Try to stop a wound bleeding: a Physician test. Unless it stops at once, that takes a while."""

    verb: ClassVar[str] = "log stanch"
    example: ClassVar[str] = "Bram --by Ada 42"
    dice: ClassVar[tuple[Die, ...]] = (PHYSICIAN,)

    who: Who
    by: Annotated[CharacterId, Arg("The physician.", parsers.character, "WHO")]
    mods: Mods = ()

    def judge(self, table: SohlTable) -> None:
        patient, physician = table.character(self.who), actor(table, self.by)
        open_wounds = [each for each in bleeding_wounds(table.state, patient) if each.note != STOPPING]
        if not open_wounds:
            raise Refusal(
                f"{patient.name} has no bleeding wound that the tracker is timing.",
                f"To end it by your word: tracker log condition {quoted(patient.name)} --remove bleeding",
            )
        timer = min(open_wounds, key=lambda each: each.at)
        if physician.clock >= timer.at:
            raise Refusal(
                f"{physician.name} is busy until {patient.name} next loses blood.",
                "Let the party's time pass first: tracker log rest --for 5m",
            )
        begin_acting(table, physician)
        mods = [Term(10 * (timer.note == EASIER), "for the last try"), *self.mods]
        level = Tester(table, physician).test("stanch", PHYSICIAN, "physician", mods, timer.of)
        if level == Level.CS:
            if len(bleeding_wounds(table.state, patient)) > 1:
                table.show(
                    "stanch",
                    outcome=f"The {wound_of(table.state, timer)} stops, but another wound still bleeds",
                )
            return stop_bleeding(table, patient, timer)
        note, outcome = {
            Level.MS: (STOPPING, "It will stop after the next test"),
            Level.MF: (EASIER, "The next try is at +10"),
        }.get(level, ("", "It has no effect"))
        table.show("stanch", outcome=outcome)
        table.schedule(replace(timer, note=note))
        table.wait(physician, table.state.clock)
        return table.emit(Worked(physician.id, max(timer.at - physician.clock, 0)))

    def headline(self, cast: Cast) -> str:
        return f"{cast.name(self.who)}'s bleeding is tended" + (
            f" by {cast.name(self.by)}" if self.by else ""
        )
