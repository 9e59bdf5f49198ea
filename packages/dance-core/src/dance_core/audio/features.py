"""Onsets, and the 35 music features of AIST++ and the CycleDance paper. librosa's first call takes seconds."""

import numpy as np

from dance_core.audio.sound import Sound
from dance_core.rhythm.beats import Beats

ENVELOPE, MFCC, CHROMA, PEAKS, BEATS = 0, slice(1, 21), slice(21, 33), 33, 34
_RATE, _HOP, _FEATURE_RATE = 22_050, 256, 30_720


def onsets(sound: Sound) -> np.ndarray:
    """The times at which notes and hits begin, in seconds."""
    from librosa.onset import onset_detect

    return onset_detect(y=sound.resampled(_RATE).samples, sr=_RATE, hop_length=_HOP, units="time")


def music_features(sound: Sound, beats: Beats, fps: int = 30) -> np.ndarray:
    """(frames, 35): onset strength, 20 MFCCs, 12 chroma, then flags for the onset peaks and for these beats.

    They are computed at 60 fps with AIST++'s settings, so that they are on its scales, and then resampled.
    """
    from librosa.feature import chroma_cens, mfcc
    from librosa.onset import onset_detect, onset_strength

    # The chroma's lowest octave needs a few seconds.
    samples = sound.resampled(_FEATURE_RATE).lasting(max(sound.duration, 3)).samples
    envelope = onset_strength(y=samples, sr=_FEATURE_RATE)
    chroma = chroma_cens(y=samples, sr=_FEATURE_RATE, tuning=0)
    fine = np.vstack([envelope, mfcc(y=samples, sr=_FEATURE_RATE), chroma])
    times = np.arange(max(round(sound.duration * fps), 1)) / fps
    features = np.zeros((len(times), 35), np.float32)
    features[:, :PEAKS] = np.transpose([np.interp(times * 60, np.arange(len(row)), row) for row in fine])
    peaks = onset_detect(onset_envelope=envelope, sr=_FEATURE_RATE, units="time")
    for column, events in ((PEAKS, peaks), (BEATS, beats.within(sound.duration))):
        frames = np.rint(events * fps).astype(int)
        features[frames[frames < len(times)], column] = 1
    return features
