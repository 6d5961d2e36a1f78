"""`framemill bench`: what it counts, keeps and refuses. How fast it finds things to be is no test's business."""

import os
import shutil
import unittest
from unittest import mock

from program import ROOT, ProgramTest

FIXTURES = ROOT / "tests/conformance"
SLICER = {"type": "roboflow_core/image_slicer@v2", "name": "slicer", "image": "$inputs.image"}
MODEL = {"type": "roboflow_core/roboflow_object_detection_model@v2", "name": "model", "model_id": "shapes/1"}


class BenchTest(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in ("in", "temporary"):
            (self.folder / name).mkdir()
        self.enterContext(mock.patch.dict(os.environ, TMPDIR=str(self.folder / "temporary")))
        # In the library, which the timed jobs must find although they have a data folder of their own.
        shutil.copytree(FIXTURES / "models/shapes", self.folder / "data/models/shapes")
        self.job = ["--workflow", "w.json", "--input", "in", "--machine-type", "cpu"]
        self.define(MODEL | {"images": "$inputs.image"})

    def define(self, *steps):
        inputs = [{"type": "WorkflowImage", "name": "image"}]
        outputs = [{"type": "JsonField", "name": "found", "selector": "$steps.model.predictions"}]
        self.write("w.json", {"version": "1.0", "inputs": inputs, "steps": steps, "outputs": outputs})

    def add(self, *files):
        for file in files:
            shutil.copy(FIXTURES / "media" / file, self.folder / "in")

    def test_images_and_videos_are_timed_apart_and_nothing_is_kept(self):
        self.add("odd.png", "tall.png", "crossing.mkv")
        (self.folder / "in/broken.jpg").write_text("no picture")
        self.job += ["--max-video-fps", "1"]
        frames = self.ask("plan", *self.job)["frames"]
        images, videos = self.ask("bench", *self.job, "--copies", "3", "--seconds", "0.1")
        self.assertEqual([images[key] for key in ("kind", "inputs", "rows", "failed")], ["images", 6, 6, 0])
        self.assertEqual([videos[key] for key in ("kind", "inputs", "rows")], ["videos", 3, 3 * frames])
        for result in (images, videos):
            (model,) = result["models"]
            self.assertEqual((model["model_id"], model["pictures_per_row"]), ("shapes/1", 1))
            rates = [result["end_to_end_per_second"], result["decoder_per_second"], model["pictures_per_second"]]
            self.assertGreater(min(*rates, result["startup_seconds"]), 0)
        self.assertEqual(list((self.folder / "temporary").iterdir()), [])
        self.assertEqual([path.name for path in (self.folder / "data").iterdir()], ["models"])

    def test_a_sliced_model_is_timed_by_the_slice(self):
        self.add("odd.png")
        self.define(SLICER | {"slice_width": 128, "slice_height": 128}, MODEL | {"images": "$steps.slicer.slices"})
        slices = self.ask("plan", *self.job)["slices"]
        self.assertGreater(slices, 1)
        (result,) = self.ask("bench", *self.job, "--seconds", "0.3")
        self.assertEqual(result["models"][0]["pictures_per_row"], slices)
        text = self.framemill("bench", *self.job, "--seconds", "0.1").stdout
        self.assertRegex(text, r"Model alone +shapes/1: .* images a second \(.* slices or crops a second\)")

    def test_what_cannot_be_timed_is_refused(self):
        (self.folder / "in/broken.jpg").write_text("no picture")
        self.assertIn("broken.jpg", self.framemill("bench", *self.job, status=2).stderr)
        self.add("odd.png")
        self.assertIn("above 0", self.framemill("bench", *self.job, "--seconds", "0", status=2).stderr)
        self.define(MODEL | {"images": "$inputs.image", "model_id": "missing/1"})
        self.assertIn("missing/1", self.framemill("bench", *self.job, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
