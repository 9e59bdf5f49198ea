"""A joint map: a TOML or JSON file that says which of a rig's joints is which, as in `left_wrist = "Bone 12"`."""

import json
import tomllib
from pathlib import Path

from dance_core.errors import DanceError, about
from dance_core.motion.body import BODY
from dance_core.names import choose
from dance_core.text import read_text


def read_joint_map(path: Path) -> dict[str, str]:
    text = read_text(path)
    try:
        entries = json.loads(text) if path.suffix.lower() == ".json" else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DanceError(f'{path}: {error}. Write lines such as left_wrist = "Bone 12".') from error
    if not isinstance(entries, dict) or not all(isinstance(name, str) for name in entries.values()):
        raise DanceError(f'{path}: each entry must give one joint\'s name in quotes, as in left_wrist = "Bone 12".')
    with about(path):
        joint_map = {choose("body joint", role, BODY.names): name for role, name in entries.items()}
    if len(set(joint_map.values())) < len(entries):
        raise DanceError(f"{path}: a joint is named twice. Give each one role.")
    return joint_map
