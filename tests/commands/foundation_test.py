"""SAM 2, CLIP and YOLO-World from download to rows, on tiny models whose publishers' answers are in foundation/."""

import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
import unittest
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest.mock import patch

from program import ROOT, ProgramTest

FILES = Path(__file__).parent / "foundation"
MEDIA = ROOT / "tests/conformance/media"
EXPECTED = json.loads((FILES / "expected.json").read_text())
TEXTS = EXPECTED["texts"]
WORDS = {"vocabulary.txt.gz": "vocabulary.txt.gz"}
PUBLISHED = {
    "sam2/hiera_tiny": {"model.safetensors": "sam2.safetensors", "config.json": "sam2.json"},
    "clip/ViT-B-16": {"clip.pt": "transformer.pt", **WORDS},
    "clip/RN50": {"clip.pt": "residual.pt", **WORDS},
    "yolo_world/v2-s": {"detector.pt": "tiny-world.pt", "clip.pt": "transformer.pt", **WORDS},
}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def catalogue_at(address):
    """The real entries, with the tiny files in place of the published ones."""

    def served(name):
        content = (FILES / name).read_bytes()
        return {"urls": [f"{address}/{name}"], "bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}

    entries = json.loads((ROOT / "resources/library/catalogue.json").read_text())["models"]
    return [
        entry | {"files": {path: served(PUBLISHED[entry["id"]][path]) for path in entry["files"]}}
        for entry in entries
        if entry["id"] in PUBLISHED
    ]


def step(kind, name="model", **fields):
    return {"type": kind if "/" in kind else f"roboflow_core/{kind}", "name": name, **fields}


def on_image(kind, **fields):
    return step(kind, images="$inputs.image", **fields)


def corners(row):
    return [row[mid] + sign * row[side] / 2 for sign in (-1, 1) for mid, side in (("x", "width"), ("y", "height"))]


def area(row):
    points = [(point["x"], point["y"]) for point in row["points"]]
    return abs(sum(x * v - u * y for (x, y), (u, v) in zip(points, points[1:] + points[:1], strict=True))) / 2


def cosine(first, second):
    def product(left, right):
        return sum(a * b for a, b in zip(left, right, strict=True))

    return product(first, second) / (product(first, first) * product(second, second)) ** 0.5


def given_boxes(boxes):
    rows = [
        {"x": (x + u) / 2, "y": (y + v) / 2, "width": u - x, "height": v - y, "confidence": 0.9}
        | {"class": f"box{number}", "class_id": number + 5, "detection_id": f"id{number}", "parent_id": "image"}
        for number, (x, y, u, v) in enumerate(boxes)
    ]
    return {"image": {"width": 512, "height": 384}, "predictions": rows}


class FoundationTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        """One library serves all tests, since the first conversion installs its packages."""
        cls.shared = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=FILES))
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        catalogue = cls.shared / "catalogue.json"
        catalogue.write_text(json.dumps({"models": catalogue_at(f"http://127.0.0.1:{server.server_port}")}))
        direct = ",".join(["127.0.0.1", os.environ.get("no_proxy", "")])
        variables = {"FRAMEMILL_CATALOGUE": str(catalogue), "HF_HUB_OFFLINE": "", "no_proxy": direct}
        cls.enterClassContext(patch.dict(os.environ, variables))
        for model in PUBLISHED:
            command = [os.environ["FRAMEMILL"], "models", "get", model, "--data-dir", cls.shared]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def run_job(self, workflow, pictures, parameters=None, status=0, options=("--machine-type", "cpu")):
        for folder in ("in", "out"):
            shutil.rmtree(self.folder / folder, ignore_errors=True)
        (self.folder / "in").mkdir()
        for name in pictures:
            shutil.copy(MEDIA / name, self.folder / "in")
        job = ["--workflow", workflow, "--input", "in", "--output", "out", "--models-dir", self.shared / "models"]
        job += ["--workflow-params", self.write("parameters.json", parameters or {}), *options]
        return self.framemill("run", *job, status=status).stderr

    def read_rows(self):
        return [json.loads(line) for line in (self.folder / "out/results.jsonl").read_text().splitlines()]

    def define(self, block, inputs=()):
        outputs = [{"type": "JsonField", "name": "all", "selector": "$steps.model.*"}]
        inputs = [{"type": "WorkflowImage", "name": "image"}, *inputs]
        return self.write("workflow.json", {"version": "1.0", "inputs": inputs, "steps": [block], "outputs": outputs})

    def outputs(self, block, pictures=("odd.png", "tall.png")):
        self.run_job(self.define(block), pictures)
        return [row["all"] for row in self.read_rows()]

    def outlined(self, kind, boxes, **fields):
        given = {"type": "WorkflowBatchInput", "name": "boxes", "kind": ["object_detection_prediction"]}
        workflow = self.define(on_image(kind, boxes="$inputs.boxes", **fields), [given])
        self.run_job(workflow, ["wide.png"], {"boxes": given_boxes(boxes)})
        return self.read_rows()[0]["all"]["predictions"]["predictions"]

    def assert_near(self, actual, expected, tolerance):
        self.assertEqual(len(actual), len(expected))
        self.assertLessEqual(max(abs(a - b) for a, b in zip(actual, expected, strict=True)), tolerance, actual)

    def assert_pieces(self, rows, expected):
        """Resizing rounds a few levels differently, which moves a random model's outlines a little."""
        self.assert_near({row["confidence"] for row in rows}, [expected["quality"]], 2e-4)
        large = [row for row in rows if area(row) > 200]
        self.assertEqual(len(large), len(expected["pieces"]))
        for row, (*box, size) in zip(large, expected["pieces"], strict=True):
            self.assert_near(corners(row), box, 1)
            self.assertAlmostEqual(area(row), size, delta=20 + size / 200)

    def test_sam2_gives_each_piece_of_the_publishers_masks(self):
        for kind, multimask in (("best", True), ("single", False)):
            rows = self.outlined("segment_anything@v1", EXPECTED["boxes"], multimask_output=multimask)
            for number, expected in enumerate(EXPECTED["sam2"][kind]):
                own = [row for row in rows if (row["class"], row["class_id"]) == (f"box{number}", number + 5)]
                self.assert_pieces(own, expected)

    def test_sam2_without_boxes_outlines_the_foreground(self):
        rows = self.outlined("segment_anything@v1", [])
        self.assertEqual({(row["class"], row["class_id"]) for row in rows}, {("foreground", 0)})
        self.assert_pieces(rows, EXPECTED["sam2"]["foreground"][0])
        (unprompted,) = self.outputs(on_image("segment_anything@v1"), ["wide.png"])
        self.assertEqual(list(map(corners, unprompted["predictions"]["predictions"])), list(map(corners, rows)))
        self.assertEqual(self.outlined("segment_anything@v1", [], threshold=rows[0]["confidence"] + 0.001), [])

    def test_outlining_boxes_changes_no_count(self):
        self.assertEqual(self.outlined("framemill/outline_boxes@v1", []), [])
        boxes = [*EXPECTED["boxes"], *([x, y, x + 4, y + 4] for x in range(0, 512, 127) for y in (0, 190, 380))]
        rows = self.outlined("framemill/outline_boxes@v1", boxes)
        self.assertEqual([corners(row) for row in rows], boxes)
        for number, (row, (x, y, u, v)) in enumerate(zip(rows, boxes, strict=True)):
            self.assertEqual((row["detection_id"], row["confidence"]), (f"id{number}", 0.9))
            self.assertTrue(all(x <= point["x"] < u and y <= point["y"] < v for point in row["points"]))

    def test_clip_gives_the_publishers_embeddings(self):
        for version in ("ViT-B-16", "RN50"):
            found = self.outputs(step("clip@v1", data="$inputs.image", version=version))
            for output, expected in zip(found, EXPECTED[version]["pictures"], strict=True):
                self.assert_near(output["embedding"], expected, 1e-4)
        (found,) = self.outputs(step("clip@v1", data=TEXTS[1], version="RN50"), ["odd.png"])
        self.assert_near(found["embedding"], EXPECTED["RN50"]["texts"][1], 1e-4)

    def test_clip_compares_by_cosines_in_the_given_order(self):
        vectors = EXPECTED["ViT-B-16"]
        cosines = [cosine(vectors["pictures"][0], text) for text in vectors["texts"]]
        self.assert_near(self.outputs(on_image("clip_comparison@v1", text=TEXTS))[0]["similarity"], cosines, 1e-4)
        rising = sorted(TEXTS, key=lambda text: cosines[TEXTS.index(text)])
        found = self.outputs(on_image("clip_comparison@v2", classes=[*rising, rising[-1].upper()]))[0]
        self.assert_near(found["similarities"], [*sorted(cosines), max(cosines)], 1e-4)
        self.assertEqual([found["least_similar_class"], found["most_similar_class"]], [rising[0], rising[-1]])
        classes = found["classification_predictions"]
        self.assertEqual([each["class"] for each in classes["predictions"]][:3], rising)
        self.assertEqual((classes["top"], classes["confidence"]), (rising[-1], found["max_similarity"]))

    def test_yolo_world_finds_what_the_publishers_predictor_does(self):
        found = self.outputs(on_image("yolo_world_model@v1", class_names=TEXTS))
        for output, expected in zip(found, EXPECTED["yolo_world"].values(), strict=True):
            for row, (*box, score, number) in zip(output["predictions"]["predictions"][:5], expected, strict=True):
                self.assert_near(corners(row), box, 0.05)
                self.assertAlmostEqual(row["confidence"], score, delta=2e-4)
                self.assertEqual((row["class_id"], row["class"]), (number, TEXTS[int(number)]))

    def test_the_templates_need_only_names_also_between_commas(self):
        least = EXPECTED["yolo_world"]["odd.png"][2][4] - 1e-3
        self.run_job("find-by-name", ["odd.png"], {"look_for": TEXTS, "confidence": least})
        (found,) = self.read_rows()
        self.assertGreaterEqual(found["count"], 3)
        self.run_job("outline-by-name", ["odd.png"], {"look_for": " , ".join(TEXTS) + ",", "confidence": least})
        outlined = self.read_rows()[0]["predictions"]["predictions"]
        self.assertEqual(list(map(corners, outlined)), list(map(corners, found["predictions"]["predictions"])))
        self.assertTrue(all(row["points"] for row in outlined))
        self.run_job("sort-by-name", ["odd.png"], {"look_for": TEXTS})
        self.assertIn(self.read_rows()[0]["predictions"]["top"], TEXTS)

    def test_bad_names_and_versions_are_explained(self):
        for parameters, words in [
            ({"look_for": []}, "Say what to look for"),
            ({"look_for": ["seal", " "]}, "blank"),
            ({"look_for": ["seal"] * 1001}, "the limit is 1000"),
            ({"version": "l"}, "Use 'v2-l'"),
        ]:
            self.assertIn(words, self.run_job("find-by-name", ["odd.png"], parameters, status=2))
        self.assertIn("Shorten it", self.run_job("find-by-name", ["odd.png"], {"look_for": ["버" * 30]}, status=3))
        swapped = ["--model", f"yolo_world/v2-s={self.shared}/models/clip/RN50"]
        self.assertIn("needs one for finding by name", self.run_job("find-by-name", ["odd.png"], None, 2, swapped))

    def test_only_a_lenient_licence_is_fetched_unasked(self):
        job = ["--input", MEDIA / "odd.png", "--output", "out", "--machine-type", "cpu", "--workflow"]
        self.assertIn("models get yolo_world/v2-s", self.framemill("run", *job, "find-by-name", status=2).stderr)
        (self.folder / "data").mkdir(exist_ok=True)
        (self.folder / "data/exporters").symlink_to(self.shared / "exporters")
        self.assertIn(
            "Licence: Apache-2.0", self.framemill("run", *job, self.define(on_image("segment_anything@v1"))).stderr
        )
        (model,) = self.ask("models", "list")
        self.assertEqual((model["id"], model["task"], model["runs_on_gpu"]), ("sam2/hiera_tiny", "outline", True))

    def test_a_forecast_counts_the_models(self):
        job = ["--workflow", "outline-by-name", "--input", MEDIA / "odd.png", "--models-dir", self.shared / "models"]
        self.assertEqual(self.ask("plan", *job)["inferences"], 1)
        rates = self.ask("bench", *job, "--seconds", "0.05", "--machine-type", "cpu")[0]["models"]
        self.assertEqual([rate["model_id"] for rate in rates], ["sam2/hiera_tiny", "yolo_world/v2-s"])

    def test_the_gpus_plans_give_what_onnx_runtime_does(self):
        benchmark = Path(os.environ["FRAMEMILL"]).with_name("network_benchmark")
        if not benchmark.exists():
            self.skipTest("This build has no CUDA back end.")
        for model in PUBLISHED:
            report = subprocess.check_output(
                [benchmark, self.shared / "models" / model, "0", "1", "--twins"], text=True
            )
            differences = re.findall(r"by (\S+) typically", report)
            self.assertGreaterEqual(len(differences), 2)
            self.assertLess(max(map(float, differences)), 0.02, report)


if __name__ == "__main__":
    unittest.main()
