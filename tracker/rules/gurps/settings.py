"""Our defaults where the page and the Basic Set are silent, and what `explain` cites."""

from tracker.model.game import Key
from tracker.model.parsers import distance, number, whole
from tracker.model.units import YARD
from tracker.model.working import Rule
from tracker.rules.shared.settings import SHARED_RULES, shared_settings

SETTINGS = shared_settings(walk_angle=40, easy_rope=14) | {
    "braced": Key(whole(0, 20), "What a partner who stands or hangs adds to ST, to hold a fall.", 3),
    "poor_condition": Key(whole(-20, 0), "The modifier for a mossy or crumbling pitch.", -1),
    "ceiling_angle": Key(number(90, 181), "A pitch of this angle or more is a ceiling, and is refused.", 135),
    "retreat_distance": Key(distance, "How far up the wall a Lizard Climber retreats.", YARD),
    "knots_bonus": Key(whole(0, 20), "What knots add to Climbing on a rope.", 2),
    "gear_bonus": Key(whole(0, 20), "What pitons or gear add to Climbing on a face.", 1),
    "rope_bonus": Key(whole(0, 20), "What a fixed rope adds to Climbing on a face.", 2),
    "failure_share": Key(number(0, 1), "How much of an ordinary attempt is done before it fails.", 0.5),
}

RULES = SHARED_RULES | {
    "lizard": Rule("page", "Lizard Climb is rolled each second, and a success moves half Move."),
    "free-limb": Rule("page", "With a limb freed, the climber fights at no penalty."),
    "catch": Rule("page", "A fall is caught with DX, then Lizard Climb at −1 for each 5 yards fallen."),
    "not-flat": Rule(
        "page", "Off a flat surface, half the margin of Lizard Climb, at least 1, helps Climbing."
    ),
    "dodge": Rule("page", "A climber dodges normally, and a Lizard Climber retreats up the wall."),
    "climbing": Rule(
        "core", "Climbing is rolled every five minutes; the surface sets its modifier and speed."
    ),
    "rope-holds": Rule("core", "A fixed rope holds any fall but a critical failure."),
    "landing": Rule(
        "core", "Catfall or Acrobatics takes 5 yards off a fall, and Catfall may halve its damage."
    ),
    "damage": Rule("core", "A fall does HP × velocity / 100 dice, doubled on a hard surface."),
    "armour": Rule("core", "DR comes off; if it stops everything, each full 5 still does 1 HP."),
    "knockdown": Rule("core", "Losing over half of HP at once calls for a roll against HT."),
    "death": Rule("core", "HT is rolled at each multiple of HP below zero; five is death."),
    "consciousness": Rule("core", "At 0 HP or less, each action first needs a roll against HT."),
    "recovery": Rule("core", "A day's rest heals on a roll against HT."),
    "waking": Rule("core", "At 0 HP or less, the unconscious roll against HT each hour."),
}
