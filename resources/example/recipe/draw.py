"""Draws the example's pictures and clip, and records where the pictures' vehicles are."""

from __future__ import annotations

import argparse
import json
import subprocess
from pathlib import Path

import cv2
from town import Town, View
from vehicles import CLASSES

EXAMPLE = Path(__file__).parent.parent
PICTURES = {
    "boat-harbour.jpg": View("marina", seed=16, angle=-14, shore=8, pixels_per_metre=9),
    "canal.jpg": View("canal", seed=12, angle=-20, shore=-22, pixels_per_metre=10),
    "container-port.jpg": View("port", seed=3, angle=-8, shore=-22, pixels_per_metre=10),
    "market.jpg": View("market", seed=5, angle=166, shore=58, pixels_per_metre=10),
    "seaside.jpg": View("beach", seed=2, angle=12, shore=2, pixels_per_metre=10),
}
JPEG_QUALITY = 62
# An avenue runs down the middle of the frame, across the default line of the count-crossings template.
CLIP = View("canal", seed=7, angle=0, shore=-37, pixels_per_metre=13, size=(1920, 1080))
CLIP_SECONDS = 6
CLIP_RATE = 25


def draw_pictures(folder: Path) -> None:
    lines = []
    for name, view in PICTURES.items():
        town = Town(view)
        options = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
        cv2.imwrite(str(folder / "media" / name), town.photograph()[..., ::-1], options)
        objects = [[*map(round, box[:4]), CLASSES[int(box[4])]] for box in town.objects()]
        lines.append(json.dumps({"image": name, "size": view.size, "objects": objects}, separators=(",", ":")))
    (folder / "drawn.jsonl").write_text("\n".join(lines) + "\n")


def draw_clip(path: Path, ffmpeg: str) -> None:
    source = f"-f rawvideo -pix_fmt rgb24 -s {CLIP.size[0]}x{CLIP.size[1]} -r {CLIP_RATE} -i -"
    encoding = "-c:v libx264 -preset slow -crf 24 -pix_fmt yuv420p -movflags +faststart"
    colours = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709"
    command = [ffmpeg, "-y", "-loglevel", "error", *f"{source} {encoding} {colours}".split(), str(path)]
    town = Town(CLIP)
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        for frame in range(CLIP_SECONDS * CLIP_RATE):
            encoder.stdin.write(town.photograph(frame / CLIP_RATE).tobytes())
    if encoder.returncode != 0:
        raise SystemExit("FFmpeg could not encode the clip. It needs libx264.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=EXAMPLE)
    parser.add_argument("--ffmpeg", default="ffmpeg", help="an FFmpeg with libx264")
    arguments = parser.parse_args()
    (arguments.output / "media").mkdir(parents=True, exist_ok=True)
    draw_pictures(arguments.output)
    draw_clip(arguments.output / "media/traffic.mp4", arguments.ffmpeg)


if __name__ == "__main__":
    main()
