"""`dance convert`."""

from pathlib import Path
from typing import Annotated

import typer

from dance_core.cli import options
from dance_core.cli.console import Console, Report
from dance_core.cli.outputs import Outputs
from dance_core.cli.running import for_each
from dance_core.errors import DanceError
from dance_core.suffixes import MOTION_FORMATS


def convert(
    inputs: Annotated[list[Path], typer.Argument(metavar="MOTION...", help="BVH, .pkl, .npz or video.")],
    output: options.Output = None,
    format: options.Format = None,
    rig: options.Rig = None,
    fps: Annotated[float | None, typer.Option(metavar="RATE", help="Resample. A .pkl is always at 60.")] = None,
    mirror: Annotated[bool, typer.Option("--mirror", help="Swap left and right.")] = False,
    lock: Annotated[bool, typer.Option("--lock-feet", help="Stop planted feet from sliding.")] = False,
    joint_map: options.JointMap = None,
    rig_joint_map: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The same for --rig. Default: --joint-map, if no input is a BVH."),
    ] = None,
    dancer: options.Dancer = None,
    device: options.Device = "auto",
    checkpoint: options.Checkpoint = None,
    force: options.Force = False,
    as_json: options.Json = False,
    quiet: options.Quiet = False,
) -> None:
    """Change a motion's format or its rig.

    Writes .bvh, .pkl (AIST++), .npz or .glb. By default a BVH becomes a .pkl, and anything else a BVH.
    """
    console = Console(as_json, quiet)
    outputs = Outputs(inputs, output, format, force, suffixes=MOTION_FORMATS, tag="converted", others=[rig])
    if fps is not None and not 1 <= fps <= 1000:
        raise DanceError(f"--fps {fps:g}: give a rate from 1 to 1000.")
    if outputs.suffix == ".pkl" and (rig or fps not in (None, 60)):
        raise DanceError(
            "A .pkl always holds the 24-joint body at 60 fps. For --rig or --fps, write .bvh, .npz or .glb."
        )
    from dance_core.files import MotionReader, write_motion
    from dance_core.motion.foot_locking import lock_feet
    from dance_core.motion.retarget import mirrored, retarget

    if rig and not any(path.suffix.lower() == ".bvh" for path in inputs):
        joint_map, rig_joint_map = None, rig_joint_map or joint_map
    reader = MotionReader(joint_map, dancer, device, checkpoint)
    target = None if rig is None else MotionReader(rig_joint_map)(rig)

    def job(source: Path) -> None:
        [path] = outputs.claim(source, ".pkl" if source.suffix.lower() == ".bvh" and not (rig or fps) else ".bvh")
        with console.progress(source.name) as progress:
            motion = reader(source, progress)
            if mirror:
                motion = mirrored(motion)
            if target is not None:
                motion = retarget(motion.resampled(fps or target.fps), target)
            elif fps:
                motion = motion.resampled(fps)
            write_motion(lock_feet(motion) if lock else motion, path)
        facts = {"input": source, "output": path, "seconds": round(motion.duration, 3)}
        console.print(Report(f"Wrote: {path}", facts))

    for_each(inputs, job)
