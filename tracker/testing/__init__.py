"""For a game's tests: a given/when harness over `judge`, and the suite that every game must pass."""

from tracker.testing.conformance import Conformance
from tracker.testing.harness import Play, given

__all__ = ["Conformance", "Play", "given"]
