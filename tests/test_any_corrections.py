"""What must hold after any mix of play and corrections, in every game."""

import re
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests import sessions
from tests.gm import GM
from tracker.campaign import Campaign
from tracker.campaign.dice import RulingDice
from tracker.campaign.persistence import past
from tracker.campaign.reports import state_report
from tracker.errors import Refusal
from tracker.model.judging import Scene, judge
from tracker.model.state import State
from tracker.rules import BUILT_IN
from tracker.testing.sessions import dice_of
from tracker.text.status import status

TRUTH = ["revisions", "events", "corrections"]
picks = st.integers(0, 1000)


def spelt_out(line, ruling, before):
    """The line with all that was left to defaults and dice made explicit."""
    action, verb = ruling.action, line.split()[0]
    route = before.routes.get(getattr(action, "route", None))
    extras = [route.name] if route and route.name not in line and verb != "haul" else []
    if verb in ("pitons", "remove", "rope"):
        extras.append(f"--pitch {action.pitches[0] if verb == 'rope' else action.pitch}")
    if hasattr(action, "wound_id"):
        wounds = [wound.id for wound in before.characters[action.who].body.wounds]
        extras.append(f"--wound {wounds.index(action.wound_id) + 1}")
    if hasattr(action, "mods"):
        line = re.sub(r" --mod \S+", "", line)
        extras += [f"--mod '{mod.value:g}:{mod.label}'" for mod in action.mods]
    return " ".join([line, *extras, *dice_of(ruling), "--yes"])


def machine_for(game):
    class Table(RuleBasedStateMachine):
        @initialize(lines=st.lists(sessions.lines(game), min_size=8, max_size=15))
        def begin(self, lines):
            self.gm, self.lines, self.rows, self.dice = GM.of(game, dice="roll"), {}, {}, {}
            self.campaign = Campaign.open(self.gm.path)
            for line in [*sessions.opening(game), *lines]:
                self.play(line)

        def pick(self, pick):
            numbers = sorted(self.lines, reverse=True)
            return numbers[pick % len(numbers)]

        @rule(line=sessions.lines(game))
        def play(self, line, options=""):
            if self.gm.tries(f"{line} {options}").exit_code == 0:
                self.lines[len(self.lines) + 2] = line

        @rule(line=sessions.lines(game), pick=picks)
        def insert(self, line, pick):
            self.play(line, f"--before {self.pick(pick)} --yes")

        @rule(pick=picks, keep=st.sampled_from(["", "", "", "--keep"]))
        def undo(self, pick, keep):
            self.gm.tries(f"undo {self.pick(pick)} {keep} --yes")

        @rule(nth=picks)
        def redo(self, nth):
            undone = [each.number for each in self.campaign.history(undone=True) if each.standing == "undone"]
            self.gm.tries(f"redo {undone[nth % len(undone)] if undone else ''} --yes")

        @rule(pick=picks, change=st.sampled_from(["5", "17", "--mod 3", "--mod -8", "--mod -8 --keep", ""]))
        def amend(self, pick, change):
            if self.campaign.ruling(number := self.pick(pick)).action.dice or not change:
                self.gm.tries(f"amend {number} {change} --yes")
                self.dice.pop(number, None)

        @rule(pick=picks, keep=st.sampled_from(["", "--keep"]))
        def undo_then_redo_restores_the_state(self, pick, keep):
            before = self.campaign.scene().state
            if self.gm.tries(f"undo {self.pick(pick)} {keep} --yes").exit_code == 0:
                self.gm.types("redo --yes")
            assert self.campaign.scene().state == before

        @rule(chance=st.randoms(use_true_random=False))
        def any_subset_of_rulings_folds(self, chance):
            scene = Scene(self.campaign.ruleset, State())
            for ruling in self.campaign.history():
                if chance.random() < 0.7:
                    ruling.apply(scene.state)
            assert list(state_report(scene)["characters"]) == [
                each.name for each in scene.state.characters.values()
            ]
            assert status(scene)

        @invariant()
        def the_projections_equal_a_full_fold(self):
            with Campaign.open(self.gm.path) as reopened:
                assert reopened.scene().state == reopened.replay()[0].state

        @invariant()
        def each_characters_dice_stay_their_own(self):
            for ruling in self.campaign.history(undone=True):
                dice = {roll.key: roll.value for roll in ruling.rolls if roll.who}
                assert dice.items() >= self.dice.get(ruling.number, {}).items()
                assert all(roll.who for roll in ruling.rolls if roll.used)
                self.dice[ruling.number] = dice

        @invariant()
        def stored_rows_only_grow(self):
            rows = {table: set(self.gm.sql(f"SELECT * FROM {table}")) for table in TRUTH}
            assert all(rows[table] >= earlier for table, earlier in self.rows.items())
            self.rows = rows

        def teardown(self):
            if hasattr(self, "campaign"):
                with self.campaign:
                    if not any(
                        each.keep for number in self.lines for each in self.campaign.explain(number)[1]
                    ):
                        self.equals_a_fresh_campaign_logged_that_way()

        def equals_a_fresh_campaign_logged_that_way(self):
            fresh, scene = GM.of(game, "fresh.db"), Scene(self.campaign.ruleset, State())
            for ruling in self.campaign.history():
                if ruling.standing == "lapsed":
                    with pytest.raises(Refusal):
                        judge(
                            ruling.action, scene, RulingDice("", ruling.number, ruling.rolls), ruling.number
                        )
                elif ruling.number > 1:
                    fresh.types(spelt_out(self.lines[ruling.number], ruling, scene.state))
                ruling.apply(scene.state)
            assert fresh.state() == self.gm.state()

    return Table


@pytest.mark.hypothesis
@pytest.mark.parametrize("game", BUILT_IN)
def test_any_mix_of_corrections(game):
    with mock.patch.object(past, "CHECKPOINT_EVERY", 4):
        run_state_machine_as_test(machine_for(game), settings=settings(stateful_step_count=15))
