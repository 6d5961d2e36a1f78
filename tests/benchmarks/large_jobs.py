#!/usr/bin/env python3
"""Measures how jobs scale, from outside: the first row, peak memory, bookkeeping, and --max-memory.

    large_jobs.py --workflow workflows/detection.json --models-dir DIR --copies 200000 small.jpg
    large_jobs.py --workflow workflows/sliced-segmentation.json --models-dir DIR --copies 40 --limit-mib 2048 \
        mosaic-4k.jpg -- --workers-per-machine 8

Without --limit-mib, it runs a tenth of the copies and then all. Bookkeeping has two figures. One is the
processor time of the supervisor and of the thread that commits, which mostly run beside the work. The other
is how long the job waits for it: for the listing, by how much later the first row comes than that of a single
image, and for the export, from the last row to the end.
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

FILES_PER_FOLDER = 10_000


@dataclass
class Measurement:
    seconds: float = 0
    first_row: float = 0
    export: float = 0
    peak_mib: float = 0
    bookkeeping: float = 0

    def __str__(self) -> str:
        return (
            f"{self.seconds:.1f} s, first row after {self.first_row:.2f} s, peak {self.peak_mib:.0f} MiB, "
            f"export {self.export:.2f} s, bookkeeping {self.bookkeeping:.2f} s of one core"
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


def measure(options: argparse.Namespace, inputs: Path, rows: int) -> Measurement:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        command = [options.binary, "run", "--workflow", options.workflow.resolve(), "--input", inputs]
        command += ["--output", "out"]
        command += ["--data-dir", "data", "--models-dir", options.models_dir.resolve(), *options.run_options]
        store = scratch / "data/framemill.db"
        result = Measurement()
        processor_seconds: dict[int, float] = {}
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=scratch, stdout=subprocess.DEVNULL, start_new_session=True)
        while process.poll() is None:
            usage = main_thread_usage(process.pid)
            result.peak_mib = max(result.peak_mib, sum(memory for memory, _ in usage.values()))
            processor_seconds |= {pid: seconds for pid, (_, seconds) in usage.items()}
            if not result.first_row and has_rows(store):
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
        with contextlib.closing(sqlite3.connect(store)) as connection:
            result.export = connection.execute("SELECT (updated - export_started) / 1e6 FROM jobs").fetchone()[0]
        # The kernel's high-water mark catches a peak between two samples.
        result.peak_mib = max(result.peak_mib, job["peak_memory_bytes"] / 2**20)
        return result


def check_limit(options: argparse.Namespace, scratch: Path) -> bool:
    make_input(scratch, options.file, options.copies)
    options.run_options += ["--max-memory", f"{options.limit_mib}M"]
    result = measure(options, scratch, options.copies)
    print(f"{options.copies} images under {options.limit_mib} MiB: {result}")
    return bool(result.peak_mib <= options.limit_mib)


def check_scale(options: argparse.Namespace, scratch: Path) -> bool:
    results = []
    for copies in (1, options.copies // 10, options.copies):
        make_input(scratch / str(copies), options.file, copies)
        results.append(measure(options, scratch / str(copies), copies))
        print(f"{copies} images: {results[-1]}", flush=True)
    single, small, large = results
    waiting = max(large.first_row - single.first_row, 0) + large.export
    share_of_cores = large.bookkeeping / large.seconds / len(os.sched_getaffinity(0))
    print(
        f"bookkeeping takes {share_of_cores:.1%} of the cores, and the job waits {waiting / large.seconds:.1%} for it"
    )
    return large.first_row <= 5 and large.peak_mib <= 1.2 * small.peak_mib + 100e6 / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", default=shutil.which("framemill") or Path("build/bin/framemill").resolve())
    parser.add_argument("--workflow", type=Path, required=True)
    parser.add_argument("--models-dir", type=Path, required=True)
    parser.add_argument("--copies", type=int, default=200_000)
    parser.add_argument("--limit-mib", type=int, help="run once with this --max-memory")
    parser.add_argument("file", type=Path)
    parser.add_argument("run_options", nargs="*")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        check = check_limit if options.limit_mib else check_scale
        if not check(options, Path(scratch)):
            raise SystemExit("A target for memory or for the first row was missed.")


if __name__ == "__main__":
    main()
