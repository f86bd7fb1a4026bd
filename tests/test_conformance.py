"""The built-in games pass the suite that any game must."""

from tracker.testing import Conformance


class TestSongOfHeroicLands(Conformance):
    game = "sohl"


class TestSwordsAndWizardry(Conformance):
    game = "sw"


class TestGurps(Conformance):
    game = "gurps"
