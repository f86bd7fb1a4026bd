"""A group does what it can: those who can't are passed over, and named."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tracker.campaign.orders import NewRuling, Order
from tracker.campaign.outcome import NeedsYes
from tracker.errors import Refusal

Ordered = TypeVar("Ordered", bound=Order)
Done = TypeVar("Done")


def carried_out(
    orders: Sequence[Ordered], perform: Callable[[Ordered], Done]
) -> tuple[list[Done], list[str]]:
    """What came of each order, and why anyone had no part."""
    done: list[Done] = []
    passed: list[str] = []
    hint = "tracker status"
    for order in orders:
        member = order if isinstance(order, NewRuling) else None
        passed += member.passed if member else ()
        if member and member.excuse:
            passed.append(member.excuse)
            continue
        try:
            done.append(perform(order))
        except Refusal as refusal:
            if isinstance(refusal, NeedsYes) or not (member and member.in_group):
                raise
            passed.append(refusal.message)
            hint = refusal.hint
    reasons = list(dict.fromkeys(passed))
    if not done:
        raise Refusal(f"Nobody can. {' '.join(reasons)}", hint)
    return done, reasons
