import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from torch.utils.data import DataLoader

from cafedance import DanceDataset, build_dataset
from cafedance.cli.build_dataset import main
from cafedance.dataset import extraction
from cafedance.dataset.runs import window_spans
from cafedance.dataset.thumbnails import without_faces
from dance_core.errors import DanceError
from dance_core.files import write_motion
from tests.motions import dance

ORIGINAL = "2020/藏族舞/<b>a&.mp4"


def test_every_file_is_accounted_for(built):
    outcomes = {outcome.source.name: outcome for outcome in built.outcomes}
    assert [(v.culture, v.label_from, v.window.formation) for v in outcomes[ORIGINAL].kept] == [
        ("tibetan", "name", "solo")
    ]
    assert outcomes["=same.mp4"].fault == f"a duplicate of {ORIGINAL}."
    assert [v.reason for v in outcomes["small.mkv"].verdicts] == [f"a duplicate of footage in {ORIGINAL}"]
    assert outcomes["small.mkv"].split == outcomes[ORIGINAL].split == "train"
    assert [name for name, outcome in outcomes.items() if outcome.is_broken] == ["broken.mp4"]
    page = (built.folder / "report.html").read_text("utf-8")
    assert "藏族舞/&lt;b&gt;a&amp;.mp4" in page
    assert "<b>" not in page
    assert "notes.txt" in page


def test_a_window_has_its_arrays_and_the_musics_beats(built):
    [batch] = DataLoader(DanceDataset(built.folder))
    shapes = {
        "landmarks": (150, 33, 4),
        "rotations": (150, 24, 4),
        "audio": (150, 35),
        "appearance": (16,),
        "attributes": (108,),
    }
    assert {name: batch[name].shape[1:] for name in shapes} == shapes
    assert (batch["culture"], int(batch["mask"].sum())) == (["tibetan"], 120)
    assert batch["beats"][0].nonzero()[:, 0].numpy() / 30 == pytest.approx(np.arange(0.25, 4, 0.6), abs=0.04)
    assert 0 < batch["landmarks"][0, :120, :, :2].min() < batch["landmarks"][..., :2].max() < 1


def test_a_second_run_reads_only_what_changed_and_honours_corrections(built, footage, tmp_path, command):
    shutil.copytree(footage, "videos")
    shutil.copytree(built.folder, "videos-dataset")
    Path("videos/small.mkv").unlink()
    write_motion(dance(frames=90), "videos/khon/take.bvh")
    Path("videos-dataset/corrections.csv").write_text("file;culture\n./2020;Uighur\n")
    status, out, err = command(main, "videos", "--json")
    assert (json.loads(out)["new"], json.loads(out)["kept"]) == (1, {"khon": 1, "uyghur": 1})
    assert (status, err.count("\n"), err.startswith("error: videos/broken.mp4: ")) == (1, 1, True)
    assert len(list(Path("videos-dataset/shards").iterdir())) == 2
    assert len(next(iter(DataLoader(DanceDataset("videos-dataset"), 2)))["appearance"]) == 2


def test_a_stopped_run_keeps_what_it_finished(tmp_path):
    for seed in range(3):
        write_motion(dance(seed, 90), tmp_path / "in" / "khon" / f"{seed}.npz")

    def stop(stage, share):
        if stage == "khon/2.npz":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_dataset(tmp_path / "in", tmp_path / "out", progress=stop)
    with pytest.raises(DanceError, match="again to finish it"):
        DanceDataset(tmp_path / "out")
    assert build_dataset(tmp_path / "in", tmp_path / "out").extracted == 1
    assert [len(DanceDataset(tmp_path / "out", split)) for split in ("train", "test")] in ([2, 1], [1, 2])


def test_a_long_video_is_taken_in_stretches_on_one_clock(footage, tmp_path, monkeypatch):
    monkeypatch.setattr(extraction, "_LONGEST_STRETCH", 2.5)
    build_dataset(footage / "2020", tmp_path, vit=None)
    _, later = DanceDataset(tmp_path)
    assert later["start"] == pytest.approx(2)
    assert later["beats"].nonzero()[:, 0].numpy() / 30 + 2 == pytest.approx([2.05, 2.65, 3.25, 3.85], abs=0.04)


def test_no_other_folder_is_spoilt(built, tmp_path):
    write_motion(dance(frames=90), tmp_path / "in" / "a.npz")
    write_motion(dance(), tmp_path / "mine" / "b.npz")
    for output, message in (
        (tmp_path / "mine", "not a dataset"),
        (built.folder, "other files"),
        (tmp_path, "videos are in"),
    ):
        with pytest.raises(DanceError, match=message):
            build_dataset(tmp_path / "in", output)


def test_a_dataset_of_format_1_still_opens():
    [window] = DanceDataset(Path(__file__).parents[1] / "stored" / "dataset-1")
    assert (window["culture"], int(window["mask"].sum()), window["has_audio"]) == ("locking", 66, True)


@pytest.mark.parametrize(("frames", "starts"), [(70, [0]), (160, [5]), (270, [0, 120]), (400, [0, 125, 250])])
def test_windows_cover_a_run(frames, starts):
    assert [span.start for span in window_spans(frames)] == starts


def test_only_the_body_stays_sharp(tracker, video):
    person = tracker(video).points[0, :, :2]
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (320, 320, 3), np.uint8))
    pixels = np.asarray(without_faces(noise, person[None]))
    face, chest, onlooker = (
        pixels[int(y) - 3 :, int(x) - 3 :][:6, :6].std()
        for x, y in (person[0], person[[11, 12, 23, 24]].mean(0), (20, 20))
    )
    assert max(face, onlooker) < 6
    assert chest > 60
