"""Our defaults where the page and the core rules are silent, and what `explain` cites."""

from tracker.model.game import Key
from tracker.model.parsers import distance, duration, length, number, whole
from tracker.model.working import Rule
from tracker.rules.shared.settings import SHARED_RULES, shared_settings

SETTINGS = shared_settings(walk_angle=20, easy_rope=75) | {
    "braced": Key(whole(0, 100), "What a partner who stands or hangs adds to Strength, to hold a fall.", 30),
    "steep_split": Key(number(20, 40), "A steep slope needs SV 2, not 1, from this angle.", 30),
    "very_steep_split": Key(number(40, 60), "A very steep slope needs SV 4, not 3, from this angle.", 50),
    "least_move": Key(length, "Fatigue never takes Move below this.", 5),
    "rope_step": Key(number(0.01, 10), "A step of headway on a rope, as a share of Move.", 0.5),
    "poor_condition": Key(whole(-100, 0), "The modifier for a wet, mossy or crumbling pitch.", -10),
    "slick_condition": Key(whole(-100, 0), "The modifier for an icy, slimy or greased pitch.", -20),
    "easy_time": Key(duration, "The time that an easy climb takes.", 5),
    "easy_fatigue": Key(whole(0, 100), "The windedness that an easy climb adds.", 0),
    "harmless_fall": Key(distance, "A fall of less than this is harmless.", 5),
    "impact_per": Key(length, "One die of impact for each full such length fallen.", 10),
    "impact_die": Key(whole(2, 100), "The sides of a die of impact.", 6),
    "fall_test_dice": Key(whole(0, 100), "The dice of impact that a successful fall test takes off.", 1),
}

RULES = SHARED_RULES | {
    "need": Rule("page", "Angle, holds and overhangs set the Success Value that a face needs."),
    "climb": Rule("page", "A difficult climb is a Climbing test, once a minute."),
    "rope": Rule("page", "Climbing a rope itself tests Strength, helped or hindered by Climbing."),
    "abseil": Rule("ours", "Going down a rope, or along one, is an easy Climbing test that doesn't tire."),
    "success-value": Rule("core", "SV is the skill's Index, −2, −1, +0 or +1 by the test's result."),
    "headway": Rule("page", "Meeting the need gains one step, and each point over it another."),
    "endurance": Rule("page", "A d10 at or under the Endurance Index spares 5 of the test's fatigue."),
    "fatigue": Rule("page", "Every test of a difficult climb adds Personal Fatigue."),
    "mishap": Rule("page", "A critical failure calls for Fumble on a 0, or Stumble on a 5."),
    "easy": Rule("page", "An easy climb is a plain Climbing test that gains up to half Move."),
    "push": Rule("page", "A marginal failure can be saved by a full round and a Strength test."),
    "pitons": Rule("page", "The setter tests Survival; each diamond is +1 SV for those who follow."),
    "better-pitons": Rule("ours", "A second setting of pitons keeps the better bonus."),
    "fall": Rule("ours", "The fall test is the best of Agility, Jumping and Acrobatics."),
    "impact": Rule("ours", "Impact is a die for each full stretch fallen, less for a successful fall test."),
    "slope": Rule("page", "A fall along a slope is softened, before armour."),
    "wound": Rule("core", "Impact less armour is M1 from 1, S2 from 5, S3 from 10, G4 from 15, G5 from 20."),
    "shock": Rule("core", "The location's shock value and the wound's level call for a Shock test above 4."),
    "revive": Rule("core", "The incapacitated and the unconscious test Shock at −20, once."),
    "recovery": Rule("core", "Ten minutes' rest restores 5 windedness, once an hour."),
    "treat": Rule("core", "A Physician test sets each untreated wound's healing rate."),
    "healing": Rule("core", "Every five days, a wound tests the healing base × its rate."),
    "blood": Rule(
        "core", "Every five minutes a bleeding wound is a Strength test, for up to three steps of shock."
    ),
    "stanch": Rule("core", "A Physician test may stop a wound bleeding, now or after the next loss."),
    "course": Rule(
        "core", "Extended shock and a coma test the healing base × a rate: 0 is death, and 6 recovery."
    ),
}
