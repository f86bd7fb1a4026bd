"""The same requests, through every interface, make the same rulings and get the same refusals."""

import json
import os
import re
import shlex

import pexpect
import pytest

from tests.gm import GM, TRACKER
from tests.server import serving
from tracker.campaign import Campaign, Request
from tracker.errors import TrackerError
from tracker.store.schema import create_schema

# Each as a line, and as a verb with the keys of a request.
REQUESTS = [
    (
        "character add Ada climbing=62 survival=71",
        "character add",
        {"words": ["Ada", "climbing=62", "survival=71"]},
    ),
    (
        "character add 'Guard 2' climbing=45",
        "character add",
        {"options": {"name": "Guard 2", "sheet": {"climbing": 45}}},
    ),
    ("route add Crag --pitch 60ft", "route add", {"options": {"name": "Crag", "pitch": ["60ft"]}}),
    (
        "move ada,guard 2 crag --to top",
        "log move",
        {"options": {"who": "ada,guard 2", "route": "crag", "to": "top"}},
    ),
    ("pitons ada 76 --secret", "log pitons", {"words": ["ada", "76"], "secret": True}),
    (
        "climb guard 2 --down 5",
        "log climb",
        {"options": {"who": "guard 2", "down": True}, "rolls": {"climb": 5}},
    ),
    ("note Dusk --before 7 --reason late", "log note", {"words": ["Dusk"], "before": 7, "reason": "late"}),
    ("contest 8 --by ada --reason lucky", "contest", {"ruling": 8, "by": "ada", "reason": "lucky"}),
    ("uphold 8", "uphold", {"ruling": 8}),
    ("reveal 7", "reveal", {"ruling": 7}),
    ("fall guard 2 --damage 0", "log fall", {"options": {"who": "guard 2", "damage": 0}}),
    (
        "amend 10 --damage 3 location=skull",
        "amend",
        {"ruling": 10, "options": {"damage": 3}, "rolls": {"location": "skull"}},
    ),
    ("injury ada --damage 0 --note ow", "log injury", {"options": {"who": "ada", "damage": 0}, "note": "ow"}),
    ("undo 7 --keep --yes", "undo", {"ruling": 7, "keep": True, "yes": True}),
    ("redo --yes", "redo", {"yes": True}),
]
REFUSED = [
    ("climb aad", "log climb", {"words": ["aad"]}),
    ("note x --reason y", "log note", {"words": ["x"], "reason": "y"}),
    ("note x --dry-run", "log note", {"words": ["x"], "dry_run": True}),
    (
        "fall ada impact=2,3 --distance 30",
        "log fall",
        {"words": ["ada", "impact=2,3"], "options": {"distance": 30}},
    ),
    (
        "undo 7 --yes --roll-for 8:fumble=3",
        "undo",
        {"ruling": 7, "yes": True, "rolls_for": {8: ["fumble=3"]}},
    ),
]


def by_command(gm, requests):
    return [gm.tries(line).stderr for line, _, _ in requests]


def by_script(gm, requests):
    return [gm.tries("run -", line).stderr.replace("Line 1: ", "") for line, _, _ in requests]


def by_shell(gm, requests):
    env = {
        **os.environ,
        **gm.env,
        "XDG_CONFIG_HOME": os.getcwd(),
        "PROMPT_TOOLKIT_NO_CPR": "1",
        "NO_COLOR": "1",
    }
    shell, answers = pexpect.spawn(shlex.join([*TRACKER, "play"]), env=env, encoding="utf-8"), []
    for nth, (line, _, _) in enumerate(requests):
        shell.sendline(f"{line}\rexplain {900 + nth}")
        shell.expect_exact(f"Error: There is no ruling #{900 + nth}")
        answers.append("Error: " + shell.before.partition("Error: ")[2] if "Error: " in shell.before else "")
    shell.close()
    return answers


def by_python(gm, requests):
    def answer(verb, keys):
        try:
            campaign.submit(verb, Request(**keys))
        except TrackerError as error:
            return f"Error: {error.message}"
        return ""

    with Campaign.open(gm.path) as campaign:
        return [answer(verb, keys) for _, verb, keys in requests]


def by_api(gm, requests):
    with serving(gm) as table:
        answers = [table.gm.ask(f"api/{verb.replace(' ', '/')}", keys).json for _, verb, keys in requests]
    return [f"Error: {answer['error']}" if "error" in answer else "" for answer in answers]


def played(name, interface):
    gm = GM.of("sohl", f"{name}.db", dice="roll")
    errors = [answer.splitlines()[0] if answer else "" for answer in interface(gm, REQUESTS + REFUSED)]
    rulings = [gm.json(f"explain {each['ruling']}") for each in gm.json("history --all")["rulings"]]
    return errors, json.loads(re.sub(r"\d{4}-\d\d-\d\dT[^\"]+", "", json.dumps(rulings)))


@pytest.mark.parametrize("interface", [by_script, by_shell, by_python, by_api])
def test_every_interface_agrees_with_the_command_line(interface):
    errors, rulings = played("command", by_command)
    assert list(map(bool, errors)) == [False] * len(REQUESTS) + [True] * len(REFUSED)
    assert played("other", interface) == (errors, rulings)


@pytest.mark.parametrize(
    ("verb", "keys"),
    [
        ("redo", {"keep": True}),
        ("uphold", {"ruling": 5, "note": "x"}),
        ("undo", {"options": {"who": "Ada"}}),
        ("odds", {"secret": True}),
    ],
)
def test_a_key_that_the_command_has_no_option_for_is_refused(gm, verb, keys):
    with Campaign.open(gm.path) as campaign, pytest.raises(TrackerError, match="takes no"):
        campaign.weigh(Request(**keys)) if verb == "odds" else campaign.submit(verb, Request(**keys))


def test_a_campaign_whose_game_is_missing_names_the_package():
    GM().path.touch()
    create_schema("campaign.db", "mausritter")
    assert "tracker-mausritter" in GM().refused("status")
