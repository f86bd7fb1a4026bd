"""Given some rulings, when one more is made, then look at the state. There is no file, and no clock."""

import shlex
from types import SimpleNamespace
from typing import Any, Self

from tracker.campaign import Request, Ruling
from tracker.campaign.dice import RulingDice
from tracker.campaign.input.options import action_named
from tracker.campaign.input.words import orders_in
from tracker.campaign.orders import NewRuling
from tracker.campaign.passing_over import carried_out
from tracker.campaign.reports import Report, ruling_report, state_report
from tracker.errors import TrackerError
from tracker.model.arguments import fields_of
from tracker.model.dice import MissingRoll
from tracker.model.judging import Ruleset, Scene, judge
from tracker.model.parsers import cast_of
from tracker.model.state import State
from tracker.rules import ruleset_named
from tracker.text.story import tell


def request_in(line: str, ruleset: Ruleset[Any]) -> tuple[str, Request]:
    """A line as the GM would type it, with `--secret`, `--note` and the action's own options."""
    words = shlex.split(line)
    verb = next(
        (each for each in (" ".join(words[:2]), words[0]) if each in ruleset.actions), f"log {words[0]}"
    )
    fields = {field.label: field for field in fields_of(action_named(ruleset, verb))}
    rest, plain = iter(words[2 if verb == " ".join(words[:2]) else 1 :]), []
    options, secret, note = dict[str, Any](), False, ""
    for word in rest:
        if word == "--secret":
            secret = True
        elif word == "--note":
            note = next(rest)
        elif word == "--except":
            options["except"] = next(rest)
        elif not word.startswith("--"):
            plain.append(word)
        elif (field := fields.get(word)) and field.arg.many:
            options.setdefault(field.name, []).append(next(rest))
        else:
            options[field.name if field else word[2:].replace("-", "_")] = (
                next(rest) if field and field.arg.read else True
            )
    return verb, Request(options, (), note, secret, plain)


def insist(missing: MissingRoll) -> None:
    raise missing


class Play:
    """Every roll must be given, unless there is a `seed` to roll the rest from."""

    def __init__(self, game: str | Ruleset[Any], seed: str = "") -> None:
        self.scene = Scene(ruleset_named(game) if isinstance(game, str) else game, State[Any]())
        self.seed, self.rulings = seed, list[Ruling]()
        self.passed_over: list[str] = []
        self.when("init")

    def submit(self, verb: str, request: Request) -> list[Ruling]:
        """All that a request means, or none of it."""
        scene, made = self.scene, list[Ruling]()

        def perform(order: NewRuling) -> None:
            nonlocal scene
            number, action = len(self.rulings) + len(made) + 1, order.action.declared(scene)
            dice = RulingDice(self.seed, number, (), order.rolls, None if self.seed else insist)
            verdict, state = judge(action, scene, dice, number, order.secret)
            rolls = dice.settled(scene.ruleset.dice_of(type(action)))
            made.append(Ruling(number, "", "", action, rolls, verdict, order.note, order.secret))
            scene = Scene(scene.ruleset, state)

        _, self.passed_over = carried_out(
            orders_in(action_named(scene.ruleset, verb), request, scene), perform
        )
        self.scene = scene
        self.rulings += made
        return made

    def when(self, *lines: str) -> Self:
        for line in lines:
            self.submit(*request_in(line, self.scene.ruleset))
        return self

    given = when

    def refused(self, line: str) -> str:
        """The error and its hint."""
        try:
            self.when(line)
        except TrackerError as error:
            return f"{error.message}\n{error.hint}"
        raise AssertionError(f"'{line}' was allowed")

    def report(self, line: str) -> Report:
        """The ruling, as `--json` prints it."""
        return ruling_report(self.when(line).rulings[-1])

    def told(self, line: str) -> str:
        """The ruling, as the GM reads it."""
        made = self.submit(*request_in(line, self.scene.ruleset))
        return "\n".join(
            each.text for ruling in made for each in tell(ruling, cast_of(self.scene), self.scene)
        )

    @property
    def status(self) -> Report:
        return state_report(self.scene)

    def __getitem__(self, name: str) -> SimpleNamespace:
        """A character, with the keys of `status --json`."""
        return SimpleNamespace(**self.status["characters"][name])

    def sheet(self, name: str) -> Report:
        (character,) = (each for each in self.scene.state.characters.values() if each.name == name)
        return dict(self.scene.ruleset.sheet(character.sheet))

    def pitch(self, route: str, number: int = 1) -> SimpleNamespace:
        return SimpleNamespace(**self.status["routes"][route]["pitches"][number - 1])


def given(game: str | Ruleset[Any], *lines: str) -> Play:
    return Play(game).given(*lines)
