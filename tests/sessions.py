"""Random sessions, as lines to type. Many are refused, as some of a GM's are."""

from hypothesis import strategies as st

SHEETS = {
    "sohl": ["climbing=72 survival=70 physician=50", "climbing=50 strength=14 armour=2", "climbing=35"],
    "sw": ["class=thief level=3 hp=9", "hp=14 strength=14 armour=chain load=90", "class=monk level=5 hp=12"],
    "gurps": [
        "dx=13 climbing=14 lizard_climb=11 waive_prerequisites=yes",
        "climbing=12 dr=2",
        "climbing=9 catfall=yes",
    ],
}
OWN_LINES = {
    "sohl": [
        "climb {who} --easy --push",
        "treat {who} --by {other}",
        "heal {who} --wound 1",
        "stanch {who} --by {other}",
        "fatigue {who} --add {n} --kind weariness",
        "grapple {who} {route} --caught",
    ],
    "sw": [
        "climb {who} --gear",
        "grapple {who} {route}",
        "heal {who} --hp {n}",
        "route set Crag 1 unstable=yes",
    ],
    "gurps": [
        "climb {who} --fast --ordinary",
        "climb {who} --cling --limbs 2",
        "fall {who} --fallen {n}ft",
        "dodge {who} --retreat",
        "heal {who} --hp {n}",
        "grapple {who} {route} --caught",
    ],
}
LINES = [
    *["climb {who} {route}", "climb {who}", "climb {who} {route} --until-done"] * 3,
    *["move {who} {route} --to top", "pitons {who}", "rope {who}"] * 2,
    "climb {who} --down",
    "climb {who} --rope",
    "move {who} {route} --to {n}yd",
    "remove {who} rope",
    "remove {who} pitons",
    "haul {who} --by {other}",
    "fall {who}",
    "injury {who} --damage {n}",
    "fatigue {who} --add {n}",
    "condition {who} --add stunned",
    "condition {who} --remove unconscious",
    "tie {who} {other}",
    "untie {who}",
    "untie {who} --cut",
    "tie {who} {other} --length 30",
    "climb {who} {route} --lead",
    "abseil {who}",
    "cut {route}",
    "found {route} rope",
    "gear {who} pitons={n} rope={n}0",
    "give {who} --to {other} pitons=1",
    "rest --for {n}m",
    "rest {who} --for {n}d --sleep",
    "note {n} ravens",
    "session start",
    "rules set rope_time={n}m",
    "route set {route} 1 length={n}yd",
    "route set {route} 2 condition=wet",
    "weather wet --mod -{n}:dark --for {n}m",
    "weather clear",
    "condition {who} --add sore --mod -{n} --for {n}m",
    "climb {who} {route} --until ledge",
    "injury {who} --damage {n}d6",
    "leave {who}",
    "character retire {who}",
    "character return {who}",
]
NAMES = ["Ada", "Bram", "Cat"]


def opening(game):
    return [
        *[f"character add {name} {sheet}" for name, sheet in zip(NAMES, SHEETS[game], strict=True)],
        "route add Crag --pitch '30ft holds=plentiful ledge=yes' --pitch 25ft",
        "route add Gully --pitch '9m angle=45' --pitch '20 traverse=yes drop=30' --pitch '20 surface=rope'",
    ]


def lines(game):
    return st.builds(
        str.format,
        st.sampled_from(LINES + OWN_LINES[game]),
        who=st.sampled_from(NAMES),
        other=st.sampled_from(NAMES),
        route=st.sampled_from(["Crag", "Gully"]),
        n=st.integers(1, 12),
    )
