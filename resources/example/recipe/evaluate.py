"""Runs the example's pictures through Framemill, sliced and whole, and scores both against what was drawn."""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

EXAMPLE = Path(__file__).parent.parent
LEAST_OVERLAP = 0.5


def area(box: list[float]) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def intersection(a: list[float], b: list[float]) -> list[float]:
    return [max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])]


def overlap(a: list[float], b: list[float]) -> float:
    shared = area(intersection(a, b))
    return shared / (area(a) + area(b) - shared)


def score(drawn: dict[str, Any], predictions: list[dict[str, Any]]) -> tuple[int, int, int]:
    """How many vehicles were found and missed, and how many boxes are wrong. A vehicle that the picture's edge
    cuts counts neither way."""
    frame = [0, 0, *drawn["size"]]
    left = [(intersection(box, frame), name, intersection(box, frame) == box) for *box, name in drawn["objects"]]
    found = wrong = 0
    for prediction in sorted(predictions, key=lambda prediction: -prediction["confidence"]):
        x, y, width, height = (prediction[key] for key in ("x", "y", "width", "height"))
        box = [x - width / 2, y - height / 2, x + width / 2, y + height / 2]
        matches = [(overlap(box, each[0]), each) for each in left if each[1] == prediction["class"]]
        if matches and max(matches)[0] >= LEAST_OVERLAP:
            match = max(matches)[1]
            left.remove(match)
            found += match[2]
        else:
            wrong += 1
    return found, sum(is_whole for _, _, is_whole in left), wrong


def detect(framemill: str, picture: Path, slice_size: int) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "parameters.json").write_text(json.dumps({"slice_size": slice_size}))
        options = {
            "workflow": EXAMPLE / "workflow.json",
            "workflow-params": folder / "parameters.json",
            "models-dir": EXAMPLE / "models",
            "input": picture,
            "output": folder / "results",
            "data-dir": folder / "data",
        }
        command = [framemill, "run", *(f"--{option}={path}" for option, path in options.items())]
        subprocess.run(command, check=True, capture_output=True)
        return list(json.loads((folder / "results/results.jsonl").read_text())["predictions"]["predictions"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--framemill", default="framemill")
    framemill = parser.parse_args().framemill
    pictures = [json.loads(line) for line in (EXAMPLE / "drawn.jsonl").read_text().splitlines()]
    for slice_size in (640, 1920, 3840):
        scores = [score(each, detect(framemill, EXAMPLE / "media" / each["image"], slice_size)) for each in pictures]
        found, missed, wrong = map(sum, zip(*scores, strict=True))
        print(
            f"slices of {slice_size}: {found} of {found + missed} found, {wrong} wrong;",
            f"recall {found / (found + missed):.1%}, precision {found / max(1, found + wrong):.1%}",
        )


if __name__ == "__main__":
    main()
