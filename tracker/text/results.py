"""What an order did, in the words that every interface uses."""

from tracker.campaign import Campaign, Result, Ruling
from tracker.model.dice import MissingRoll
from tracker.model.events import ConditionGained, Noted, SessionStarted
from tracker.model.judging import AnyScene
from tracker.model.parsers import cast_of
from tracker.model.wording import folded
from tracker.text.lines import INDENT, Line
from tracker.text.story import PAST, headline, tell, unneeded


def giveaways(ruling: Ruling, scene: AnyScene) -> list[Line]:
    """A title, a condition or the text of `log note` reaches the players as it was typed."""
    hidden = [each for each in scene.state.characters.values() if each.secret]
    if ruling.secret or not hidden:
        return []
    own = {Noted: "text", SessionStarted: "title", ConditionGained: "condition"}
    text = " ".join(getattr(event, own[type(event)]) for event in ruling.verdict.events if type(event) in own)
    return [
        Line(
            f"{INDENT}The players will see that, and {each.name} is secret: amend {ruling.number} --secret",
            "alarm",
        )
        for each in hidden
        if each.id not in ruling.subjects
        and folded(each.name).replace("-", " ") in folded(text).replace("-", " ")
    ]


def so_far(missing: MissingRoll) -> list[Line]:
    """What has come of the dice that were given before this one."""
    if missing.ruling or not missing.so_far:
        return []
    action, table = missing.so_far
    rulings, cast = (
        [*missing.earlier, Ruling(table.ruling, "", "", action, verdict=table.verdict)],
        cast_of(table),
    )
    lines: list[Line] = []
    for ruling in rulings:
        title, *rest = tell(ruling, cast)
        if results := [line for line in rest if line.tone in ("outcome", "alarm")]:
            lines += [Line(title.text, "faint"), *results]
    return lines


def passed_over(result: Result) -> list[Line]:
    return [Line(f"Passed over: {why}", "faint") for why in result.passed]


def tell_result(result: Result, campaign: Campaign, everything: bool = False) -> list[Line]:
    """`everything` is for a correction that changes many rulings."""
    return [*tell_deed(result, campaign, everything), *passed_over(result)]


def tell_deed(result: Result, campaign: Campaign, everything: bool) -> list[Line]:
    ruling, number = result.ruling, result.ruling.number
    if result.kind == "record":
        return [
            *tell(ruling, cast_of(result.scene), result.scene),
            *unneeded(ruling),
            *giveaways(ruling, result.scene),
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
