"""Phi_ViT of equation 2: what a dancer looks like, costume and props included. It is SigLIP or DINOv2."""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image

from dance_core.errors import DanceError
from dance_core.learning.devices import fast_dtype
from dance_core.pretrained import load_pretrained

_BATCH, _MARGIN = 8, 1.3
# Each kind's mean and spread of pixels, and the cosine that 19 in 20 photos of a dance reach to another of it.
_KINDS = {
    "siglip": (np.full(3, 127.5), np.full(3, 127.5), 0.82),
    "dinov2": (np.array([123.7, 116.3, 103.5]), np.array([58.4, 57.1, 57.4]), 0.6),
}
_LOGIT_SCALE = 117  # SigLIP's own
_PHRASES = ("{} dance", "a photo of a {} dancer.")


class Appearance:
    def __init__(self, name: str, device: torch.device) -> None:
        config = load_pretrained(name, "AutoConfig")
        if (kind := config.model_type) not in _KINDS:
            raise DanceError(f"--vit {name}: this is a {kind} model. Give a SigLIP or a DINOv2.")
        self._name, self._device, self._dtype, self._reads = name, device, fast_dtype(device), kind == "siglip"
        self._mean, self._spread, self.alike = _KINDS[kind]
        self._side = config.vision_config.image_size if self._reads else 224
        self._eyes = self._load("SiglipVisionModel" if self._reads else "Dinov2Model", self._dtype)

    def _load(self, part: str, dtype: torch.dtype) -> torch.nn.Module:
        return load_pretrained(self._name, part, dtype=dtype).to(self._device)

    @torch.inference_mode()
    def __call__(self, images: Sequence[Image.Image]) -> np.ndarray:
        """The mean of the images' features, of length 1."""
        squares = (np.array([image.resize((self._side,) * 2) for image in images]) - self._mean) / self._spread
        batches = torch.tensor(squares).permute(0, 3, 1, 2).to(self._device, self._dtype).split(_BATCH)
        return _mean_direction(torch.cat([self._eyes(pixel_values=batch).pooler_output for batch in batches]))

    @torch.inference_mode()
    def descriptions(self, dances: Sequence[str]) -> dict[str, list[float]]:
        """For a model that reads: each dance's name as features whose product with an image's is a log odds."""
        if not (self._reads and dances):
            return {}
        tokeniser, reader = load_pretrained(self._name, "AutoTokenizer"), self._load("SiglipTextModel", torch.float32)
        descriptions = {}
        for dance in dances:  # one at a time, so that no answer depends on what it was batched with
            texts = [phrase.format(dance.replace("-", " ").replace("_", " ")) for phrase in _PHRASES]
            tokens = tokeniser(texts, padding="max_length", truncation=True, max_length=64, return_tensors="pt")
            read = reader(tokens.input_ids.to(self._device)).pooler_output
            descriptions[dance] = (_LOGIT_SCALE * _mean_direction(read)).tolist()
        return descriptions


def _mean_direction(features: torch.Tensor) -> np.ndarray:
    return F.normalize(F.normalize(features.float()).mean(0), dim=0).cpu().numpy()


def around(image: Image.Image, points: np.ndarray) -> Image.Image:
    """The part of the image that holds these (points, 2), with room for a skirt or a prop."""
    size = np.array(image.size)
    low, high = points.min(0).clip(0, size), points.max(0).clip(0, size)
    reach = max(_MARGIN * float((high - low).max()) / 2, 8)
    corners = np.concatenate([((low + high) / 2 + side * reach).clip(0, size) for side in (-1, 1)])
    return image.crop(tuple(corners.round().tolist()))
