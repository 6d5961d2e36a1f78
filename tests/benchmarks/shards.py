#!/usr/bin/env python3
"""Measures what sharding costs, and checks that it changes no byte.

    shards.py --copies 50000 [--gpus 0,0] small.jpg -- --workflow detect [OPTIONS OF run]

It runs the copies in one piece; then split in four, a task at a time, and merged; then on --gpus. A job of
one image gives what a task takes to start. Memory is the peak of the largest process. Copies are hard links.
"""

import argparse
import filecmp
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

SHARDS = 4
LINKS_PER_FILE = 10_000


def make_input(folder: Path, file: Path, copies: int) -> Path:
    folder.mkdir()
    for copy in range(copies):
        target = folder / f"{copy:08}{file.suffix}"
        if copy % LINKS_PER_FILE == 0:
            original = shutil.copyfile(file, target)
        else:
            os.link(original, target)
    return folder


def timed(label: str, *command: str | Path) -> bytes:
    start = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    assert process.stdout
    output: bytes = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{label} failed.")
    seconds, processor = time.monotonic() - start, usage.ru_utime + usage.ru_stime
    print(f"{label}: {seconds:.2f} s, {processor:.2f} s of one core, {usage.ru_maxrss / 1024:.0f} MiB", flush=True)
    return output


def measure(options: argparse.Namespace, scratch: Path) -> None:
    def job(name: str, inputs: Path) -> list[str | Path]:
        return [*options.run, "--input", inputs, "--output", scratch / name, "--data-dir", scratch / f"{name}-data"]

    def in_shards(name: str, inputs: Path, size: int) -> None:
        shard = [options.binary, "shard"]
        reply = json.loads(timed(f"{name}, split", *shard, "split", *job(name, inputs), f"--shard-size={size}"))
        manifest = ["--manifest", reply["manifest"], "--data-dir", scratch / f"{name}-data"]
        for index in range(reply["shards"]):
            timed(f"{name}, task {index}", *shard, "run", *manifest, f"--index={index}")
        timed(f"{name}, merge and export", *shard, "merge", *manifest)

    def compare(name: str) -> None:
        if not filecmp.cmp(scratch / "whole/results.jsonl", scratch / name / "results.jsonl", shallow=False):
            raise SystemExit(f"{name}: the rows differ.")
        print(f"{name}: the same bytes, on {json.loads((scratch / name / 'job.json').read_text())['device']}")

    inputs = make_input(scratch / "in", options.file, options.copies)
    in_shards("one-image", options.file, 1)
    timed("whole", options.binary, "run", *job("whole", inputs))
    if options.gpus:
        timed("gpus", options.binary, "run", *job("gpus", inputs), "--gpus", options.gpus)
        compare("gpus")
    in_shards("shards", inputs, -(-options.copies // SHARDS))
    compare("shards")
    rows = (scratch / "shards/results.jsonl").stat().st_size
    store = sum(file.stat().st_size for file in (scratch / "shards-data").iterdir())
    print(f"for each image: {rows / options.copies:.0f} bytes of rows, {store / options.copies:.0f} in the store")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", default="framemill")
    parser.add_argument("--copies", type=int, default=50_000)
    parser.add_argument("--gpus")
    parser.add_argument("file", type=Path)
    parser.add_argument("run", nargs="+", help="options of `framemill run`, with --workflow and --machine-type")
    with tempfile.TemporaryDirectory() as scratch:
        measure(parser.parse_args(), Path(scratch))


if __name__ == "__main__":
    main()
