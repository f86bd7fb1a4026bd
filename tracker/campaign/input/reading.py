"""The one reading of a request, whichever interface it came through."""

from collections.abc import Sequence

from tracker.campaign.input.options import action_named, read_rolls, remark
from tracker.campaign.input.request import Request
from tracker.campaign.input.words import orders_in
from tracker.campaign.orders import Order, Terms
from tracker.campaign.persistence.ledger import Ledger
from tracker.errors import BadInput

ACTION = {"options", "rolls", "words", "note", "secret", "ask", "yes", "seen"}
TERMS = {"reason", "keep", "yes", "dry_run", "seen", "ask", "rolls_for"}
FLAGS = ("secret", "ask", "keep", "yes", "dry_run")
# The keys of a request that each verb takes, beside the game's own.
TAKES = {
    "undo": {"ruling", *TERMS},
    "redo": {"ruling", *TERMS} - {"keep"},
    "amend": {"ruling", *TERMS, *ACTION},
    "contest": {"ruling", "by", "reason"},
    "uphold": {"ruling", "reason", "seen"},
    "reveal": {"ruling"},
}


def refuse_stray_keys(verb: str, request: Request) -> None:
    usual = (
        {"options", "words"}
        if verb == "odds"
        else ACTION
        if request.before is None
        else {"before", *ACTION, *TERMS}
    )
    taken = TAKES.get(verb, usual)
    for key in request.given:
        if key in FLAGS and not isinstance(getattr(request, key), bool):
            raise BadInput(
                f"{key} is True or False, and not {getattr(request, key)!r}.", f"Write {key}=True."
            )
        if key in taken:
            continue
        option = f"--{key.replace('_', '-').replace('rolls-', 'roll-')}"
        if taken is ACTION and key in TERMS:
            raise BadInput(
                f"{option} is for corrections, and goes with --before.",
                "For a remark on a ruling, use --note.",
            )
        raise BadInput(f"{verb} takes no {key}.", f"tracker {verb} --help")


def read_orders(ledger: Ledger, verb: str, request: Request) -> Sequence[Order]:
    if verb not in TAKES and request.before is None:
        return orders_in(action_named(ledger.ruleset, verb), request, ledger.scene())
    from tracker.campaign.input.about_the_past import about_a_ruling, inserted

    if verb in TAKES or request.before is None:
        return [about_a_ruling(ledger, verb, request)]
    return inserted(ledger, action_named(ledger.ruleset, verb), request, request.before)


def read_terms(ledger: Ledger, verb: str, request: Request) -> Terms:
    refuse_stray_keys(verb, request)
    rolls_for = {
        number: read_rolls(type(ledger.ruling(number).action), rolls, ledger.ruleset)
        for number, rolls in request.rolls_for.items()
    }
    reason = remark(request.reason, ledger.scene())
    return Terms(reason, request.keep, request.yes, request.dry_run, request.seen, request.ask, rolls_for)
