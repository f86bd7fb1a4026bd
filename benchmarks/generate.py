"""Long campaigns to measure: a party of six, forty routes, plausible play, secrets and corrections."""

import random
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tracker.campaign import Campaign, Request, Ruling
from tracker.errors import Refusal

PARTY = ["Ada", "Bram", "Cat", "Dara", "Eoin", "Fen"]
ROUTES = [f"Crag{letter}{digit}" for letter in "ABCD" for digit in range(10)]
SHEETS = {
    "sohl": ["climbing=75 survival=60", "climbing=62 endurance=13 armour=2 encumbrance=3"],
    "sw": ["class=thief level=9 hp=30", "hp=40 level=8 strength=17"],
    "gurps": ["dx=14 climbing=15 lizard_climb=13 waive_prerequisites=yes", "st=12 climbing=13"],
}
PITCHES = ["40ft holds=plentiful ledge=yes", "60ft", "90ft angle=45", "25ft condition=wet", "30ft ledge=yes"]
BIG = [
    "60 holds=plentiful ledge=yes",
    "70 angle=50",
    "55 condition=wet",
    "45 overhangs=occasional ledge=yes",
    "70",
]
RULINGS_A_SESSION = 150

Command = tuple[str, list[str], dict[str, object]]


def next_command(campaign: Campaign, chance: random.Random) -> Command:
    scene = campaign.scene()
    climber = chance.choice([each for each in scene.state.characters.values() if each.name in PARTY])
    who, route, luck = climber.name, scene.state.route_of(climber), chance.random()
    if climber.conditions:
        return "condition", [who], {"remove": next(iter(climber.conditions))}
    if scene.ruleset.injuries(climber):
        return "heal", [who], {"wound": 1} if scene.ruleset.hp(climber) is None else {"hp": 100}
    if climber.total_fatigue >= 15:
        return "fatigue", [who], {"remove": climber.total_fatigue}
    if luck < 0.02:
        return "rest", [], {"for": "10m"}
    if route is None or climber.along == route.length:
        if route and luck < 0.4:
            return chance.choice(["pitons", "rope"]), [who], {}
        return "climb", [who, chance.choice(ROUTES)], {}
    return "climb", [who], {}


def as_line(command: Command, ruling: Ruling) -> str:
    """With its dice, so that a script of these lines plays out the same in any campaign."""
    verb, words, options = command
    rolls: dict[str, list[str]] = {}
    for roll in ruling.rolls:
        rolls.setdefault(roll.name, []).append(str(roll.value))
    typed = [f"{name}={','.join(values)}" for name, values in rolls.items()]
    return shlex.join([verb, *words, *typed, *[f"--{name}={value}" for name, value in options.items()]])


def add(campaign: Campaign, name: str, sheet: str) -> None:
    campaign.record("character add", {"name": name, "sheet": sheet.split()})


def set_up(campaign: Campaign, chance: random.Random) -> None:
    for nth, name in enumerate(PARTY):
        add(campaign, name, SHEETS[campaign.ruleset.name][nth % 2])
    for name in ROUTES:
        campaign.add_route(name, *chance.choices(PITCHES, k=chance.randint(1, 5)))


def play(campaign: Campaign, chance: random.Random) -> Iterator[tuple[str, Ruling]]:
    while True:
        command = verb, words, options = next_command(campaign, chance)
        with suppress(Refusal):
            yield as_line(command, ruling := campaign.log(verb, *words, **options)), ruling


def end_session(campaign: Campaign, chance: random.Random, rulings: list[Ruling]) -> None:
    """A dispute over one of the last climbs, settled one way or the other, and a secret."""
    number = chance.choice([each.number for each in rulings[-30:] if each.action.verb == "log climb"])
    campaign.contest(number, reason="The chalk was forgotten")
    if chance.random() < 0.5:
        campaign.undo(number, yes=True)
    else:
        campaign.amend(number, Request({"mod": ["2:chalk"]}), yes=True)
    campaign.log("note", "Something follows them.", secret=True)


def generate(path: Path, game: str, events: int, seed: int) -> None:
    """A campaign of about that many events, with Gil at the foot of a wall too long to finish."""
    chance = random.Random(seed)

    def fill() -> None:
        set_up(campaign, chance)
        add(campaign, "Gil", SHEETS[game][0])
        add(campaign, "Hal", SHEETS[game][1])
        add(campaign, "Ivo", SHEETS[game][0])
        campaign.add_route("Big", *BIG)
        campaign.add_route("Long", "3000ft")
        campaign.add_route("Wall", *["900ft"] * 100 if game == "sw" else ["90000ft"])
        campaign.log("move", "Gil", "Wall", to="foot")
        total = 0
        while total < events:
            campaign.record("session start", {})
            rulings = [ruling for _, ruling in islice(play(campaign, chance), RULINGS_A_SESSION)]
            total += sum(len(ruling.verdict.events) for ruling in rulings)
            end_session(campaign, chance, rulings)

    with Campaign.create(path, game) as campaign:
        campaign.atomically(fill)


def script(path: Path, game: str, lines: int, seed: int) -> tuple[str, int]:
    """Leave a campaign that is set up, and return a script for it and the number of events that it makes."""
    chance, rehearsal = random.Random(seed), path.with_suffix(".rehearsal")
    with Campaign.create(path, game) as campaign:
        campaign.atomically(lambda: set_up(campaign, chance))
        campaign.backup(rehearsal)
    with Campaign.open(rehearsal) as campaign:
        played = campaign.atomically(
            lambda: [
                (line, len(ruling.verdict.events)) for line, ruling in islice(play(campaign, chance), lines)
            ]
        )
    return "\n".join(line for line, _ in played), sum(events for _, events in played)
