"""What a joint's name suggests. Names are only hints: one rig's "Shoulder" or "Leg" is another's collar or shin."""

import re

_PARTS = {
    "elbow": r"elbow|fore_?arm|low(er)?_?arm|arm_?low|radius",
    "knee": r"knee|shin|calf|low(er)?_?leg|leg_?low|tibia",
    "wrist": r"wrist|hand",
    "ankle": r"ankle|foot",
    "neck": r"neck",
    "head": r"head",
}
_LESSER = re.compile(r"twist|roll|thumb|index|mid|ring|pink|little|finger|carpal|toe|(^|_)(end|nub|top|tip|site)(_|$)")
_EXTRA = re.compile(r"(^|_)(ik|pole|target|prop|weapon|sword|tail|hair|skirt|cloth|cape|coat|wing|ear|camera)s?(_|$)")
_SIDES = {
    side: re.compile(rf"(^|_)({side}|{side[0]}[ft]?(_|$)|{side[0]}(hip|femur|tibia|foot|thigh|shin|knee|ankle))")
    for side in ("left", "right")
}


def _words(name: str) -> str:
    """In lower case, with underscores between words, and without a namespace such as "mixamorig:"."""
    return "_".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", re.split("[:|]", name)[-1])).lower()


def part_of(name: str) -> str | None:
    words = _words(name)
    if _LESSER.search(words):
        return None
    return next((part for part, pattern in _PARTS.items() if re.search(pattern, words)), None)


def side_of(name: str) -> str | None:
    return next((side for side, pattern in _SIDES.items() if pattern.search(_words(name))), None)


def is_twist(name: str) -> bool:
    return bool(re.search("twist|roll", _words(name)))


def is_extra(name: str) -> bool:
    """Whether it is a control, a prop or a garment, and so no part of a limb."""
    return bool(_EXTRA.search(_words(name)))
