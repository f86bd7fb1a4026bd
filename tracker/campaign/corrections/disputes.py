"""Contesting, upholding and revealing: what can be done about a ruling without judging anything again."""

from tracker.campaign.persistence.ledger import Ledger
from tracker.campaign.ruling import Ruling
from tracker.errors import Refusal


class NewObjection(Refusal):
    """One that the GM has not seen."""


def contest(ledger: Ledger, number: int, by: int | None, reason: str) -> Ruling:
    ruling = ledger.ruling(number)
    if ruling.standing == "undone":
        raise Refusal(f"#{number} is undone, so there is nothing to contest.", f"tracker explain {number}")
    ledger.correct("contest", number, reason, by=by)
    return ruling


def uphold(ledger: Ledger, number: int, reason: str, seen: int | None) -> Ruling:
    """No objection that was raised since `seen` is closed unread."""
    ruling = ledger.ruling(number)
    if not (objections := [each for each in ledger.history.open_contests() if each.ruling == number]):
        raise Refusal(f"#{number} is not contested.", "Open disputes are listed by: tracker status")
    if seen is not None and objections[-1].seq > seen:
        raise NewObjection(f"There is a new objection to #{number}.", f"tracker explain {number}")
    ledger.correct("uphold", number, reason)
    return ruling


def reveal(ledger: Ledger, number: int) -> Ruling:
    ruling = ledger.ruling(number)
    if not ruling.secret:
        raise Refusal(
            f"#{number} is not secret itself.",
            "If it is about a secret character or route, reveal that by name.",
        )
    ledger.correct("reveal", number, "")
    revealed = ledger.append(ruling.with_secrecy(False))
    ledger.refold(ruling.place)
    return revealed
