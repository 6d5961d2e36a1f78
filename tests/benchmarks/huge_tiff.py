#!/usr/bin/env python3
"""Slices and segments a TIFF of 30,000 x 30,000 pixels, tiled and striped, and checks that it takes under 2 GB.

    PYTHONPATH=tests/commands huge_tiff.py --binary build/bin/framemill [-- OPTIONS OF run]

The picture has a red square every 240 pixels, 15,625 in all, which the tests' own small model finds.
"""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from pictures import LONG, SHORT, tiff_structure

MODELS = Path(__file__).resolve().parents[1] / "conformance/models"
SIDE, PERIOD, SQUARE, STRIP_ROWS = 30_000, 240, 60, 20
LIMIT_BYTES = 2_000_000_000


def rows(width: int, first: int, count: int) -> bytes:
    plain = b"\x80" * 3 * width
    crossing = (b"\xff\0\0" * SQUARE + b"\x80" * 3 * (PERIOD - SQUARE)) * (width // PERIOD)
    return zlib.compress(b"".join(crossing if y < SQUARE else plain for y in range(first, first + count)))


def mosaic(is_tiled: bool) -> bytes:
    """Pieces that look alike share their bytes, but each is decoded on its own."""
    pieces = (
        [rows(PERIOD, 0, PERIOD)] if is_tiled else [rows(SIDE, y, STRIP_ROWS) for y in range(0, PERIOD, STRIP_ROWS)]
    )
    repeats = (SIDE // PERIOD) ** (2 if is_tiled else 1)
    lengths = [len(piece) for piece in pieces]
    offsets, sizes = (LONG, *list(itertools.accumulate([8, *lengths[:-1]])) * repeats), (LONG, *lengths * repeats)
    tags = {
        256: (LONG, SIDE),
        257: (LONG, SIDE),
        258: (SHORT, 8, 8, 8),
        259: (SHORT, 8),
        262: (SHORT, 2),
        277: (SHORT, 3),
    }
    tiles = {322: (LONG, PERIOD), 323: (LONG, PERIOD), 324: offsets, 325: sizes}
    strips = {273: offsets, 278: (LONG, STRIP_ROWS), 279: sizes}
    return tiff_structure(tags | (tiles if is_tiled else strips), pixels=b"".join(pieces))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, default="build/bin/framemill")
    parser.add_argument("run_options", nargs="*")
    options = parser.parse_args()
    for layout in ("tiled", "striped"):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "mosaic.tif").write_bytes(mosaic(layout == "tiled"))
            (folder / "parameters.json").write_text(json.dumps({"model_id": "shapes-seg/1"}))
            words = "run --workflow sahi-segment --workflow-params parameters.json --input mosaic.tif --output out"
            command = [options.binary.resolve(), *words.split(), "--data-dir", "data", "--models-dir", MODELS]
            subprocess.run([*command, *options.run_options], cwd=folder, check=True)
            job = json.loads((folder / "out/job.json").read_text())
            found = json.loads((folder / "out/results.jsonl").read_text())["predictions"]["predictions"]
        squares = {(one["x"] // PERIOD, one["y"] // PERIOD) for one in found}
        print(f"{layout}: {len(squares)} squares, {job['peak_memory_bytes'] / 2**20:.0f} MiB", flush=True)
        if job["peak_memory_bytes"] > LIMIT_BYTES or len(squares) != (SIDE // PERIOD) ** 2:
            sys.exit("It took too much memory, or missed squares.")


if __name__ == "__main__":
    main()
