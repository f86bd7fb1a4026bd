"""What must hold in every game. Subclass `Conformance` in a test file, and name the game."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from difflib import unified_diff
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from click.testing import CliRunner
from msgspec.structs import replace

from tracker.campaign import Campaign, Request, Ruling
from tracker.campaign.dice import RulingDice
from tracker.cli.root import tracker
from tracker.errors import TrackerError
from tracker.model import parsers
from tracker.model.arguments import fields_of
from tracker.model.cast import Cast
from tracker.model.events import Event, General
from tracker.model.game import SHARED_EVENTS
from tracker.model.judging import Ruleset, Scene, judge
from tracker.model.movements import FallHeld, Fell
from tracker.model.references import PEOPLE, Refers, links_of, referred
from tracker.model.state import State
from tracker.recap import FORMATS, render
from tracker.recap.chronicle import recap_of
from tracker.rules import ruleset_named
from tracker.rules.shared.laws import impossibility
from tracker.store.schema import create_schema
from tracker.testing.harness import Play
from tracker.testing.laws import broken_laws
from tracker.testing.players import pages_of
from tracker.testing.sessions import any_request, attempt, dice_of, opening
from tracker.text.story import outcome

SECRET = "Xyzzy"


def named_in(event: Event, cast: Cast) -> list[str]:
    return list(map(cast.name, referred(event, Refers.ROUTE, *PEOPLE)))


def shown_to_players(campaign: Campaign) -> str:
    """Each recap, and the page at three moments."""
    recaps = [
        "".join(render(recap_of(campaign, whole=True, pictures=form == "html"), form)) for form in FORMATS
    ]
    return "\n".join([*recaps, json.dumps(campaign.status(players=True), indent=0), pages_of(campaign)])


class Conformance:
    """Each test plays `sessions` seeded sessions of `length` requests."""

    game: str
    sessions = 5
    length = 80

    @property
    def ruleset(self) -> Ruleset[Any]:
        return ruleset_named(self.game)

    def begun(self, path: Path) -> Campaign:
        path.touch()
        create_schema(str(path), self.game, seed=path.stem)
        campaign = Campaign.open(path)
        for verb, request in [("init", Request()), *opening(self.ruleset)]:
            campaign.submit(verb, request)
        return campaign

    def campaigns(self, folder: Path) -> Iterator[tuple[Campaign, Random]]:
        for seed in range(self.sessions):
            with self.begun(folder / f"{seed}.db") as campaign:
                yield campaign, Random(seed)

    def play(self, campaign: Campaign, chance: Random, count: int, **keys: Any) -> list[Ruling]:
        requests = (any_request(campaign.scene(), chance) for _ in range(count))
        return [
            each
            for verb, request in requests
            for each in attempt(campaign, verb, replace(request, yes=True, **keys))
        ]

    def correct(self, campaign: Campaign, chance: Random) -> None:
        number = chance.choice([ruling.number for ruling in campaign.history(undone=True)][1:])
        if (verb := chance.choice(["undo", "undo", "redo", "amend", "insert"])) == "insert":
            self.play(campaign, chance, 3, before=number)
        else:
            options = {"mod": ["-3"]} if verb == "amend" else {}
            attempt(campaign, verb, Request(options, ruling=None if verb == "redo" else number, yes=True))

    def test_every_event_and_action_says_what_it_refers_to(self) -> None:
        events: list[Any] = [*SHARED_EVENTS, *self.ruleset.events]
        for event in events:
            assert bool(links_of(event)) != issubclass(event, General), event
            assert Refers.UNDECLARED not in [link.to for link in links_of(event)], event
        for action in self.ruleset.actions.values():
            links = {link.field: link.to for link in links_of(action)}
            assert Refers.UNDECLARED not in links.values(), action
            for field in fields_of(action):
                if field.arg.read in (parsers.character, parsers.characters, parsers.route):
                    assert field.name in links, (action, field.name)

    def test_it_can_climb_and_fall_and_every_action_has_an_example(self) -> None:
        assert {"log climb", "log fall"} <= self.ruleset.actions.keys()
        for verb, action in self.ruleset.actions.items():
            assert verb == "init" or hasattr(action, "example"), f"{action.__name__} has no example"

    def test_the_demo_plays(self, tmp_path: Path) -> None:
        for line in f"demo --ruleset {self.game}", "replay", "recap --gm", "verify":
            result = CliRunner().invoke(
                tracker, ["--db", str(tmp_path / "demo.db"), *line.split()], catch_exceptions=False
            )
            assert result.exit_code == 0, result.output

    def test_every_ruling_cites_its_rules_declares_its_dice_and_keeps_the_laws(self, tmp_path: Path) -> None:
        for campaign, chance in self.campaigns(tmp_path):
            for _ in range(4):
                self.play(campaign, chance, self.length // 2)
                self.correct(campaign, chance)
            story, before = campaign.story(), Scene(self.ruleset, State[Any]())
            for ruling in story.follow():
                assert {step.rule for step in ruling.verdict.working} <= self.ruleset.rules.keys(), ruling
                assert {roll.name for roll in ruling.rolls} <= {
                    die.name for die in self.ruleset.dice_of(type(ruling.action))
                }, ruling
                flaw = impossibility(story.scene, set(story.scene.state.names))
                flaw = flaw or "; ".join(broken_laws(before, ruling, story.scene.state))
                assert not flaw, (flaw, ruling)
                before.state = story.scene.state.copy()
            assert campaign.verify().sound

    def test_a_corrected_story_is_as_if_it_had_been_played_that_way(self, tmp_path: Path) -> None:
        for campaign, chance in self.campaigns(tmp_path):
            self.play(campaign, chance, self.length)
            for _ in range(8):
                self.correct(campaign, chance)
            scene = Scene(self.ruleset, State[Any]())
            for ruling in campaign.history():
                try:
                    verdict, state = judge(
                        ruling.action, scene, RulingDice("", ruling.number, ruling.rolls), ruling.number
                    )
                except TrackerError:
                    assert ruling.standing == "lapsed", ruling
                else:
                    assert verdict.events == ruling.verdict.events, ruling
                    scene = Scene(self.ruleset, state)
            assert scene.state == campaign.scene().state

    def test_an_undo_leaves_everyone_their_dice_and_a_redo_restores_the_state(self, tmp_path: Path) -> None:
        for campaign, chance in self.campaigns(tmp_path):
            rulings, state = self.play(campaign, chance, self.length), campaign.scene().state
            for undone in chance.sample(rulings, 5):
                for change in campaign.undo(undone.number, yes=True).others:
                    had, has = (
                        {roll.key: roll.value for roll in each.rolls}
                        for each in (change.before or undone, change.after)
                    )
                    assert had.items() <= has.items(), change
                campaign.redo(yes=True)
                assert campaign.scene().state == state

    def test_secrets_that_change_no_result_change_nothing_that_the_players_are_shown(
        self, tmp_path: Path
    ) -> None:
        for campaign, chance in self.campaigns(tmp_path):
            campaign.submit(
                "character add", Request(words=[SECRET, *self.ruleset.sheet_example.split()], secret=True)
            )
            with self.begun(Path(f"{campaign.path}-clean")) as clean:
                for _ in range(self.length):
                    self.play(campaign, chance, chance.randint(0, 1), secret=True, note=SECRET)
                    self.play_in_both(clean, campaign, *any_request(clean.scene(), chance))
                old, new = [
                    shown_to_players(each).replace("\\n", "\n").splitlines() for each in (clean, campaign)
                ]
                assert old == new, "\n".join(islice(unified_diff(old, new, n=0), 20))

    def play_in_both(self, clean: Campaign, other: Campaign, verb: str, request: Request) -> None:
        """With the same dice, and only if it ends the same."""

        def results(campaign: Campaign, rulings: list[Ruling]) -> list[object]:
            cast = campaign.story().whole_cast()
            spots = [
                [
                    (named_in(event, cast), getattr(event, "start", 0), getattr(event, "end", 0))
                    for event in each.verdict.events
                    if not event.minor
                ]
                for each in rulings
            ]
            return [*spots, *[(each.action.headline(cast), outcome(each, cast)) for each in rulings]]

        def work() -> None:
            if len(made := attempt(clean, verb, replace(request, yes=True))) == 1:
                again = other.submit(verb, replace(request, rolls=dice_of(made[0]), yes=True))
                if results(clean, made) == results(other, [each.ruling for each in again]):
                    return
            raise TrackerError("They differ.")

        with suppress(TrackerError):
            clean.atomically(lambda: other.atomically(work))

    def test_the_odds_sum_to_one_and_agree_with_play(self, tmp_path: Path) -> None:
        with self.begun(tmp_path / "odds.db") as campaign:
            for route in "Crag", "Gully":
                odds = campaign.odds("Ada", route)
                for each in odds.chances, *odds.alternatives.values():
                    assert math.isclose(each.route.top + each.route.fall + each.route.stuck, 1, abs_tol=1e-8)
                falls, plays = 0, 400
                for seed in range(plays):
                    (play := Play(self.ruleset, f"seed {seed}")).scene = campaign.scene()
                    events = play.when(f"climb Ada {route} --until-done").rulings[-1].verdict.events
                    falls += any(isinstance(event, Fell | FallHeld) for event in events)
                chance = odds.chances.route.fall
                assert abs(falls / plays - chance) <= 4 * math.sqrt(chance * (1 - chance) / plays) + 1e-9

    def test_the_odds_answer_in_any_state_and_give_a_refused_climb_no_chance(self, tmp_path: Path) -> None:
        for campaign, chance in self.campaigns(tmp_path):
            for _ in range(self.length // 10):
                self.play(campaign, chance, 15)
                (play := Play(self.ruleset, "any")).scene = campaign.scene()
                who = chance.choice(["party", *[each.name for each in play.scene.state.characters.values()]])
                options = chance.choice([{}, {}, {"lead": True}, {"down": True}, {"rope": True}])
                words = [who, chance.choice(play.scene.state.listed_routes).name]
                try:
                    odds = campaign.weigh(request := Request(options | {"until": "ledge"}, words=words))[0]
                except TrackerError:
                    continue
                whole = odds.chances.route
                assert math.isclose(whole.top + whole.fall + whole.stuck, 1, abs_tol=1e-8), request
                try:
                    play.submit("log climb", request)
                except TrackerError as error:
                    assert who == "party" or whole.stuck == 1, (request, error.message)
