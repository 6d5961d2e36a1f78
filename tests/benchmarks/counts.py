"""Counts with our stitch, Roboflow's and SAHI's, and with our tracker beside ByteTrack and OC-SORT.

Usage: counts.py FRAMEMILL SHARED [drawn | example | drone | motorway]...

SHARED holds the real models and media. All stitches get the same detections. Needs `sahi` and OpenCV.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy
from sahi.postprocess.combine import GreedyNMMPostprocess
from sahi.prediction import ObjectPrediction

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "resources/example/recipe"))
from evaluate import overlap, score  # noqa: E402

PROGRAM, SHARED = sys.argv[1], Path(sys.argv[2])
COLOURS = {"red": (80, 80, 230), "green": (80, 230, 80), "blue": (230, 80, 80)}


def run(steps, outputs, source, models, *options):
    fields = [{"type": "JsonField", "name": name, "selector": f"$steps.{output}"} for name, output in outputs.items()]
    image = {"type": "WorkflowImage", "name": "image"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "w.json").write_text(
            json.dumps({"version": "1.0", "inputs": [image], "steps": steps, "outputs": fields})
        )
        command = [PROGRAM, "run", "--workflow", "w.json", "--input", source, "--models-dir", models, *options]
        subprocess.run([*command, "--output", "out", "--data-dir", "data"], cwd=folder, check=True, capture_output=True)
        return [json.loads(line) for line in (folder / "out/results.jsonl").read_text().splitlines()]


def detector(name, images, **settings):
    fields = {"name": name, "images": images, "iou_threshold": 0.5, **settings}
    return {"type": "roboflow_core/roboflow_object_detection_model@v2", **fields}


def corners(found):
    x, y, width, height = (found[key] for key in ("x", "y", "width", "height"))
    return [x - width / 2, y - height / 2, x + width / 2, y + height / 2]


def as_sahi_merges(pieces):
    """With its defaults, which take the pass over the whole picture too."""
    objects = [
        ObjectPrediction(corners(found), found["class_id"], found["class"], score=found["confidence"])
        for found in pieces
    ]
    merged = GreedyNMMPostprocess(match_threshold=0.5, match_metric="IOS", class_agnostic=False)(objects)
    for each in merged:
        x, y, width, height = map(float, each.bbox.to_xywh())
        place = {"x": x + width / 2, "y": y + height / 2, "width": width, "height": height}
        yield {**place, "class": each.category.name, "confidence": each.score.value}


def stitch(source, models, slice_size=640, **model):
    """For each picture, its name and each method's objects."""
    size = {"slice_width": slice_size, "slice_height": slice_size}
    steps = [{"type": "framemill/slicer@v1", "name": "slicer", "image": "$inputs.image", **size}]
    steps += [detector("model", "$steps.slicer.slices", **model)]
    joined = {"reference_image": "$inputs.image", "predictions": "$steps.model.predictions"}
    for name, kind, strategy in [
        ("ours", "framemill/stitch@v1", "seams"),
        ("Roboflow", "framemill/stitch@v1", "nms"),
        ("pieces", "roboflow_core/detections_stitch@v1", "none"),
    ]:
        steps.append({"type": kind, "name": name, "overlap_filtering_strategy": strategy, **joined})
    outputs = {name: f"{name}.predictions" for name in ("ours", "Roboflow", "pieces")}
    for row in run(steps, outputs, source, models):
        found = {name: row[name]["predictions"] for name in outputs}
        found["SAHI"] = list(as_sahi_merges(found.pop("pieces")))
        yield row["image"], found


def draw_scene(path, sides, count):
    chance, boxes = random.Random(sides[1]), []
    picture = numpy.full((700, 900, 3), 48, numpy.uint8)
    for _ in range(count * 60):
        width, height = chance.randint(*sides), chance.randint(*sides)
        x, y = chance.randint(4, 896 - width), chance.randint(4, 696 - height)
        room = [x - 18, y - 18, x + width + 18, y + height + 18]
        if len(boxes) < count and not any(overlap(room, box) for box in boxes):
            boxes.append([x, y, x + width, y + height])
            picture[y : y + height, x : x + width] = chance.choice(list(COLOURS.values()))
    cv2.imwrite(str(path), picture)
    return len(boxes)


def drawn():
    with tempfile.TemporaryDirectory() as folder:
        sizes = [((12, 24), 120), ((26, 70), 70), ((80, 220), 12)]
        truth = {f"{sides}.png": draw_scene(Path(folder, f"{sides}.png"), sides, count) for sides, count in sizes}
        for name, found in stitch(folder, ROOT / "tests/conformance/models", 128, model_id="shapes/1"):
            print(f"drawn {name}: {truth[name]} objects;", {method: len(rows) for method, rows in found.items()})


def example():
    folder = ROOT / "resources/example"
    truth = {each["image"]: each for each in map(json.loads, (folder / "drawn.jsonl").read_text().splitlines())}
    model = {"model_id": "aerial-demo/1", "confidence": 0.6, "iou_threshold": 0.4, "class_agnostic_nms": True}
    totals = {}
    for picture in truth:
        for name, found in stitch(folder / "media" / picture, folder / "models", max_detections=1000, **model):
            for method, rows in found.items():
                totals[method] = totals.get(method, 0) + numpy.array(score(truth[name], rows))
    print("example (found, missed, wrong):", {method: total.tolist() for method, total in totals.items()})


def drone():
    totals = {}
    for labels in sorted((SHARED / "media/drone-survey/labels").iterdir()):
        photo = next(path for path in (SHARED / "media").rglob(labels.stem + ".*") if path != labels)
        height, width = cv2.imread(str(photo)).shape[:2]
        shares = numpy.loadtxt(labels, ndmin=2)[:, 1:] * (width, height, width, height)
        truth = [corners(dict(zip(("x", "y", "width", "height"), share, strict=True))) for share in shares]
        for _, found in stitch(photo, SHARED / "models", model_id="yolov8n"):
            for method, rows in found.items():
                recalled = sum(any(overlap(box, corners(row)) >= 0.5 for row in rows) for box in truth)
                totals[method] = totals.get(method, 0) + numpy.array([len(truth), recalled, len(rows)])
    print("drone (labelled, recalled, boxes):", {method: total.tolist() for method, total in totals.items()})


def motorway():
    steps, outputs = [detector("model", "$inputs.image", model_id="yolov8n")], {}
    by_center = {"type": "roboflow_core/line_counter@v2", "triggering_anchor": "CENTER"}
    for name, tracker, counter in [
        ("ours", "framemill/tracker@v1", {"type": "framemill/crossing_counter@v1"}),
        ("ByteTrack", "roboflow_core/byte_tracker@v3", by_center),
        ("OC-SORT", "roboflow_core/trackers_ocsort@v1", by_center),
    ]:
        steps.append(
            {"type": tracker, "name": name, "image": "$inputs.image", "detections": "$steps.model.predictions"}
        )
        tracked = {"image": "$inputs.image", "detections": f"$steps.{name}.tracked_detections"}
        for row in (250, 380):
            steps.append({**counter, **tracked, "name": f"{name}{row}", "line_segment": [[0, row], [960, row]]})
            outputs |= {f"{name}{row}{way}": f"{name}{row}.count_{way}" for way in ("in", "out")}
    for rate in (30, 10, 5, 3):
        video = SHARED / "media/videos/highway-540p.mp4"
        last = run(steps, outputs, video, SHARED / "models", "--max-video-fps", str(rate))[-1]
        print(f"motorway at {rate} frames a second:", {name: last[name] for name in outputs})


if __name__ == "__main__":
    for part in (drawn, example, drone, motorway):
        if part.__name__ in sys.argv[3:] or len(sys.argv) == 3:
            part()
