"""The settings and the citations that every game has."""

from tracker.model.game import Key
from tracker.model.parsers import choice, duration, group_word, length, number, pounds, whole, yes_no
from tracker.model.units import MINUTE
from tracker.model.working import Rule

SHARED_KEYS = {
    "weight": Key(pounds, "With all that they carry, for hauling.", 160),
    "npc": Key(yes_no, "They are not of the party, and the players see none of their numbers.", False),
    "group": Key(group_word, "A word that stands for them and the rest of their group."),
}


def shared_settings(walk_angle: int, easy_rope: int) -> dict[str, Key]:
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
        "haul_per_strength": Key(number(0, 10_000), "The pounds that a point of Strength raises.", 20),
        "easy_rope": Key(whole(0, 1000), "The least target, going down a rope or along one.", easy_rope),
        "give_up": Key(whole(1, 200), "The attempts in a row without headway that end an --until.", 5),
        "tie_length": Key(length, "The rope that a tie takes, once rope is counted.", 50),
        "slide": Key(length, "The furthest that a fall goes along ground under 40°.", 30),
        "grapple_time": Key(duration, "The time for one throw of a grappling hook.", MINUTE),
    }


SHARED_RULES = {
    "gm": Rule("ours", "The rules leave this to the GM."),
    "rest": Rule("ours", "It takes somewhere to stand or hang to rest."),
    "reach": Rule(
        "ours", "A point below holds only if the drop to it is no more than its height above the landing."
    ),
    "partner": Rule(
        "ours", "A roped partner tests to hold a fall. One who fails while climbing is pulled off."
    ),
    "coming-off": Rule("ours", "Whoever loses what they hang from, or is felled on the face, falls."),
    "passing": Rule("ours", "What a fall does to those whom it passes is the GM's call."),
    "no-test": Rule("ours", "A ladder or easy ground needs no test."),
    "until-done": Rule(
        "ours", "Attempts go on to the goal or a fall, or until they are refused or gain nothing."
    ),
}
