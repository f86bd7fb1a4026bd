"""Where a blow lands."""

ZONES = {"head": 1, "arms": 4, "torso": 4, "legs": 6}

# Each part's weight within its zone, and its shock value.
PARTS = {
    "head": {
        "skull": (500, 5), "eye": (15, 5), "nose": (30, 5), "cheek": (60, 4),
        "ear": (15, 4), "mouth": (30, 4), "jaw": (60, 4), "neck": (200, 5),
    },
    "arms": {
        "shoulder": (30, 3), "upper-arm": (30, 1), "elbow": (10, 2), "forearm": (20, 1), "hand": (10, 2),
    },
    "torso": {"thorax": (40, 4), "abdomen": (40, 4), "pelvis": (20, 4)},
    "legs": {"thigh": (40, 3), "knee": (10, 2), "calf": (30, 1), "foot": (20, 2)},
}  # fmt: skip
PAIRED = {"eye", "cheek", "ear", *PARTS["arms"], *PARTS["legs"]}
SHOCK_VALUES = {part: shock for parts in PARTS.values() for part, (_, shock) in parts.items()}


def sides(part: str) -> list[str]:
    return [f"left-{part}", f"right-{part}"] if part in PAIRED else [part]


def part_of(location: str) -> str:
    return location.removeprefix("left-").removeprefix("right-")


def weights() -> dict[str, int]:
    """Every location's chance in 15,000: each zone's thousands, shared out among its parts."""
    chances: dict[str, int] = {}
    for zone, parts in PARTS.items():
        within = {location: weight for part, (weight, _) in parts.items() for location in sides(part)}
        whole = sum(within.values())
        chances |= {location: ZONES[zone] * 1000 * weight // whole for location, weight in within.items()}
    return chances


LOCATIONS = weights()


def zone_of(location: str) -> str:
    part = part_of(location)
    if part in ("shoulder", "upper-arm", "elbow", "forearm", "hand"):
        return "arms"
    return "legs" if part in ("thigh", "knee", "calf", "foot") else "body"
