#!/usr/bin/env python3
"""Runs one job on the CPU and on the GPU, and says how many detections the two agree on.

    agreement.py --workflow workflows/detection.json --input photos --models-dir DIR [OTHER OPTIONS OF run]

The Workflow must give its detections as `found`. A detection of either run counts if its confidence is clear
of the threshold. It is agreed on if the other run has one of its class in nearly the same place.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

CLEAR_BY = 0.05
LEAST_OVERLAP = 0.8
TARGET = 0.99


def detections_by_row(binary, machine_type, run_options):
    with tempfile.TemporaryDirectory() as scratch:
        command = [binary, "run", *run_options, "--machine-type", machine_type]
        command += ["--output", f"{scratch}/out", "--data-dir", f"{scratch}/data"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        with Path(scratch, "out/results.jsonl").open() as rows:
            return [json.loads(row)["found"]["predictions"] for row in rows]


def intersection_over_union(first, second):
    shared = 1
    for centre, side in (("x", "width"), ("y", "height")):
        reach = (first[side] + second[side]) / 2 - abs(first[centre] - second[centre])
        shared *= max(min(reach, first[side], second[side]), 0)
    return shared / max(first["width"] * first["height"] + second["width"] * second["height"] - shared, 1)


def is_among(detection, others):
    return any(
        other["class_id"] == detection["class_id"] and intersection_over_union(detection, other) >= LEAST_OVERLAP
        for other in others
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", default=shutil.which("framemill") or Path("build/bin/framemill").resolve())
    parser.add_argument("--threshold", type=float, default=0.4, help="the Workflow's confidence")
    options, run_options = parser.parse_known_args()
    cpu, gpu = (detections_by_row(options.binary, machine_type, run_options) for machine_type in ("cpu", "gpu"))
    verdicts = [
        is_among(detection, theirs)
        for ours, theirs in [*zip(cpu, gpu, strict=True), *zip(gpu, cpu, strict=True)]
        for detection in ours
        if detection["confidence"] >= options.threshold + CLEAR_BY
    ]
    if not verdicts:
        raise SystemExit("Nothing was found, so there is nothing to compare.")
    share = sum(verdicts) / len(verdicts)
    print(f"{len(cpu)} rows: {sum(verdicts)} of the {len(verdicts)} clear detections of both runs agree, {share:.2%}")
    if share < TARGET:
        raise SystemExit(f"That is less than {TARGET:.0%}.")


if __name__ == "__main__":
    main()
