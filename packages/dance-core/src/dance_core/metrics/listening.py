"""The fixed listener behind on-beat and right tempo."""

import numpy as np

from dance_core.audio.sound import Sound

_RATE = 22_050


def heard_beats(sound: Sound) -> np.ndarray:
    """The beats that librosa hears. It is not our own tracker, so that it is no friendlier to our music than to any."""
    from librosa.beat import beat_track

    return beat_track(y=sound.resampled(_RATE).samples, sr=_RATE, hop_length=256, trim=False, units="time")[1]
