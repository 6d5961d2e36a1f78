#!/usr/bin/env python3
"""Measures how jobs scale, from outside: the first row, peak memory, bookkeeping, and --max-memory.

    large_jobs.py --models-dir DIR --model yolov8n --copies 200000 small.jpg [-- OPTIONS OF run]
    large_jobs.py --models-dir DIR --model yolov8n-seg --segment --sliced --copies 40 --limit-mib 2048 \
        mosaic-4k.jpg -- --workers-per-machine 8

Without --limit-mib, it runs a tenth of the copies and then all, and once more with a Workflow that has no
steps. That run still lists, decodes and records every file, so it bounds the bookkeeping from above; the
processor time of the supervisor and of the thread that commits is the bookkeeping itself.
Memory is the resident size of the supervisor plus its worker. Copies are hard links.
"""

import argparse
import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from throughput import job_parser, workflow

NO_STEPS = {"version": "1.0", "inputs": [{"type": "WorkflowImage", "name": "image"}], "steps": [], "outputs": []}
FILES_PER_FOLDER = 10_000


@dataclass
class Measurement:
    seconds: float = 0
    first_row: float = 0
    peak_mib: float = 0
    bookkeeping: float = 0

    def __str__(self) -> str:
        return (
            f"{self.seconds:.1f} s, first row after {self.first_row:.2f} s, peak {self.peak_mib:.0f} MiB, "
            f"bookkeeping {self.bookkeeping:.2f} s of one core"
        )


def make_input(folder: Path, file: Path, copies: int) -> None:
    for copy in range(copies):
        target = folder / f"{copy // FILES_PER_FOLDER:03}" / f"{copy:07}{file.suffix}"
        if copy % FILES_PER_FOLDER == 0:
            target.parent.mkdir(parents=True)
            original = shutil.copyfile(file, target)
        else:
            os.link(original, target)


def main_thread_usage(leader: int) -> dict[int, tuple[float, float]]:
    """For each process of the leader's group: its resident MiB, and the seconds its main thread has run."""
    usage = {}
    for process in (int(name) for name in os.listdir("/proc") if name.isdigit()):
        with contextlib.suppress(OSError, IndexError):
            if os.getpgid(process) != leader:
                continue
            pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
            fields = Path(f"/proc/{process}/task/{process}/stat").read_text().rpartition(")")[2].split()
            seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
            usage[process] = (pages * os.sysconf("SC_PAGE_SIZE") / 2**20, seconds)
    return usage


def has_rows(store: Path) -> bool:
    if not store.with_name(store.name + "-wal").exists():
        return False
    with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(store)) as connection:
        return bool(connection.execute("SELECT max(row_count) FROM jobs").fetchone()[0])
    return False


def measure(options: argparse.Namespace, inputs: Path, definition: object, rows: int) -> Measurement:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "workflow.json").write_text(json.dumps(definition))
        command = [options.binary, "run", "--workflow", "workflow.json", "--input", inputs, "--output", "out"]
        command += ["--data-dir", "data", "--models-dir", options.models_dir.resolve(), *options.run_options]
        result = Measurement()
        processor_seconds: dict[int, float] = {}
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=scratch, stdout=subprocess.DEVNULL, start_new_session=True)
        while process.poll() is None:
            usage = main_thread_usage(process.pid)
            result.peak_mib = max(result.peak_mib, sum(memory for memory, _ in usage.values()))
            processor_seconds |= {pid: seconds for pid, (_, seconds) in usage.items()}
            if not result.first_row and has_rows(scratch / "data/framemill.db"):
                result.first_row = time.perf_counter() - start
            time.sleep(0.02)
        result.seconds = time.perf_counter() - start
        result.first_row = result.first_row or result.seconds
        result.bookkeeping = sum(processor_seconds.values())
        if process.returncode != 0:
            raise SystemExit(f"framemill exited with {process.returncode}")
        job = json.loads((scratch / "out/job.json").read_text())
        if job["rows"] != rows:
            raise SystemExit(f"expected {rows} rows, but got {job['rows']}")
        # The kernel's high-water mark catches a peak between two samples.
        result.peak_mib = max(result.peak_mib, job["peak_memory_bytes"] / 2**20)
        return result


def check_limit(options: argparse.Namespace, scratch: Path) -> bool:
    make_input(scratch, options.file, options.copies)
    options.run_options += ["--max-memory", f"{options.limit_mib}M"]
    result = measure(options, scratch, workflow(options), options.copies)
    print(f"{options.copies} images under {options.limit_mib} MiB: {result}")
    return bool(result.peak_mib <= options.limit_mib)


def check_scale(options: argparse.Namespace, scratch: Path) -> bool:
    results = []
    for copies in (options.copies // 10, options.copies):
        make_input(scratch / str(copies), options.file, copies)
        results.append(measure(options, scratch / str(copies), workflow(options), copies))
        print(f"{copies} images: {results[-1]}", flush=True)
    small, large = results
    print(f"no steps: {measure(options, scratch / str(options.copies), NO_STEPS, options.copies)}")
    print(f"bookkeeping, start-up included, is {large.bookkeeping / large.seconds:.1%} of the job's wall time")
    return large.first_row <= 5 and large.peak_mib <= 1.2 * small.peak_mib + 100e6 / 2**20


def main() -> None:
    parser = job_parser(__doc__, copies=200_000)
    parser.add_argument("--limit-mib", type=int, help="run once with this --max-memory")
    parser.set_defaults(track=False)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        check = check_limit if options.limit_mib else check_scale
        if not check(options, Path(scratch)):
            raise SystemExit("A target for memory or for the first row was missed.")


if __name__ == "__main__":
    main()
