"""The embedding behind the Fréchet audio distance."""

from collections.abc import Sequence

import numpy as np
import torch

from dance_core.audio.sound import Sound
from dance_core.learning.devices import fast_precision
from dance_core.pretrained import load_pretrained

NAME = "openai/whisper-tiny"
_RATE, _SECONDS, _FRAME_RATE, _POOLED = 16_000, 30, 50, 25


class Embedding:
    """The encoder's last layer, averaged over each half second. It is none of ours, so it is no friendlier to us."""

    def __init__(self, device: torch.device) -> None:
        self._encoder, self._features = (
            load_pretrained(NAME).encoder.to(device),
            load_pretrained(NAME, "AutoFeatureExtractor"),
        )

    @torch.inference_mode()
    def __call__(self, sounds: Sequence[Sound]) -> list[np.ndarray]:
        """(half seconds, 384) for each sound's first 30 s. Each is levelled, and looped to fill those 30 s."""
        results = []
        for sound in sounds:
            samples = sound.resampled(_RATE).samples
            looped = np.resize(0.1 * samples / (samples.std() + 1e-6), _RATE * _SECONDS)
            features = self._features(looped, sampling_rate=_RATE, return_tensors="pt").input_features
            with fast_precision(self._encoder.device):
                frames = self._encoder(features.to(self._encoder.device)).last_hidden_state[0].float().cpu()
            results.append(
                frames.unflatten(0, (-1, _POOLED)).mean(1)[: int(sound.duration * _FRAME_RATE / _POOLED)].numpy()
            )
        return results
