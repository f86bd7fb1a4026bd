"""Whatever is played, the story tells all that matters, in order, and nothing that didn't happen."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.gm import GM
from tracker.campaign import Campaign, Request
from tracker.model.events import ConditionGained, Noted
from tracker.model.movements import Attempted, FallHeld, Fell, Moved
from tracker.recap import FORMATS, render
from tracker.recap.chronicle import recap_of
from tracker.recap.model import Parts
from tracker.rules import game_names
from tracker.testing.sessions import PARTY, any_request, attempt, opening

# A story with these in it would need its names and heights followed too.
UNPLAYED = ("session start", "character rename", "route rename", "route extend", "route set")
ARRIVAL = re.compile(
    r"(?:climbed|crossed|led|abseiled|went|hauled|lowered|brought|arrived|appeared)"
    r"(?: the way| up| down| over| back)? (?:to|at) the (top|foot|ledge|bottom)"
)
SUBJECT = re.compile(r"(?:On \w+, )?((?:[Tt]he party|[A-Z]\w+(?:'s body)?|, | and )*)")


def played(game, seed):
    """Every note and objection has a number of its own."""
    GM.of(game)
    chance, campaign = Random(seed), Campaign.open("campaign.db")

    def play():
        for verb, request in opening(campaign.ruleset):
            attempt(campaign, verb, request)
        for who in PARTY[1:]:  # in the game where a thief seldom fails, and a failure can cover a whole pitch
            attempt(campaign, "character set", Request({"who": who, "sheet": ["class=fighter", "hp=60"]}))
        for nth in range(90):
            verb, request = any_request(campaign.scene(), chance)
            if verb == "log note":
                request = Request({"text": f"Omen {nth}!"})
            request = replace(request, note=f"Aside {nth}!" * (chance.random() < 0.1))
            for ruling in attempt(campaign, verb, request) if verb not in UNPLAYED else ():
                if chance.random() < 0.05:
                    campaign.contest(ruling.number, reason=f"Objection {ruling.number}")

    campaign.atomically(play)
    return campaign


def musts(ruling, cast, dead):
    """A pattern for each thing in it that must be told."""
    events = ruling.verdict.events
    for nth, event in enumerate(events):
        if isinstance(event, Noted):
            yield event.text
        elif isinstance(event, ConditionGained) and event.condition == "dead" and event.who not in dead:
            yield rf"{cast.name(event.who)}.* died"
        elif isinstance(event, Fell) and event.distance and any(each.alarming for each in events[nth + 1 :]):
            yield rf"{cast.name(event.who)}.* fell {cast.length(event.distance)}"
    yield from [ruling.note] * bool(ruling.note)


def reached(ruling, state):
    """Each character's name, with a place and the word for a spot that they got to there."""
    events = ruling.verdict.events
    fallers = {each.who for each in events if isinstance(each, Fell | FallHeld)}
    attempts = [each for each in events if isinstance(each, Attempted)]
    made = attempts[:-1] if attempts and attempts[0].who in fallers else attempts
    for each in made + [
        each for each in events if isinstance(each, Moved) and not isinstance(each, FallHeld)
    ]:
        route = state.routes[each.route]
        place = state.routes[route.under[0]] if route.under else route
        spots = {route.length: "top", 0: "bottom" if route.under else "foot"}
        spots |= {route.top(n): "ledge" for n in route.numbers[:-1] if route.pitch(n).ledge}
        yield state.characters[each.who].name, place.name, spots.get(each.end)


def claims(sentence):
    """Who a sentence says got where; nowhere, for those who only follow."""
    for part in sentence.split("; "):
        subject = SUBJECT.match(part)[1]
        who = set(PARTY if "party" in subject else re.findall("|".join(PARTY), subject))
        yield from ((who, spot) for spot in ARRIVAL.findall(part))
        if re.search("followed|(hauled|lowered) there", part):
            yield who, None


@pytest.mark.parametrize("game", game_names())
@settings(max_examples=settings().max_examples // 3)
@given(st.integers(0, 10**6))
def test_deaths_falls_notes_and_disputes_are_told_in_order_and_no_arrival_is_made_up(game, seed):
    with played(game, seed) as campaign:
        (chapter,) = recap_of(campaign).chapters(Parts())
        story, wanted, spots, dead = campaign.story(players=True), [], Counter(), []
        for ruling in story.follow():
            wanted.append(list(musts(ruling, story.cast, dead)))
            dead = [id for id, each in story.scene.state.characters.items() if "dead" in each.conditions]
            spots.update(reached(ruling, story.scene.state))
        objections = [contest.reason for _, contest in campaign.objections(story.players)]
        assert all("".join(render(recap_of(campaign, whole=True, gm=True), form)) for form in FORMATS)
    sentences = [
        (passage.heading, sentence)
        for passage in chapter.story
        for spans in passage.paragraphs
        for span in spans
        for sentence in re.split(r"(?<=[.!]) ", span.text)
    ]
    at = 0
    for patterns in filter(None, wanted):
        found = [
            next((nth for nth in range(at, len(sentences)) if re.search(each, sentences[nth][1])), None)
            for each in patterns
        ]
        assert None not in found, (patterns, sentences[at:])
        at = min(found)
    assert [each.text.partition("“")[2].partition("”")[0] for each in chapter.disputes] == objections
    last, place, previous = None, "", ""
    for heading, sentence in sentences:
        place = (
            lead_in[1]
            if (lead_in := re.match(r"On (\w+),", sentence))
            else place
            if " " in heading
            else heading
        )
        for who, spot in claims(sentence):
            last = spot or (last if ARRIVAL.search(previous + sentence) else None)
            spots.subtract(
                (name, place, last) for name in who if last
            )  # each arrival is good for one telling
            assert min(spots.values(), default=0) >= 0, sentence
        previous = sentence
