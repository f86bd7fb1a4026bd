"""Our defaults where the page and the core rules are silent or unconfirmed, and what `explain` cites."""

from tracker.model.game import Key
from tracker.model.parsers import duration, whole
from tracker.model.units import DAY
from tracker.model.working import Rule
from tracker.rules.shared.settings import SHARED_RULES, shared_settings

SETTINGS = shared_settings(walk_angle=40, easy_rope=95) | {
    "overhang": Key(whole(-100, 0), "The modifier for overhangs.", -20),
    "poor_condition": Key(whole(-100, 0), "The modifier for a wet, mossy or crumbling pitch.", -10),
    "slick_condition": Key(whole(-100, 0), "The modifier for an icy, slimy or greased pitch.", -20),
    "failure_rounds": Key(whole(0, 100), "The rounds that a failed climb takes.", 1),
    "bonus_from": Key(whole(1, 30), "Strength or Dexterity helps a grappling hook from this score.", 13),
    "hook_loosens": Key(whole(0, 6), "An unstable hook comes loose on a d6 of this or less.", 1),
    "death_per_level": Key(whole(0, 100), "Death comes this far below 0 hp for each level...", 1),
    "death_margin": Key(whole(0, 1000), "...and this much further.", 0),
    "daily_healing": Key(whole(0, 1000), "The hp that a full day's rest heals.", 1),
    "full_healing": Key(duration, "The unbroken rest that heals everything.", 28 * DAY),
}

RULES = SHARED_RULES | {
    "chance": Rule("page", "Others have 40%, and thieves their Climb Walls; gear adds 40."),
    "thief": Rule(
        "ours", "Where others could try, a thief rolls only for overhangs, conditions or a GM's penalty."
    ),
    "rate": Rule("page", "The rate is 5d6 ft a round, or 6d6 for a thief."),
    "height": Rule("page", "A die with a side for each 10 ft left says how far a failing climber got."),
    "piton": Rule("page", "Each piton below the climber holds on a saving throw."),
    "belay": Rule("page", "A secured rope or a roped partner holds on a saving throw."),
    "damage": Rule("page", "A fall does 1d6 for each full 10 ft, and a saving throw spares one die."),
    "monk": Rule("core", "A monk falls unhurt: 20 ft at level 5, 40 ft at 8, and any height at 11."),
    "grapple": Rule("page", "A hook catches on 4 or more, or 3 with a Strength or Dexterity bonus."),
    "anchor": Rule("page", "A hook on an unstable hold may come loose."),
}
