"""Where the migrations and the demo sessions are."""

import os

PACKAGE = os.path.dirname(os.path.abspath(__file__))


def shipped(*parts: str) -> str:
    """A wheel carries these files inside the package; a checkout has them beside it."""
    inside = os.path.join(PACKAGE, *parts)
    return inside if os.path.exists(inside) else os.path.join(os.path.dirname(PACKAGE), *parts)
