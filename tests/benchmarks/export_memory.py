#!/usr/bin/env python3
"""Times the exports of many rows, and checks that their peak memory does not grow with them.

    export_memory.py --binary build/bin/framemill --rows 1000000 csv counts coco megadetector jsonl

Each format runs on a tenth of the rows and then on all. A row has three detections, and its own photo's name.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PHOTO = Path(__file__).resolve().parents[1] / "conformance/media/small.png"
FILES_PER_FOLDER = 1000
ALLOWED_GROWTH_MIB = 8


def make_job(folder: Path, rows: int, photo: Path) -> None:
    """All of the input's folders are links to one, so that a million names need a thousand files."""
    for name in ("photos", "in", "out"):
        (folder / name).mkdir(parents=True)
    for number in range(FILES_PER_FOLDER):
        shutil.copy(photo, folder / f"photos/{number:03}{photo.suffix}")
    (folder / "out/job.json").write_text(json.dumps({"input": str(folder / "in")}))
    box = {"width": 10.0, "height": 10.0, "y": 20.0, "confidence": 0.8765432238578796, "detection_id": "x" * 36}
    boxes = [{**box, "x": 10.0 + 10 * index, "class_id": index, "class": f"class {index}"} for index in range(3)]
    found = json.dumps({"image": {"width": 64, "height": 64}, "predictions": boxes}, separators=(",", ":"))
    with open(folder / "out/results.jsonl", "w") as file:
        for row in range(rows):
            group, number = divmod(row, FILES_PER_FOLDER)
            if number == 0:
                (folder / f"in/{group:04}").symlink_to(folder / "photos")
            file.write(f'{{"image":"{group:04}/{number:03}{photo.suffix}","predictions":{found}}}\n')


def measure(binary: Path, folder: Path, export_format: str) -> float:
    """Prints the figures, and gives the peak in MiB."""
    command = [binary, "export", folder / "out", "--format", export_format, "--data-dir", folder / "data"]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds, peak = time.perf_counter() - start, usage.ru_maxrss / 1024
    if status != 0:
        sys.exit(f"The export '{export_format}' failed.")
    busy = usage.ru_utime + usage.ru_stime
    print(f"{export_format}, {folder.name} rows: {seconds:.1f} s ({busy:.1f} s of a core), {peak:.0f} MiB", flush=True)
    shutil.rmtree(folder / "out/exports")
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("formats", nargs="+")
    parser.add_argument("--binary", type=Path, default="build/bin/framemill")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--photo", type=Path, default=PHOTO, help="for geojson, one with a GPS position")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch) / str(rows) for rows in (options.rows // 10, options.rows)]
        for folder in folders:
            make_job(folder, int(folder.name), options.photo)
        for export_format in options.formats:
            small, large = (measure(options.binary, folder, export_format) for folder in folders)
            if large > small + ALLOWED_GROWTH_MIB:
                sys.exit(f"The memory of '{export_format}' grows with the rows.")


if __name__ == "__main__":
    main()
