"""A ruling, told in full or in a line."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from tracker.campaign import Ruling
from tracker.campaign.dice import rolls_beyond
from tracker.model.cast import Cast
from tracker.model.dice import Roll
from tracker.model.events import ConditionEnded, ConditionGained, Event, FatigueChanged
from tracker.model.judging import AnyScene
from tracker.model.movements import Attempted
from tracker.model.references import PEOPLE, referred
from tracker.model.state import HELPLESS
from tracker.model.working import Step
from tracker.text.lines import INDENT, Line
from tracker.text.summing import is_long, summed
from tracker.text.summing import subject as subject
from tracker.text.working import tell_step

PAST = {
    "undo": "Undid", "redo": "Redid", "amend": "Amended", "insert": "Inserted",
    "contest": "Contested", "uphold": "Upheld", "reveal": "Revealed", "record": "Recorded",
}  # fmt: skip
IS_ALARMING = attrgetter("alarming")


def headline(ruling: Ruling, cast: Cast) -> str:
    number = f"#{ruling.number} " if cast.numbered else ""
    return f"{number}{ruling.action.headline(cast)}{' [secret]' if ruling.secret else ''}"


def in_order(ruling: Ruling, detail: bool) -> list[Step | list[Event]]:
    """The steps of working, with the runs of events, each about one character, that they lead to."""
    working, events = ruling.verdict.working, ruling.verdict.events
    if not detail and is_long(events):
        return [*summed(events)]
    steps = [step for step in reversed(working) if detail or not step.detail]
    parts: list[Step | list[Event]] = []
    for ordinal, event in enumerate(events):
        while steps and steps[-1].event <= ordinal:
            parts.append(steps.pop())
        if event.minor and not detail:
            continue
        if parts and isinstance(run := parts[-1], list) and subject(run[0]) == subject(event):
            run.append(event)
        else:
            parts.append([event])
    return [*parts, *reversed(steps)]


def tell_events(events: Sequence[Event], ruling: Ruling, cast: Cast, totals: str = "") -> str:
    """Events about one character, who is named unless the headline has done so."""
    if ConditionEnded in map(type, events) and any(
        isinstance(each, ConditionGained) and each.condition in HELPLESS for each in events
    ):
        events = [each for each in events if not isinstance(each, ConditionEnded)]  # they went for a worse
    told = " · ".join(filter(None, [event.tell(cast) for event in events] + [totals]))
    who = subject(events[0])
    named = who is None or referred(ruling.action, *PEOPLE) == [who]
    return told if named or not told else f"{cast.name(who)}: {told}"


def tell(ruling: Ruling, cast: Cast, after: AnyScene | None = None) -> list[Line]:
    """With the scene just after it, each character's last line ends with their running totals."""
    parts, title, need, lines = in_order(ruling, detail=False), headline(ruling, cast), "", []
    closing = {
        subject(event): part for part in parts if isinstance(part, list) for event in part if event.vital
    }
    for part in parts:
        if isinstance(part, list):
            who, totals = subject(part[0]), ""
            if after and closing.get(who) is part and who in after.state.characters:
                totals = after.vitals(after.state.characters[who])
            if text := tell_events(part, ruling, cast, totals):
                lines.append(Line(INDENT + text, "alarm" if any(map(IS_ALARMING, part)) else "outcome"))
        elif part.form != "need":
            lines.append(Line(INDENT + tell_step(part, cast)))
        elif need != (text := tell_step(part, cast)):
            if need:
                lines.append(Line(f"{INDENT}Next, {text}", "heading"))
            else:
                title += f" ({text})"
            need = text
    title += " [kept as played]" if ruling.standing == "kept" else ""
    return [Line(title, "heading"), *lines, *tell_note(ruling)]


def unneeded(ruling: Ruling, earlier: Sequence[Roll] = ()) -> list[Line]:
    """The rolls that were just typed for a ruling, and that no rule asked for."""
    spare = [roll for roll in rolls_beyond(ruling.rolls, earlier) if not (roll.used or roll.dice)]
    told = [f"{name}={','.join(map(str, rolls))}" for name, rolls in groupby(spare, lambda roll: roll.name)]
    return (
        [Line(f"{INDENT}Not needed in #{ruling.number}, and kept: {' '.join(told)}", "faint")] if told else []
    )


def tell_note(ruling: Ruling) -> list[Line]:
    return [Line(f"{INDENT}Note: {ruling.note}")] if ruling.note else []


def drawn_together(events: list[Event]) -> list[Event]:
    """Repeated attempts as one, with the sum of their fatigue."""
    attempts = [event for event in events if isinstance(event, Attempted)]
    if len(attempts) < 2:
        return events
    tiring = [event for event in events if isinstance(event, FatigueChanged)]
    return [
        replace(attempts[-1], start=attempts[0].start, cost=f"in {len(attempts)} attempts"),
        *[replace(first, amount=sum(event.amount for event in tiring)) for first in tiring[:1]],
        *[event for event in events if not isinstance(event, Attempted | FatigueChanged)],
    ]


def outcomes(ruling: Ruling, cast: Cast) -> list[str]:
    """What came of a ruling for each character, without the working."""
    if is_long(ruling.verdict.events):
        runs = summed(ruling.verdict.events)
    else:
        events = drawn_together([event for event in ruling.verdict.events if not event.minor])
        runs = [list(run) for _, run in groupby(events, subject)]
    return [text for run in runs if (text := tell_events(run, ruling, cast))]


def outcome(ruling: Ruling, cast: Cast) -> str:
    return "; ".join(outcomes(ruling, cast))


def one_line(ruling: Ruling, cast: Cast, contested: bool = False) -> Line:
    marks = [ruling.standing] * (ruling.standing != "played") + ["contested"] * contested
    text = headline(ruling, cast) + (f" [{', '.join(marks)}]" if marks else "")
    if not ruling.stands:
        return Line(f"{text}: {ruling.lapse}", "faint") if ruling.lapse else Line(text, "struck")
    text = ": ".join(filter(None, [text, outcome(ruling, cast)])) + (
        f" ({ruling.note})" if ruling.note else ""
    )
    return Line(text, "alarm" if any(map(IS_ALARMING, ruling.verdict.events)) else "plain")
