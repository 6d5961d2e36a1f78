#!/usr/bin/env python3
"""Reads each export back with the tool that it is for. Run on demand, since those tools are large:

    pip install pycocotools ultralytics datumaro megadetector        # and GDAL's programs on the PATH
    FRAMEMILL=build/bin/framemill PYTHONPATH=tests/commands python tests/results/read_back.py

The rows come from real jobs, and are what each tool's view is compared with.
"""

import json
import os
import re
import shutil
import subprocess
import unittest

os.environ["YOLO_OFFLINE"] = "true"

import cv2
import datumaro
import numpy as np
import pandas
from export_site import FIXTURES, ExportTest
from megadetector.postprocessing.validate_batch_results import validate_batch_results
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from ultralytics.data.dataset import YOLODataset
from ultralytics.utils import YAML

# The model, Ultralytics' task, and COCO's.
KINDS = [("shapes/1", "detect", "bbox"), ("shapes-seg/1", "segment", "segm"), ("shapes-pose/1", "pose", "bbox")]
BLOCKS = {"detect": "object_detection", "segment": "instance_segmentation", "pose": "keypoint_detection"}


def workflow(task):
    model = {"name": "model", "images": "$inputs.image", "model_id": "$inputs.model_id"}
    return {
        "version": "1.0",
        "inputs": [{"type": "WorkflowImage", "name": "image"}, {"type": "WorkflowParameter", "name": "model_id"}],
        "steps": [{"type": f"roboflow_core/roboflow_{BLOCKS[task]}_model@v2", **model}],
        "outputs": [{"type": "JsonField", "name": "predictions", "selector": "$steps.model.predictions"}],
    }


def corners(found):
    x, y, width, height = (found[key] for key in ("x", "y", "width", "height"))
    return [x - width / 2, y - height / 2, x + width / 2, y + height / 2]


def centre(found):
    """Ultralytics takes an outline's bounds for its box."""
    points = np.array([[point["x"], point["y"]] for point in found.get("points", [found])])
    return (points.min(axis=0) + points.max(axis=0)) / 2


class ReadBack(ExportTest):
    def tool(self, *command, **options):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True, **options)
        return done.stdout

    def detect(self, model="shapes/1", task="detect"):
        """By input, the detections of a job."""
        self.run_job(self.write("workflow.json", workflow(task)), "--overwrite", model_id=model)
        rows = map(json.loads, (self.folder / "out/results.jsonl").read_text().splitlines())
        return {row["image"]: row["predictions"]["predictions"] for row in rows}

    def add_photos(self):
        for name, fixture in {"a.png": "trio.png", "images/사진 1.png": "wide.png", "none.png": "empty.png"}.items():
            self.put("in/" + name, (FIXTURES / "media" / fixture).read_bytes())
        exif = Image.Exif()
        exif[0x112] = 6
        exif.get_ifd(0x8769)[0x9003] = "2024:05:01 08:30:00"
        exif.get_ifd(0x8825).update({1: "N", 2: (37.0, 33.0, 36.0), 3: "E", 4: (126.0, 58.0, 48.0)})
        Image.open(FIXTURES / "media/trio.png").convert("RGB").save(self.folder / "in/a.jpg", exif=exif, quality=98)
        return exif

    def test_pycocotools(self):
        self.add_photos()
        for model, task, measure in KINDS:
            rows, coco = self.detect(model, task), COCO(self.export("coco"))
            self.assertEqual(len(coco.anns), sum(map(len, rows.values())))
            for image in coco.imgs.values():
                pixels = cv2.imread(str(self.folder / "in" / image["file_name"]))
                self.assertEqual(pixels.shape[:2], (image["height"], image["width"]))
                for label, found in zip(coco.imgToAnns[image["id"]], rows[image["file_name"]], strict=True):
                    self.assertEqual(coco.cats[label["category_id"]]["name"], found["class"])
                    x, y, width, height = label["bbox"]
                    self.assertEqual([x, y, x + width, y + height], corners(found))
                    if task == "segment":
                        colour = pixels[coco.annToMask(label) > 0].mean(axis=0)
                        self.assertEqual(["blue", "green", "red"][colour.argmax()], found["class"])
                    if task == "pose":
                        seen = [point for point in found["keypoints"] if point["confidence"] >= 0.5]
                        self.assertEqual(label["num_keypoints"], len(seen))
            scores = COCOeval(coco, coco, measure)
            scores.evaluate(), scores.accumulate(), scores.summarize()
            self.assertAlmostEqual(scores.stats[0], 1)

    def test_datumaro(self):
        self.add_photos()
        (self.folder / "in/a.jpg").unlink()  # Datumaro knows a picture by its name without the extension.
        rows = self.detect()
        path = self.put("dataset/annotations/instances_default.json", self.export("coco").read_bytes())
        shutil.copytree(self.folder / "in", self.folder / "dataset/images/default")
        dataset = datumaro.Dataset.import_from(str(path), "coco_instances")
        names = dataset.categories()[datumaro.AnnotationType.label]
        read = {item.id + ".png": sorted(names[label.label].name for label in item.annotations) for item in dataset}
        self.assertEqual(read, {name: sorted(one["class"] for one in found) for name, found in rows.items()})

    def test_megadetector(self):
        self.add_photos()
        self.put("in/clip.mp4", (FIXTURES / "media/crossing.mp4").read_bytes())
        self.put("in/broken.avi", b"")
        Image.new("RGB", (64, 64)).save(self.folder / "in/night.png")
        self.run_job("detect", status=3)
        verdict = validate_batch_results(str(self.export("megadetector")))["validation_results"]
        self.assertEqual((verdict["errors"], verdict["warnings"]), ([], []))

    def test_ultralytics(self):
        self.add_photos()
        for model, task, _ in KINDS:
            rows, folder = self.detect(model, task), self.export("yolo")
            data = YAML.load(folder / "data.yaml") | {"channels": 3}
            dataset = YOLODataset(img_path=str(folder / data["train"]), data=data, task=task, augment=False)
            self.assertEqual(len(dataset), len(rows))
            for index, (label, found) in enumerate(zip(dataset.labels, rows.values(), strict=True)):
                self.assertEqual([data["names"][int(id)] for id in label["cls"][:, 0]], [one["class"] for one in found])
                height, width = label["shape"]
                centres = np.array([centre(one) for one in found]).reshape(-1, 2)
                np.testing.assert_allclose(label["bboxes"][:, :2] * [width, height], centres, atol=0.01)
                self.assertEqual(len(dataset[index]["cls"]), len(found))

    def test_pandas(self):
        exif = self.add_photos()
        shutil.copy(self.folder / "in/a.png", self.folder / "in/=1+1.png")
        for extension in ("png", "webp"):
            Image.open(self.folder / "in/a.png").convert("RGB").save(self.folder / f"in/gps.{extension}", exif=exif)
        rows = self.detect()
        table = pandas.read_csv(self.export("csv --capture-columns"), parse_dates=["capture_time"])
        self.assertEqual([name.lstrip("'") for name in table["file"]], [name for name in rows for _ in rows[name]])
        placed = table.dropna(subset="latitude")
        self.assertEqual(set(placed["file"]), {"a.jpg", "gps.png", "gps.webp"})
        self.assertEqual(set(placed["capture_time"]), {pandas.Timestamp("2024-05-01 08:30")})

    def polygons_in_gdal(self, path, system):
        """Each feature's bounds, brought to `system` by GDAL."""
        self.tool("ogr2ogr", "-overwrite", "-t_srs", system, "-nln", "objects", "moved.gpkg", path)
        rings = re.findall(r"POLYGON \(\((.*)\)\)", self.tool("ogrinfo", "-al", "moved.gpkg"))
        points = [np.array([point.split() for point in ring.split(",")], float) for ring in rings]
        return [[*ring.min(axis=0), *ring.max(axis=0)] for ring in points]

    def test_ogrinfo_on_geotiffs(self):
        (self.folder / "in").mkdir()
        height, width = cv2.imread(str(FIXTURES / "media/trio.png")).shape[:2]
        for system, left, top, step, options in (
            ("EPSG:4326", 126.98, 37.56, 1e-5, []),
            ("EPSG:32652", 322_000, 4_159_000, 0.5, ["-co", "BIGTIFF=YES", "-co", "ENDIANNESS=BIG"]),
            ("EPSG:5186", 198_000, 551_000, 0.25, ["-mo", "AREA_OR_POINT=Point"]),
            ("EPSG:2263", 988_000, 212_000, 2, ["-co", "TILED=YES"]),
        ):
            bounds = map(str, (left, top, left + step * width, top - step * height))
            source = FIXTURES / "media/trio.png"
            self.tool("gdal_translate", "-a_srs", system, "-a_ullr", *bounds, *options, source, "in/map.tif")
            boxes = np.array([corners(found) for found in self.detect()["map.tif"]])
            path = self.export("geojson").rename(self.folder / "objects.geojson")
            print(system, "is written in", "its own system" if '"crs"' in path.read_text() else "WGS 84")
            self.assertIn("Feature Count: 3", self.tool("ogrinfo", "-so", "-al", path))
            expected = boxes[:, [0, 3, 2, 1]] * [step, -step, step, -step] + [left, top, left, top]
            np.testing.assert_allclose(self.polygons_in_gdal(path, system), expected, atol=step / 50, rtol=0)

    def test_ogrinfo_on_photos(self):
        self.add_photos()
        self.detect()
        text = self.tool("ogrinfo", "-al", self.export("geojson").rename(self.folder / "cameras.geojson"))
        for line in ("POINT (126.98 37.56)", "position_of (String) = camera", "(DateTime) = 2024/05/01 08:30:00"):
            self.assertEqual(text.count(line), 3, text)


if __name__ == "__main__":
    unittest.main()
