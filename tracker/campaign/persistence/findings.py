"""What a check of a campaign found, in words."""

from collections.abc import Collection

from msgspec import Struct

from tracker.model.wording import counted, listed
from tracker.store.audit import Audit

MOST_RUNS = 20


class Findings(Struct):
    rulings: int = 0
    events: int = 0
    file: list[str] = []  # what is wrong with the database itself
    damaged: list[int] = []  # rulings
    lost: list[str] = []  # all that is gone from the history, in words
    rebuilt: bool = False  # the projections, or the database, had to be made again
    old_file: str = ""  # where the database is kept as it was

    @property
    def sound(self) -> bool:
        return not (self.file or self.lost)


def numbered(rulings: Collection[int]) -> str:
    """Such as "#3 and #7 to #9"."""
    firsts = sorted(number for number in rulings if number - 1 not in rulings)
    lasts = sorted(number for number in rulings if number + 1 not in rulings)
    runs = [
        f"#{first}" + (f" to #{last}" if last > first else "")
        for first, last in zip(firsts, lasts, strict=True)
    ]
    return listed(runs if len(runs) <= MOST_RUNS else [*runs[:MOST_RUNS], "more"])


def findings_of(found: Audit) -> Findings:
    rulings = {
        "all of": found.lost,
        "the action, dice and note of": found.wordless,
        "earlier versions of": found.pastless,
        "the reason for a contest or correction of": found.reasonless,
    }
    counts = {
        "later version": (found.lost_revisions, " of one ruling or another"),
        "contest or correction": (found.lost_corrections, ""),
        "event": (found.stray_events, " whose ruling isn't known"),
    }
    lost = [f"{what} {numbered(numbers)}" for what, numbers in rulings.items() if numbers]
    lost += [
        counted(count, what, what.replace(" or", "s or") + "s") + rest
        for what, (count, rest) in counts.items()
        if count
    ]
    return Findings(found.rulings, found.events, damaged=found.damaged, lost=lost)
