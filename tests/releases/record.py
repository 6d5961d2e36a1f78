"""Writes the archive of the release that the given build folder holds."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
FIXTURES = HERE.parent / "conformance"
IMAGE = {"image": "$inputs.image"}
MODEL = {"type": "roboflow_core/roboflow_object_detection_model@v2", "name": "model", "model_id": "shapes/1", **IMAGE}
TRACKER = {"type": "roboflow_core/byte_tracker@v3", "name": "tracker", "detections": "$steps.model.predictions"}
LINE = {
    "type": "roboflow_core/line_counter@v2",
    "name": "line",
    "detections": "$steps.tracker.tracked_detections",
    "line_segment": [[131, 0], [131, 192]],
    "triggering_anchor": "CENTER",
}


def workflow(steps, **outputs):
    fields = [{"type": "JsonField", "name": name, "selector": selector} for name, selector in outputs.items()]
    inputs = [{"type": "WorkflowImage", "name": "image"}]
    return json.dumps({"version": "1.0", "inputs": inputs, "steps": steps, "outputs": fields})


def lay_out(folder):
    for name in ("photos/trio.png", "photos/small.png", "videos/crossing.mp4"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(FIXTURES / "media" / Path(name).name, folder / name)
        # An archive does not keep nanoseconds, and a job does.
        os.utime(folder / name, (1_700_000_000, 1_700_000_000))
    saved = folder / "data/workflows"
    saved.mkdir(parents=True)
    (saved / "detect.json").write_text(workflow([MODEL], found="$steps.model.predictions"))
    counting = workflow(
        [MODEL, TRACKER | IMAGE, LINE | IMAGE],
        tracked="$steps.tracker.tracked_detections",
        entered="$steps.line.count_in",
        left="$steps.line.count_out",
    )
    (saved / "count.json").write_text(counting)


def correct(framemill):
    """A job of its own gets one correction of each kind, and the video a line and a clock."""
    framemill("run --workflow detect --input photos --output corrected --job-id corrected --machine-type cpu")
    ids = {
        (one["file"], one["class"]): one["id"] for one in json.loads(framemill("review corrected --json"))["objects"]
    }
    framemill(f"correct corrected wrong {ids['trio.png', 'red']}")
    framemill(f"correct corrected right {ids['trio.png', 'green']} --class lime")
    framemill(f"correct corrected move {ids['trio.png', 'blue']} --box 10,20,60,80")
    framemill("correct corrected add trio.png --box 200,150,240,180 --class yellow")
    framemill("correct corrected checked small.png")
    framemill("correct corrected add small.png --box 1,1,9,9 --class mistake")
    framemill("correct corrected undo")
    framemill("counting corrected --merge bright=lime,yellow")
    framemill("counting paused --line gate=60,0,60,192 --directions gate=east,west --clock 2024-05-01T08:00:00")
    # These leave their caches behind.
    framemill("summary corrected")
    framemill("summary paused")


def use(build, folder):
    def framemill(words, **variables):
        command = [build / "bin/framemill", *words.split(), "--data-dir", folder / "data"]
        return subprocess.check_output(command, cwd=folder, env=os.environ | variables, text=True)

    shutil.copy(FIXTURES / "models/shapes/1.onnx", folder / "shapes.onnx")
    framemill("models add shapes.onnx --id shapes/1")
    (folder / "shapes.onnx").unlink()
    framemill("data-staging create-batch-of-images -b photos --images-dir photos")
    framemill("data-staging create-batch-of-videos -b videos --videos-dir videos")
    framemill("batch-processing process-images-with-workflow -b photos -w detect -j finished -mt cpu --wait")
    framemill(
        "batch-processing process-videos-with-workflow -b videos -w count -j paused -mt cpu --output counts",
        LD_PRELOAD=str(build / "lib/libjob_faults.so"),
        FAULT_DELAY_MS="300",
    )
    while json.loads(framemill("batch-processing show-job-details -j paused --json"))["rows"] < 12:
        time.sleep(0.05)
    framemill("batch-processing pause-job -j paused --wait")
    correct(framemill)
    for batch in ("photos", "videos", "finished-export"):
        framemill(f"data-staging keep-batch -b {batch}")
    # The queue's process closes the store a moment after the job has stopped.
    while (folder / "data/framemill.db-wal").stat().st_size > 0:
        time.sleep(0.05)
    return framemill("--version").split()[-1]


def main():
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        lay_out(folder)
        version = use(Path(sys.argv[1]).resolve(), folder)
        (folder / "origin").write_text(temporary)
        with tarfile.open(HERE / f"{version}.tar.xz", "x:xz") as archive:
            archive.add(folder, ".")


if __name__ == "__main__":
    main()
