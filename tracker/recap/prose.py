"""From clauses to sentences, paragraphs and passages: all the grammar that a recap has."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from tracker.model.units import DAY, HOUR, MINUTE, Seconds
from tracker.model.wording import listed
from tracker.recap.model import Passage, Span, Tone
from tracker.recap.stage import AWAY

PLURALS = {"is": "are", "was": "were", "has": "have", "lies": "lie"}
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
UNITS = ((DAY, "a day"), (HOUR, "an hour"), (MINUTE, "a minute"), (1, "a second"))
PASSING = (("was ", "was no longer ", "was "), ("gained the ", "lost the ", "had the "))
MOST_DEEDS = 3  # in a sentence that joins two clauses
PARAGRAPH = 260  # characters, after which the next sentence starts another
BRIEF = 3  # clauses: a stay in one place that may be only a glance at half of a split party
MOST_IN_HEADING = 3
FEWEST_IN_RUN = 3
NUMBERED = re.compile(r"(.+) ([0-9]+)")
IRREGULAR = re.compile(r".*([fhjosxyz]|fe|man|[^a-z])|.* (of|at|in|the) .*")  # an "s" may not make its plural
LEDGE = re.compile(r"the ledge at [\d.,]+ \w+")


# How a clause stands to the one before: it comes `then`; it is more of the same, `and`; it is someone else's
# part in the same thing, `beside`; or it is a note `on` it.
Link = Literal["then", "and", "beside", "on"]


class Clause(Struct):
    """With no names, its one deed is a whole sentence."""

    names: list[str]
    deeds: list[str]  # each to follow one name, in the past tense
    place: int
    tone: Tone = "plain"
    secret: bool = False
    collective: str = ""  # in place of the names
    link: Link = "then"
    filler: bool = False  # told only if nothing else happens in that place
    sited: bool = False  # it could only have happened at its place
    mutual: bool = False  # done with each other, so not the same deed as anyone else's
    party: frozenset[str] = frozenset()  # as it was then
    again: dict[str, int] = {}  # how many more times each did it


def so_many(count: int, one: str, many: str = "") -> str:
    """`one` has its article, as in "a rope"."""
    many = many or f"{one.partition(' ')[2]}s"
    return one if count == 1 else f"{NUMBERS[count] if count < len(NUMBERS) else count} {many}"


def times(count: int) -> str:
    return "twice" if count == 2 else so_many(count, "a time")


def a_while(seconds: Seconds) -> str:
    """To its two largest units."""
    parts = []
    for size, one in [each for each in UNITS if each[0] <= seconds][:2]:
        count, seconds = divmod(seconds, size)
        parts += [so_many(count, one)] * bool(count)
    return listed(parts)


def full_stop(text: str) -> str:
    return text if text.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{text}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def roll_call(names: Sequence[str]) -> str:
    """Those who are numbered in a run are "Goblins 1 to 4"."""
    if len(names) < FEWEST_IN_RUN:
        return listed(names)

    def run_of(nth: int) -> tuple[str, int]:
        match = NUMBERED.fullmatch(names[nth])
        return (match[1], int(match[2]) - nth) if match else ("", nth)

    told: list[str] = []
    for (kind, offset), alike in groupby(range(len(names)), run_of):
        if len(run := list(alike)) < FEWEST_IN_RUN:
            told += [names[nth] for nth in run]
        else:
            told.append(
                f"{kind}{'s' * (not IRREGULAR.fullmatch(kind))} {run[0] + offset} to {run[-1] + offset}"
            )
    return listed(told)


def predicate(deeds: Sequence[str], plural: bool = False) -> str:
    """A shared verb is said once: "was struck and badly hurt"."""
    if len(deeds) == 1 and not plural:
        return deeds[0]
    runs: list[list[str]] = []
    last = ""
    for deed in deeds:
        verb, _, rest = deed.partition(" ")
        if verb == last and verb in PLURALS:
            runs[-1].append(rest)
        else:
            runs.append([f"{PLURALS[verb]} {rest}" if plural and verb in PLURALS else deed])
        last = verb
    *others, final = map(listed, runs)
    comma = "," * any(" and " in each or "," in each for each in (*others, final))
    return f"{', '.join(others)}{comma} and {final}" if others else final


def said(clause: Clause) -> str:
    plural = len(clause.names) > 1 and clause.collective != "the party"
    deeds, counts = clause.deeds, set(clause.again.values())
    if not counts:
        return predicate(deeds, plural)
    if len(counts) == 1 and len(clause.again) == len(clause.names):
        return predicate([f"{deeds[0]} {times(counts.pop() + 1)}", *deeds[1:]], plural)
    repeats = [f"{name} {times(count + 1)}" for name, count in clause.again.items()]
    return f"{predicate(deeds, plural)} ({listed(repeats)})"


def subject(clause: Clause, opens: bool = True) -> str:
    """A name keeps its own case, apart from its article."""
    words = clause.collective or roll_call(clause.names)
    return capital(words) if opens and (clause.collective or words.startswith("the ")) else words


def for_a_time(first: Clause, second: Clause) -> str:
    """One deed for the two, if the second only ends what the first began."""
    for began, ended, passing in PASSING:
        what = first.deeds[-1].removeprefix(began)
        if what != first.deeds[-1] and second.deeds == [ended + what] and not first.again:
            return f"{passing}{what} for a time"
    return ""


def merged(clauses: list[Clause]) -> list[Clause]:
    """Like deeds, one after another, are one deed: of several people, or done several times."""
    kept: list[Clause] = []
    for clause in clauses:
        last = kept[-1] if kept and kept[-1].names and clause.names else None
        if not last or (last.place, last.tone, last.secret) != (clause.place, clause.tone, clause.secret):
            kept.append(clause)
        elif (
            (clause.mutual or clause.link == "and")
            and set(last.names) == set(clause.names)
            and clause.deeds[0] in last.deeds
        ):
            continue  # such as pitons on a second pitch
        elif last.deeds == clause.deeds and not (last.collective or clause.collective or clause.mutual):
            for name in clause.names:
                if name in last.names:
                    last.again[name] = last.again.get(name, 0) + 1
                else:
                    last.names.append(name)
        elif last.names == clause.names and (passing := for_a_time(last, clause)):
            last.deeds[-1] = passing
        elif (
            (last.names, clause.link) == (clause.names, "and")
            and len(last.deeds) < MOST_DEEDS
            and not last.again
        ):
            last.deeds, last.sited = [*last.deeds, *clause.deeds], last.sited or clause.sited
        else:
            kept.append(clause)
    for clause in kept:
        if len(clause.names) > 2 and clause.tone == "plain" and clause.party == set(clause.names):
            clause.collective = "the party"
    return kept


def joint(first: Clause, second: Clause) -> str:
    """What makes one sentence of the two, if anything does."""
    if not (first.names and second.names) or (first.place, first.tone, first.secret) != (
        second.place,
        second.tone,
        second.secret,
    ):
        return ""
    if first.names == second.names:
        return ", then" if len(first.deeds) + len(second.deeds) <= MOST_DEEDS else ""
    return f"; {subject(second, opens=False)}" if second.link == "beside" else ""


def same_ledges(clauses: list[Clause]) -> list[Clause]:
    """A ledge loses its height only if it was the last to be named, whoever came to it and however."""
    last = AWAY, ""
    for clause in clauses:
        for nth, deed in enumerate(clause.deeds if clause.names else ()):
            if ledge := LEDGE.search(deed):
                if last == (clause.place, ledge[0]):
                    clause.deeds[nth] = deed.replace(ledge[0], "the ledge", 1)
                last = clause.place, ledge[0]
    return clauses


def sentences(clauses: list[Clause], places: dict[int, str]) -> Iterator[tuple[Clause, str]]:
    """Each with its first clause. If `places` are given, a sentence says when it is set in another."""
    ahead, place = same_ledges(merged(clauses))[::-1], None
    while ahead:
        clause = ahead.pop()
        link = joint(clause, ahead[-1]) if ahead else ""
        second = ahead.pop() if link else None
        sited = clause.sited or bool(second and second.sited)
        lead_in = f"On {places[clause.place]}, " if sited and places and clause.place != place else ""
        place, text = clause.place if sited else place, clause.deeds[0]
        if clause.names:
            text = f"{lead_in}{subject(clause, not lead_in)} {said(clause)}"
            text += f"{link} {said(second)}" if second else ""
        elif lead_in:
            text = lead_in + text[0].lower() + text[1:]
        yield clause, f"{text.removesuffix('.')} (secret)." if clause.secret else full_stop(text)


def paragraphs(clauses: list[Clause], places: dict[int, str]) -> list[list[Span]]:
    """What sets a scene, such as the weather or a note, is readier to start one. A few last words don't."""
    made: list[list[Span]] = []
    told = list(sentences(clauses, places))
    size, left = 0, sum([len(text) for _, text in told])
    for clause, text in told:
        limit = 2 * PARAGRAPH if clause.link != "then" else PARAGRAPH if clause.names else PARAGRAPH / 2
        if not made or (size > limit and left > PARAGRAPH / 3) or size + len(text) > 4 * PARAGRAPH:
            made.append([])
            size = 0
        if made[-1] and made[-1][-1].tone == clause.tone:
            made[-1][-1].text += f" {text}"
        else:
            made[-1].append(Span(clause.tone, text))
        size, left = size + len(text), left - len(text)
    return made


def stays(clauses: list[Clause]) -> Iterator[list[Clause]]:
    """One for each change of place, but a split party's to and fro is all one."""
    runs = [list(run) for _, run in groupby(clauses, attrgetter("place"))]
    for brief, alike in groupby(runs, lambda run: len(run) <= BRIEF and run[0].place != AWAY):
        stretch = list(alike)
        if brief and len(stretch) >= len({run[0].place for run in stretch}) + 2:
            yield [clause for run in stretch for clause in run]
        else:
            yield from stretch


def without_glances(stays: Iterator[list[Clause]]) -> list[list[Clause]]:
    """One plain deed elsewhere is too slight for a heading, and for another to come back."""
    kept: list[list[Clause]] = []
    for stay in stays:
        is_back = len(kept) > 1 and kept[-2][-1].place == stay[0].place != AWAY
        if is_back and [(each.sited, each.tone) for each in kept[-1][:2]] == [(True, "plain")]:
            glance = kept.pop()
            kept[-1] += glance + stay
        else:
            kept.append(stay)
    return kept


def passages(clauses: list[Clause], names: dict[int, str]) -> list[Passage]:
    told: list[Passage] = []
    busy = {each.place for each in clauses if each.names and not each.filler}
    wanted = [each for each in clauses if not (each.filler and each.place in busy)]
    for stay in without_glances(stays(wanted)):
        places = {each.place: names[each.place] for each in stay if each.place != AWAY}
        heading = listed(list(places.values())) if len(places) <= MOST_IN_HEADING else "On several routes"
        heading = heading or ("Afterwards" if stay[-1] is clauses[-1] else "In between") * bool(told)
        told.append(
            Passage(capital(heading), list(places), paragraphs(stay, places if len(places) > 1 else {}))
        )
    return told or [Passage("", [], [[Span("plain", "There is nothing to tell.")]])]
