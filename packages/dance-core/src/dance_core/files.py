"""Motion from any file that holds some, and to any format, by suffix."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.errors import DanceError, about, require_file
from dance_core.formats.aistpp import read_aistpp, write_aistpp
from dance_core.formats.bvh import read_bvh, write_bvh
from dance_core.formats.gltf import write_glb
from dance_core.formats.joint_map import read_joint_map
from dance_core.formats.npz import read_npz, write_npz
from dance_core.limits import require_duration, require_motion_size
from dance_core.motion.body import BODY
from dance_core.motion.motion import Motion
from dance_core.motion.retarget import to_body
from dance_core.motion.rig.standardise import standardise
from dance_core.pose.poses import Poses
from dance_core.progress import Progress, unreported
from dance_core.suffixes import MOTION_FORMATS, MOTION_SOURCES
from dance_core.video.clip import Clip

if TYPE_CHECKING:
    from dance_core.pose.lift.lifter import Lifter
    from dance_core.pose.tracker import PoseTracker

_UNREAD = (".glb", ".gltf", ".fbx", ".c3d", ".npy")


class MotionReader:
    """Reads .bvh, .pkl, .npz and video. The networks that video needs are loaded once, when the first one comes.

    `joint_map` settles a rig's joints, and `dancer` picks one in a video. `checkpoint` replaces the lift's weights.
    """

    def __init__(
        self,
        joint_map: Mapping[str, str] | Path | None = None,
        dancer: int | None = None,
        device: str = "auto",
        checkpoint: Path | None = None,
    ) -> None:
        self._joint_map = read_joint_map(joint_map) if isinstance(joint_map, Path) else joint_map
        self._dancer, self._device, self._checkpoint = dancer, device, checkpoint

    def __call__(self, path: Path | str, progress: Progress = unreported) -> Motion:
        """A humanoid's motion on its own skeleton, in metres with y up."""
        content = self.content(path := Path(path), progress)
        if isinstance(content, Motion):
            return content
        progress("lifting to 3D", 0)
        return self.lifted(content, path)

    def content(self, path: Path, progress: Progress = unreported) -> Motion | Poses:
        """As a call gives it, but landmarks are left as they are."""
        content = self._content(path, progress)
        require_duration(path, content.duration)
        if isinstance(content, Poses) or content.skeleton is BODY or (content.skeleton.roles and not self._joint_map):
            return content
        with about(path):
            return standardise(content, self._joint_map)

    def lifted(self, poses: Poses, source: Path) -> Motion:
        lifter = self._lifter
        with about(source):
            return lifter(poses.track(self._dancer))

    def _content(self, path: Path, progress: Progress) -> Motion | Poses:
        require_file(path)
        if path.suffix.lower() in MOTION_SOURCES:
            require_motion_size(path)
        match path.suffix.lower():
            case ".bvh":
                return read_bvh(path)
            case ".pkl":
                return read_aistpp(path)
            case ".npz":
                return read_npz(path)
            case suffix if suffix in _UNREAD:
                raise DanceError(f"{path}: {suffix} cannot be read. Give {', '.join(MOTION_SOURCES)} or a video.")
        return self._tracker(path, progress)

    @cached_property
    def _tracker(self) -> "PoseTracker":
        from dance_core.pose.tracker import PoseTracker

        return PoseTracker(self._device)

    @cached_property
    def _lifter(self) -> "Lifter":
        from dance_core.pose.lift.lifter import Lifter

        return Lifter(self._checkpoint, self._device)


def own_sound(path: Path) -> Sound | None:
    """The sound of an input that is a video and has some."""
    return read_audio(path) if path.suffix.lower() not in MOTION_SOURCES and Clip.open(path).has_sound else None


def read_motion(path: Path | str, *, joint_map: Mapping[str, str] | None = None, dancer: int | None = None) -> Motion:
    return MotionReader(joint_map, dancer)(path)


def write_motion(motion: Motion, path: Path | str) -> None:
    """A .pkl is retargeted to the 24-joint body at 60 fps. The other formats keep the skeleton and the rate."""
    match (path := Path(path)).suffix.lower():
        case ".bvh":
            write_bvh(motion, path)
        case ".pkl":
            write_aistpp(to_body(motion), path)
        case ".npz":
            write_npz(motion, path)
        case ".glb":
            write_glb(motion, path)
        case _:
            raise DanceError(f"{path}: motion is written as {', '.join(MOTION_FORMATS)}.")
