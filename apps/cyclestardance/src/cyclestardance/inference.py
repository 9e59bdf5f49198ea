"""StarDance as one object: a motion in, and the same choreography in another style out."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from scipy.interpolate import make_interp_spline
from scipy.ndimage import gaussian_filter1d

from cyclestardance import features
from cyclestardance.blend import parse_blend, require_strength
from cyclestardance.model.translator import WINDOW, Translator
from cyclestardance.settings import name_of
from dance_core.audio.features import music_features
from dance_core.audio.sound import Sound
from dance_core.learning.devices import pick_device
from dance_core.motion import rotations as rot
from dance_core.motion.contacts import foot_contacts
from dance_core.motion.foot_locking import lock_feet
from dance_core.motion.motion import Motion
from dance_core.motion.pieces import in_pieces
from dance_core.motion.retarget import on_path_of, retarget, to_body
from dance_core.windows import window_starts

SHIPPED = Path(__file__).parent / "weights" / "stardance.safetensors"
_HOP, _BATCH = 96, 32
_FASTEST_SLIP = 1.2  # metres a second; an edit makes a planted foot slip faster than a capture does


class StarDance:
    """Loads the model once. `checkpoint` is a StarDance or CycleDance file, or the folder of the run that made it."""

    def __init__(self, checkpoint: Path | str | Translator | None = None, device: str = "auto") -> None:
        if not isinstance(checkpoint, Translator):
            path = Path(checkpoint or SHIPPED)
            checkpoint = Translator.load(path / SHIPPED.name if path.is_dir() else path, pick_device(device))
        self._translator, self.styles = checkpoint, checkpoint.styles
        self.setting = name_of(checkpoint.setting)

    def listen(self, music: Sound) -> np.ndarray:
        """The features of a piece of music, for `transfer`."""
        from dance_core.audio.beats import BeatTracker  # slow to import, and music is rarely given

        return music_features(music, BeatTracker()(music), features.FPS)

    def transfer(
        self, motion: Motion, to: str | Mapping[str, float], *, strength: float = 1.0, music: np.ndarray | None = None
    ) -> Motion:
        """On the motion's own rig, with its frames and its path over the floor. `to` is a style or a blend of them."""
        blend = parse_blend(to, self.styles)
        require_strength(strength)
        if strength == 0:
            return motion
        body = to_body(motion)
        change = strength * self._change(features.motion_features(body), blend, music)
        # Only the change is resampled, so that detail faster than 30 fps survives.
        spline = make_interp_spline(np.arange(len(change)), change, k=min(3, len(change) - 1))

        def restyle(span: slice) -> Motion:
            places = np.minimum(np.arange(span.start, span.stop) * features.FPS / body.fps, len(change) - 1)
            source, edited = motion[span], _edited(body[span], spline(places).reshape(len(places), -1, 3))
            restyled = on_path_of(retarget(edited, source, keep_rest=True), source)
            return lock_feet(restyled, foot_contacts(restyled, _FASTEST_SLIP))

        return in_pieces(len(body), restyle, margin=round(min(body.fps, 240)))

    @torch.no_grad()
    def _change(self, motion: np.ndarray, blend: Mapping[str, float], music: np.ndarray | None) -> np.ndarray:
        """(frames, 63): what to add to the angles, faded from each window into the next."""
        frames, device, overlap = len(motion), self._translator.device, WINDOW - _HOP
        if music is not None:  # where the music has ended, the model hears what training gave it for none
            silence = self._translator.mean[features.COUNT :].cpu().expand(max(frames - len(music), 0), -1)
            motion = np.hstack([motion, np.vstack([music[:frames], silence])])
        padded = torch.tensor(np.pad(motion, ((0, max(WINDOW - frames, 0)), (0, 0)), "symmetric"), device=device)
        spans = torch.from_numpy(window_starts(len(padded), WINDOW, _HOP))[:, None] + torch.arange(WINDOW)
        edge = torch.minimum(torch.arange(WINDOW), torch.arange(WINDOW).flip(0)) + 1
        fade = torch.sin((edge / overlap).clamp(max=1) * torch.pi / 2).square()[:, None]
        total, weight = torch.zeros(len(padded), features.ANGLES), torch.zeros(len(padded), 1)
        for span in spans.split(_BATCH):
            source, heard = padded[span].tensor_split([features.COUNT], -1)
            for style, share in blend.items():
                one_hot = F.one_hot(torch.full((len(span),), self.styles.index(style)), len(self.styles))
                restyled = self._translator(source, one_hot.float().to(device), None if music is None else heard)
                change = (restyled - source)[..., : features.ANGLES].cpu()
                total.index_add_(0, span.flatten(), (share * fade * change).flatten(0, 1))
            weight.index_add_(0, span.flatten(), fade.repeat(len(span), 1))
        return (total / weight)[:frames].numpy()


def _edited(body: Motion, change: np.ndarray) -> Motion:
    angles, rotations = features.angles(body), body.rotations.copy()
    # Upside down, an exponential map flips its sign, and a change to it would flip too.
    change = change * np.clip(2 * (np.pi - np.linalg.norm(angles, axis=-1, keepdims=True)), 0, 1)
    rotations[:, features.JOINTS] = rot.from_exponential(angles + change)
    rotations[:, 0] = rot.about(1, features.heading(body)) @ rotations[:, 0]
    edited = replace(body, rotations=rotations)
    # The lowest joint stays as high as it was, which keeps both the floor and the jumps.
    rise = body.positions[..., 1].min(1) - edited.positions[..., 1].min(1)
    rise = gaussian_filter1d(rise, body.fps / 30, mode="nearest")
    return edited.moved(shift=rise[:, None] * (0, 1, 0))
