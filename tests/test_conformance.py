"""The built-in games pass the suite that any game must."""

import os

from tracker.testing import Conformance

Conformance.sessions = int(os.environ.get("SESSIONS", Conformance.sessions))


class TestSongOfHeroicLands(Conformance):
    game = "sohl"


class TestSwordsAndWizardry(Conformance):
    game = "sw"


class TestGurps(Conformance):
    game = "gurps"
