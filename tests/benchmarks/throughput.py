#!/usr/bin/env python3
"""Times `framemill run` from files on disk to results.jsonl, over a folder of copies of one file.

    throughput.py --models-dir DIR --model yolov8n --sliced --copies 3000 mosaic-4k.jpg [-- OPTIONS OF run]

Every copy is a file of its own, and is read, decoded and inferred. The whole command is timed, and so is
one over a single copy, which gives the start-up; the steady rate leaves that out.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path


def step(block: str, name: str, **fields: object) -> dict[str, object]:
    return {"type": f"roboflow_core/{block}", "name": name, **fields}


def workflow(options: argparse.Namespace) -> dict[str, object]:
    model = "instance_segmentation" if options.segment else "object_detection"
    source = "$steps.slicer.slices" if options.sliced else "$inputs.image"
    steps = [step(f"roboflow_{model}_model@v2", "model", images=source, model_id=options.model)]
    found = "$steps.model.predictions"
    if options.sliced:
        steps.append(step("image_slicer@v2", "slicer", image="$inputs.image"))
        steps.append(step("detections_stitch@v1", "stitch", reference_image="$inputs.image", predictions=found))
        found = "$steps.stitch.predictions"
    if options.track:
        steps.append(step("byte_tracker@v3", "tracker", image="$inputs.image", detections=found))
        found = "$steps.tracker.tracked_detections"
    return {
        "version": "1.0",
        "inputs": [{"type": "WorkflowImage", "name": "image"}],
        "steps": steps,
        "outputs": [{"type": "JsonField", "name": "found", "selector": found}],
    }


def run(options: argparse.Namespace, copies: int) -> tuple[float, int, str]:
    """The seconds that the command took, its rows, and a summary of them."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "in").mkdir()
        for copy in range(copies):
            shutil.copyfile(options.file, scratch / "in" / f"{copy:06}{options.file.suffix}")
        (scratch / "workflow.json").write_text(json.dumps(workflow(options)))
        command = [options.binary, "run", "--workflow", "workflow.json", "--input", "in", "--output", "out"]
        command += ["--data-dir", "data", "--models-dir", options.models_dir.resolve(), *options.run_options]
        start = time.perf_counter()
        result = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
        if result.returncode != 0:
            raise SystemExit(f"framemill exited with {result.returncode}:\n{result.stderr}")
        job = json.loads((scratch / "out/job.json").read_text())
        with (scratch / "out/results.jsonl").open() as rows:
            objects = len(json.loads(next(rows))["found"]["predictions"])
        return seconds, job["rows"], json.dumps(job) if options.verbose else f"{objects} objects in the first row"


def job_parser(description: str | None, copies: int) -> argparse.ArgumentParser:
    """The options that say which job to run."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", default=shutil.which("framemill") or Path("build/bin/framemill").resolve())
    parser.add_argument("--models-dir", type=Path, required=True)
    parser.add_argument("--model", required=True)
    parser.add_argument("--copies", type=int, default=copies)
    parser.add_argument("--segment", action="store_true", help="the model gives masks")
    parser.add_argument("--sliced", action="store_true", help="in slices of 640 pixels that overlap by 0.2")
    parser.add_argument("file", type=Path)
    parser.add_argument("run_options", nargs="*")
    return parser


def main() -> None:
    parser = job_parser(__doc__, copies=1000)
    parser.add_argument("--track", action="store_true", help="follow the objects of a video")
    parser.add_argument("--verbose", action="store_true", help="print job.json")
    options = parser.parse_args()

    seconds, rows, summary = run(options, options.copies)
    report = f"{options.file.name}, {options.model}: {rows} rows in {seconds:.2f} s, {rows / seconds:.0f}/s"
    if options.copies > 1:
        start_up, first_rows, _ = run(options, 1)
        report += f"; one copy {start_up:.2f} s; steady {(rows - first_rows) / (seconds - start_up):.0f}/s"
    print(f"{report}; {summary}")


if __name__ == "__main__":
    main()
