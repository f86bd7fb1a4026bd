"""What GCS and Foundry's GURPS system have in common."""

import re
from collections.abc import Iterable

SKILLS = {"climbing": "climbing", "acrobatics": "acrobatics", "lizard climb": "lizard_climb"}
ADVANTAGES = {
    "trained_by_a_master": r"trained by a master\b",
    "catfall": r"catfall\b",
    "high_pain_threshold": r"high pain threshold\b",
    "claws": r"(?!.*hooves)((sharp|blunt|long) )?(claws|talons)\b",
}


def advantages_among(names: Iterable[str]) -> dict[str, object]:
    known = [name.lower() for name in names]
    return {key: any(re.match(pattern, name) for name in known) or "" for key, pattern in ADVANTAGES.items()}


def skill_key(name: str) -> str | None:
    return SKILLS.get(name.lower().removesuffix("*"))
