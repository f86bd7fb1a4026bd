"""Long campaigns to measure: a party of six, forty routes, and plausible play."""

import random
import shlex
from collections.abc import Iterator
from pathlib import Path

from tracker.campaign import Campaign, Ruling
from tracker.errors import Refusal

PARTY = ["Ada", "Bram", "Cat", "Dara", "Eoin", "Fen"]
ROUTES = [f"Crag{letter}{digit}" for letter in "ABCD" for digit in range(10)]
SHEETS = {
    "sohl": ["climbing=75 survival=60", "climbing=62 endurance=13 armour=2"],
    "sw": ["class=thief level=9 hp=30", "hp=40 level=8 strength=17"],
    "gurps": ["dx=14 climbing=15 lizard_climb=13 waive_prerequisites=yes", "st=12 climbing=13"],
}
PITCHES = ["40ft holds=plentiful ledge=yes", "60ft", "90ft angle=45", "25ft condition=wet", "30ft ledge=yes"]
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


def set_up(campaign: Campaign, chance: random.Random) -> None:
    for name in PARTY:
        campaign.record(
            "character add", {"name": name, "sheet": chance.choice(SHEETS[campaign.ruleset.name]).split()}
        )
    for name in ROUTES:
        campaign.add_route(name, *chance.choices(PITCHES, k=chance.randint(1, 5)))


def play(campaign: Campaign, chance: random.Random) -> Iterator[tuple[str, Ruling]]:
    while True:
        command = verb, words, options = next_command(campaign, chance)
        try:
            ruling = campaign.log(verb, *words, **options)
        except Refusal:
            continue
        yield as_line(command, ruling), ruling
        if ruling.number % RULINGS_A_SESSION == 0:
            yield "session start", campaign.record("session start", {})


def generate(path: Path, game: str, events: int, seed: int) -> None:
    """A campaign of about that many events. It ends with Gil at the foot of a wall too long to finish."""
    chance = random.Random(seed)

    def fill() -> None:
        set_up(campaign, chance)
        total = 0
        for _, ruling in play(campaign, chance):
            if (total := total + len(ruling.verdict.events)) >= events:
                break
        campaign.record("character add", {"name": "Gil", "sheet": SHEETS[game][0].split()})
        campaign.add_route("Wall", *["90ft"] * 60)
        campaign.log("move", "Gil", "Wall", to="foot")

    with Campaign.create(path, game) as campaign:
        campaign.atomically(fill)
