"""A long rest, in which much falls due, as what it came to for each character."""

from collections.abc import Sequence

from tracker.model.events import Event, Personal, Rested
from tracker.model.scenery import TimerEnded

MOST_TOLD = 6  # of the things that fall due in one ruling


def subject(event: Event) -> int | None:
    return event.who if isinstance(event, Personal) else None


def is_long(events: Sequence[Event]) -> bool:
    return (
        len(events) > MOST_TOLD
        and sum(isinstance(each, TimerEnded) and each.turn > 0 for each in events) > MOST_TOLD
    )


def summed(events: Sequence[Event]) -> list[list[Event]]:
    """A run of events for each character."""
    runs: dict[int | None, list[Event]] = {}
    for event in events:
        if not (event.minor or isinstance(event, Rested)):
            run = runs.setdefault(subject(event), [])
            both = ((at, each.with_later(event)) for at, each in enumerate(run))
            at, together = next((pair for pair in both if pair[1] is not None), (len(run), [event]))
            run[at : at + 1] = together or []
    return [run for _, run in sorted(runs.items(), key=lambda pair: pair[0] or 0) if run]
