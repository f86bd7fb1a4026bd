"""Every order but a new ruling at the end of the story."""

from tracker.campaign.corrections import correcting, disputes
from tracker.campaign.orders import Amend, Contest, NewRuling, Order, Redo, Reveal, Terms, Undo, Uphold
from tracker.campaign.outcome import Result
from tracker.campaign.referee import Referee
from tracker.campaign.story import Story


def perform(referee: Referee, order: Order, terms: Terms) -> Result:
    ledger = referee.ledger
    match order:
        case NewRuling(before=before):
            return correcting.insert(referee, order, before or 0, terms).as_result()
        case Undo(numbers):
            return correcting.undo(referee, numbers, terms).as_result()
        case Redo(numbers):
            return correcting.redo(referee, numbers, terms).as_result()
        case Amend():
            return correcting.amend(referee, order, terms).as_result()
        case Contest(number, by):
            return Result("contest", disputes.contest(ledger, number, by, terms.reason), ledger.scene())
        case Uphold(number):
            return Result("uphold", disputes.uphold(ledger, number, terms.reason, terms.seen), ledger.scene())
        case Reveal(number):
            ruling = disputes.reveal(ledger, number)
            return Result("reveal", ruling, ledger.scene(), withheld=Story(ledger, True).withheld(ruling))
