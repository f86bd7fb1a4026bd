"""A ruling's arithmetic, kept as data so that it can be cited, compared and filtered."""

from typing import Literal

from msgspec import Struct

from tracker.model.references import Amount, Label


class Term(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    value: float
    label: Label
    sources: tuple[Amount, ...] = ()  # the rulings that it comes from


class Step(Struct, frozen=True, gc=False, omit_defaults=True):
    """One line of working.

    A `sum` adds its terms; `total` differs from their sum where a rule caps it. A `need` is what the
    ground asks, with the ground in `outcome`. A `distance` multiplies its first term, a length, by the rest.
    """

    rule: str
    event: int  # the ordinal of the event that it leads to
    terms: tuple[Term, ...] = ()
    total: float | None = None
    roll: int | str | None = None
    outcome: str = ""
    form: Literal["sum", "need", "distance"] = "sum"
    detail: bool = False  # only `explain` shows it


class Rule(Struct, frozen=True):
    """What `explain` cites for a step."""

    source: Literal["page", "core", "ours"]
    text: str


def total_of(terms: list[Term]) -> int:
    return int(sum([term.value for term in terms]))
