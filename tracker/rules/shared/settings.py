"""The settings and the citations that every game has."""

from tracker.model.game import Key
from tracker.model.parsers import choice, duration, length, number
from tracker.model.units import MINUTE
from tracker.model.working import Rule


def shared_settings(walk_angle: int) -> dict[str, Key]:
    return {
        "units": Key(choice("ft", "m"), "The unit of a bare number, and of lengths shown.", "ft"),
        "dice": Key(choice("roll", "ask"), "Whether a roll not given is rolled or asked for.", "roll"),
        "walk_angle": Key(number(0, 90), "Ground under this angle needs no test.", walk_angle),
        "walk_per_minute": Key(length, "A minute's travel where no test is needed.", 100),
        "piton_spacing": Key(length, "One piton for each such length, or part.", 10),
        "piton_stretch": Key(length, "The length that takes piton_time to set.", 30),
        "piton_time": Key(duration, "The time to set pitons along a piton_stretch, or part.", 10 * MINUTE),
        "rope_time": Key(duration, "The time to fix a rope.", MINUTE),
        "haul_per_minute": Key(length, "A minute's hauling.", 10),
        "grapple_time": Key(duration, "The time for one throw of a grappling hook.", MINUTE),
    }


SHARED_RULES = {
    "gm": Rule("ours", "The rules leave this to the GM."),
    "rest": Rule("ours", "It takes somewhere to stand or hang to rest."),
    "no-test": Rule("ours", "A ladder or easy ground needs no test."),
    "until-done": Rule(
        "ours", "Attempts go on to the end, a fall, or one that is refused or can gain nothing."
    ),
}
