"""Counts with our stitch, Roboflow's and SAHI's, and with our tracker beside ByteTrack and OC-SORT.

Usage: counts.py FRAMEMILL SHARED [drawn | example | drone | motorway | thresholds]...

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
# By COCO's class ids, since YOLOX's file has no names. A street has people, all that drives, and traffic lights.
PEOPLE, DOGS, VEHICLES, FRUIT, STREET = {0}, {16}, {2, 5, 7}, {47, 49}, {0, 1, 2, 3, 5, 6, 7, 9}
# Model-labelled. The crowd's count may be off by one or two.
PHOTOS = {
    "bus.jpg": (4, PEOPLE),
    "crowd.jpg": (19, PEOPLE),
    "dogs.jpg": (2, DOGS),
    "license_plate.jpg": (3, VEHICLES),
    "multi-fruit.jpg": (5, FRUIT),
    "terrain2.png": (5, VEHICLES),
    "zidane.jpg": (2, PEOPLE),
}
CONFIDENCES = (0.2, 0.3, 0.4, 0.5)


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


def labelled_boxes(photo):
    height, width = cv2.imread(str(photo)).shape[:2]
    labels = SHARED / "media/drone-survey/labels" / f"{photo.stem}.txt"
    shares = numpy.loadtxt(labels, ndmin=2)[:, 1:] * (width, height, width, height)
    return [corners(dict(zip(("x", "y", "width", "height"), share, strict=True))) for share in shares]


def count_recalled(truth, rows):
    return sum(any(overlap(box, corners(row)) >= 0.5 for row in rows) for box in truth)


def drone():
    totals = {}
    for labels in sorted((SHARED / "media/drone-survey/labels").iterdir()):
        photo = next(path for path in (SHARED / "media").rglob(labels.stem + ".*") if path != labels)
        truth = labelled_boxes(photo)
        for _, found in stitch(photo, SHARED / "models", model_id="yolov8n", confidence=0.3):
            for method, rows in found.items():
                vehicles = [row for row in rows if row["class"] in ("car", "bus", "truck")]
                counts = [len(truth), count_recalled(truth, rows), count_recalled(truth, vehicles), len(rows)]
                totals[method] = totals.get(method, 0) + numpy.array(counts)
    results = {method: total.tolist() for method, total in totals.items()}
    print("drone (labelled, with any box, with a vehicle's box, boxes):", results)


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


def above(confidence):
    """A step that keeps the more confident part of what the step `model` found."""
    fields = {"predictions": "$steps.model.predictions", "class_thresholds": {}, "default_threshold": confidence}
    return {"type": "roboflow_core/per_class_confidence_filter@v1", "name": f"above{confidence * 100:.0f}", **fields}


def photo_errors(model):
    """By suppression and confidence, the objects too many or too few, summed over the photos."""
    steps, outputs = [], {}
    for iou in (30, 50, 70):
        settings = {"model_id": model, "confidence": CONFIDENCES[0], "iou_threshold": iou / 100}
        steps.append(detector(f"model{iou}", "$inputs.image", **settings))
        found = f"$steps.model{iou}.predictions"
        steps.append({"type": "framemill/remove_doubles@v1", "name": f"once{iou}", "predictions": found})
        outputs[f"iou{iou}"] = f"once{iou}.predictions"
    errors = {name: dict.fromkeys(CONFIDENCES, 0) for name in outputs}
    for photo, (truth, classes) in PHOTOS.items():
        (row,) = run(steps, outputs, SHARED / "media/photos" / photo, SHARED / "models")
        for name in outputs:
            scores = [found["confidence"] for found in row[name]["predictions"] if found["class_id"] in classes]
            for confidence in CONFIDENCES:
                errors[name][confidence] += abs(sum(each >= confidence for each in scores) - truth)
    return errors


def aerial_counts(model):
    """By confidence: the labelled vehicles that have a box, and the boxes that no street scene can explain."""
    steps = [{"type": "framemill/slicer@v1", "name": "slicer", "image": "$inputs.image"}]
    steps.append(detector("model", "$steps.slicer.slices", model_id=model, confidence=CONFIDENCES[0]))
    for kept in map(above, CONFIDENCES):
        joined = {"reference_image": "$inputs.image", "predictions": f"$steps.{kept['name']}.predictions"}
        steps += [kept, {"type": "framemill/stitch@v1", "name": f"{kept['name']}joined", **joined}]
    outputs = {step["name"]: f"{step['name']}.predictions" for step in steps[3::2]}
    photo = SHARED / "media/aerial/avenue-4000x2250.jpg"
    (row,), truth = run(steps, outputs, photo, SHARED / "models"), labelled_boxes(photo)
    counts = {"labelled": len(truth)}
    for confidence, name in zip(CONFIDENCES, outputs, strict=True):
        found = row[name]["predictions"]
        counts[confidence] = (count_recalled(truth, found), sum(each["class_id"] not in STREET for each in found))
    return counts


def motorway_counts(model):
    """By confidence, the crossings of row 250 and of row 380 at 5 frames a second."""
    steps, outputs = [detector("model", "$inputs.image", model_id=model, confidence=CONFIDENCES[0])], {}
    for kept in map(above, CONFIDENCES):
        name, image = kept["name"], {"image": "$inputs.image"}
        found, tracked = f"$steps.{name}.predictions", f"$steps.{name}tracks.tracked_detections"
        steps += [kept, {"type": "framemill/tracker@v1", "name": f"{name}tracks", "detections": found, **image}]
        for row in (250, 380):
            line = {"line_segment": [[0, row], [960, row]], "detections": tracked, **image}
            steps.append({"type": "framemill/crossing_counter@v1", "name": f"{name}row{row}", **line})
            outputs |= {f"{name}row{row}{way}": f"{name}row{row}.count_{way}" for way in ("in", "out")}
    video = SHARED / "media/videos/highway-540p.mp4"
    last = run(steps, outputs, video, SHARED / "models", "--max-video-fps", "5")[-1]
    crossings = numpy.array([last[name] for name in outputs]).reshape(-1, 2, 2).sum(axis=2)
    return dict(zip(CONFIDENCES, crossings.tolist(), strict=True))


def thresholds():
    for model in ("yolov8n", "yolo26n", "yolox-nano"):
        for measure in (photo_errors, aerial_counts, motorway_counts):
            print(model, measure.__name__, measure(model), flush=True)


if __name__ == "__main__":
    for part in (drawn, example, drone, motorway, thresholds):
        if part.__name__ in sys.argv[3:] or len(sys.argv) == 3:
            part()
