"""What an order did, in the words that every interface uses."""

from tracker.campaign import Campaign, Result
from tracker.model.parsers import cast_of
from tracker.text.lines import Line
from tracker.text.story import PAST, headline, reminders, tell, unneeded


def tell_result(result: Result, campaign: Campaign, everything: bool = False) -> list[Line]:
    """`everything` is for a correction that changes many rulings."""
    ruling, number = result.ruling, result.ruling.number
    if result.kind == "record":
        return [
            *tell(ruling, cast_of(result.scene), result.scene),
            *unneeded(ruling),
            *reminders(ruling, result.scene),
        ]
    cast = campaign.story().whole_cast()
    if result.outcome:
        from tracker.text.preview import preview

        return preview(result.outcome, cast, everything)
    advice = result.withheld
    if result.kind == "contest":
        advice = f"Settle it later with uphold {number}, amend {number} or undo {number}."
    return [
        Line(f"{PAST[result.kind]} {headline(ruling, cast)}", "heading"),
        *[Line(advice, "faint")] * bool(advice),
    ]
