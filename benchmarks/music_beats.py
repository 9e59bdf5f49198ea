"""The beat tracker for music, beside librosa's, on music that it was not trained on."""

import json
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.tables import data_folder, print_head, print_row
from dance_core.audio.beats import BeatTracker
from dance_core.audio.corpus import tracks
from dance_core.audio.reading import read_audio
from dance_core.audio.sound import Sound
from dance_core.metrics.listening import heard_beats
from dance_core.metrics.tempo import on_beat, right_tempo, tempo_of
from dance_core.video.clip import Clip


def main(data: Path) -> None:
    labels, tracker = json.loads((data / "videos" / "beats.json").read_text()), BeatTracker()
    mixes = [(track, track.read()) for track in tracks(data / "music") if track.is_set_aside]
    videos = {data / "videos" / name: np.array(times) for name, times in labels.items() if times}
    sets = {
        "mixes set aside": [(sound, np.arange(t.first_downbeat, sound.duration, 60 / t.bpm)) for t, sound in mixes],
        "videos' sound tracks": [(read_audio(path), t) for path, t in videos.items() if Clip.open(path).has_sound],
    }
    trackers: dict[str, Callable[[Sound], np.ndarray]] = {
        "ours": lambda sound: tracker(sound).within(sound.duration),
        "librosa": heard_beats,
    }
    print_head("Music", "Tracker", "On-beat", "Right tempo", "Seconds for a minute, warm")
    for name, examples in sets.items():
        for label, track in trackers.items():
            track(examples[0][0])
            began = time.perf_counter()
            pairs = [(truth, track(sound)) for sound, truth in examples]
            cost = 60 * (time.perf_counter() - began) / sum(sound.duration for sound, _ in examples)
            scores = [(on_beat(truth, found), right_tempo(tempo_of(truth), tempo_of(found))) for truth, found in pairs]
            print_row([f"{len(examples)} {name}", label, *np.mean(scores, 0), cost])


if __name__ == "__main__":
    main(data_folder(__doc__))
