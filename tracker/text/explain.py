"""Everything about one ruling: dice, modifiers and their sources, the rules applied, every revision."""

from typing import Any

from tracker.campaign import Ruling
from tracker.model.cast import Cast
from tracker.model.judging import Ruleset
from tracker.store.history import Correction
from tracker.text.corrections import tell_correction
from tracker.text.lines import INDENT, Line, columns
from tracker.text.story import headline, in_order, outcome, tell_events, tell_note
from tracker.text.working import tell_step

SOURCES = {"page": "the climbing page", "core": "core rules", "ours": "our default"}


def when(stamp: str) -> str:
    return f"{stamp[:16].replace('T', ' ')} UTC"


def section(title: str, rows: list[str]) -> list[Line]:
    return [Line(), Line(title, "heading"), *[Line(INDENT + row) for row in rows]] if rows else []


def roll_rows(ruling: Ruling, cast: Cast) -> list[list[str]]:
    """A roll's owner is named unless the headline has done so."""
    rows = []
    for roll in ruling.rolls:
        turn = roll.turn if roll.who else roll.occurrence
        owner = f"{cast.name(roll.who)}'s " if roll.who and [roll.who] != ruling.action.actors else ""
        origin = "typed" if roll.typed else "rolled for you"
        rows.append(
            [
                f"{owner}{roll.name}{f' ({turn + 1})' if turn else ''}",
                roll.dice,
                f"{roll} = {roll.value}" if roll.faces else str(roll),
                origin if roll.used else f"{origin}; not needed, and kept",
            ]
        )
    return rows


def working(ruling: Ruling, cast: Cast, ruleset: Ruleset[Any]) -> list[Line]:
    """Each step is marked with the rule behind it, and those rules are then spelt out."""
    lines, marks = [], dict[str, int]()
    for part in in_order(ruling, detail=True):
        if not isinstance(part, list):
            lines.append(
                Line(f"{INDENT}{tell_step(part, cast)} [{marks.setdefault(part.rule, len(marks) + 1)}]")
            )
        elif text := tell_events(part, ruling, cast):
            lines.append(Line(INDENT + text, "outcome"))
    rules = [(mark, ruleset.rules[name]) for name, mark in marks.items() if name in ruleset.rules]
    cited = [f"[{mark}] {rule.text} ({SOURCES[rule.source]})" for mark, rule in rules]
    return [*lines, *tell_note(ruling), *section("Rules", cited)]


def settings(ruling: Ruling, cast: Cast, ruleset: Ruleset[Any]) -> list[str]:
    defaults = {name: key.default for name, key in ruleset.settings.items()}
    return columns(
        [
            [cast.values({name: value}), "our default" if value == defaults.get(name) else "your house rule"]
            for name, value in ruling.verdict.settings.items()
        ]
    )


def tell_revision(ruling: Ruling, cast: Cast) -> str:
    if ruling.standing == "played":
        return outcome(ruling, cast) or ruling.action.headline(cast)
    return {"lapsed": f"lapsed. {ruling.lapse}", "kept": "kept as played"}.get(ruling.standing, "")


def life(revisions: list[Ruling], corrections: list[Correction], cast: Cast) -> list[str]:
    first, results = revisions[0], {each.seq: tell_revision(each, cast) for each in revisions}
    story = {first.seq: (first.logged_at, "logged")}
    story |= {each.seq: (each.made_at, tell_correction(each, first.number, cast)) for each in corrections}
    return columns(
        [[when(at), ": ".join(filter(None, [what, results.get(seq)]))] for seq, (at, what) in story.items()]
    )


def explain(
    revisions: list[Ruling], corrections: list[Correction], cast: Cast, ruleset: Ruleset[Any]
) -> list[Line]:
    current = revisions[-1]
    # One that doesn't stand has no working of its own, so show it as it last stood.
    ruling = next(each for each in reversed(revisions) if each.stands)
    return [
        Line(
            headline(current, cast) + ("" if current.standing == "played" else f" [{current.standing}]"),
            "heading",
        ),
        *working(ruling, cast, ruleset),
        *section("Dice", columns(roll_rows(current, cast))),
        *section("Settings used", settings(ruling, cast, ruleset)),
        *section("History", life(revisions, corrections, cast)),
    ]
