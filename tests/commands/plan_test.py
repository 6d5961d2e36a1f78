"""`framemill plan`, against what `framemill run` then does."""

import json
import os
import shutil
import socket
import sqlite3
import unittest
from contextlib import closing
from unittest import mock

from program import ROOT, ProgramTest

FIXTURES = ROOT / "tests/conformance"
CLIPS = ROOT / "tests/media/clips"


def step(block, name, **fields):
    return {"type": f"roboflow_core/{block}", "name": name, **fields}


def detector(images):
    return step("roboflow_object_detection_model@v2", "model", images=images, model_id="shapes/1")


class PlanTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "in").mkdir()
        self.job = ["--workflow", "w.json", "--input", "in", "--machine-type", "cpu"]
        self.job += ["--models-dir", FIXTURES / "models"]
        self.define([detector("$inputs.image")], "$steps.model.predictions")

    def define(self, steps, selector):
        inputs = [{"type": "WorkflowImage", "name": "image"}]
        outputs = [{"type": "JsonField", "name": "found", "selector": selector}]
        self.write("w.json", {"version": "1.0", "inputs": inputs, "steps": steps, "outputs": outputs})

    def add(self, *files):
        for file in files:
            shutil.copy(FIXTURES / "media" / file, self.folder / "in")

    def plan(self, *extra):
        return self.ask("plan", *self.job, *extra)

    def rows(self, *extra):
        self.framemill("run", *self.job, "--output", "out", "--overwrite", *extra)
        return [json.loads(line) for line in (self.folder / "out/results.jsonl").read_text().splitlines()]

    def test_slices_are_those_of_a_run_also_after_a_resize(self):
        self.add("odd.png", "tall.png", "small.png", "crossing.mkv")
        resize = step("image_preprocessing@v1", "resize", image="$inputs.image", task_type="resize")
        resize |= {"width": 310, "height": None}
        for version in (1, 2):
            slicer = step(f"image_slicer@v{version}", "slicer", image="$steps.resize.image")
            slicer |= {"slice_width": 128, "slice_height": 128}
            self.define([resize, slicer, detector("$steps.slicer.slices")], "$steps.model.predictions")
            plan, rows = self.plan("--max-video-fps", "2"), self.rows("--max-video-fps", "2")
            slices = sum(len(row["found"]) for row in rows)
            counts = [plan[key] for key in ("images", "videos", "frames", "slices", "inferences")]
            self.assertEqual(counts, [3, 1, len(rows) - 3, slices, slices])
        self.assertIn("4 frames of 256 x 192, cut at 310 x 232: 9 slices", self.text("--max-video-fps", "2"))

    def text(self, *extra):
        return self.framemill("plan", *self.job, *extra).stdout

    def test_frames_are_counted_where_headers_mislead(self):
        self.define([], "$inputs.image")
        self.add(CLIPS / "edit-list.mp4", CLIPS / "variable-rate.mp4")
        for extra in ([], ["--max-video-fps", "7"]):
            self.assertEqual(self.plan(*extra)["frames"], len(self.rows(*extra)))

    def test_a_sample_counts_crops_and_leaves_nothing_behind(self):
        self.add("trio.png", "empty.png", "mixed.png", "crossing.mkv")
        crop = step("dynamic_crop@v1", "crop", images="$inputs.image", predictions="$steps.model.predictions")
        classifier = step("roboflow_classification_model@v2", "kind", images="$steps.crop.crops")
        classifier["model_id"] = "shapes-cls/1"
        self.define([detector("$inputs.image"), crop, classifier], "$steps.kind.predictions")
        blind = self.plan()
        self.assertEqual((blind["inferences"], blind["content_dependent_steps"]), (23, ["kind"]))
        self.assertIn("--sample", blind["warnings"][0])

        before = sorted(self.folder.rglob("*"))
        with mock.patch.dict(os.environ, TMPDIR=str(self.folder)):
            sampled = self.plan("--sample", "20", "--save-image-outputs")
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        self.assertEqual(sampled["basis"], "sample")
        self.assertEqual(sampled["inferences"], sum(1 + len(row["found"]) for row in self.rows()))
        self.assertAlmostEqual(sampled["output_bytes"], (self.folder / "out/results.jsonl").stat().st_size, delta=5)

    def test_saved_videos_count_twice_and_can_be_sampled(self):
        self.define([], "$inputs.image")
        for number in range(6):
            shutil.copy(FIXTURES / "media/crossing.mkv", self.folder / f"in/{number}.mkv")
        plain, saving = self.plan(), self.plan("--save-video")
        # The encoder aims at 0.2 bits a pixel.
        expected = 2 * plain["frames"] * 256 * 192 * 0.2 / 8
        self.assertAlmostEqual(saving["output_bytes"] - plain["output_bytes"], expected, delta=1)

        before = sorted(self.folder.rglob("*"))
        with mock.patch.dict(os.environ, TMPDIR=str(self.folder)):
            repeated, whole = (self.plan("--save-video", "--sample", count) for count in ("1", "6"))
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        self.rows("--save-video")
        written = sum(video.stat().st_size for video in self.folder.glob("out/image-outputs/*.mp4"))
        expected = 2 * written + (self.folder / "out/results.jsonl").stat().st_size
        for plan in (repeated, whole):
            self.assertEqual((plan["basis"], plan["warnings"]), ("sample", []))
            # Where the key frames fall depends on timing.
            self.assertAlmostEqual(plan["output_bytes"], expected, delta=expected / 2)

    def test_the_options_of_run_are_taken_and_refused_alike(self):
        self.add("trio.png")
        self.rows()
        self.assertEqual(self.plan("--output", "out", "--overwrite")["images"], 1)
        self.assertTrue((self.folder / "out/results.jsonl").exists())
        shutil.copytree(self.folder / "in", self.folder / "out/image-outputs")
        for places in (["--output", "in"], ["--input", "out/image-outputs", "--output", "out"]):
            for command in ("run", "plan"):
                self.assertIn("Choose another --output", self.framemill(command, *self.job, *places, status=2).stderr)

    def test_past_jobs_calibrate_the_time(self):
        self.add("trio.png", "wide.png")
        self.rows("--chunk-size", "1")
        with closing(sqlite3.connect(self.folder / "data/framemill.db")) as store, store:
            store.execute("UPDATE jobs SET machine_seconds = 100")
        shutil.copytree(self.folder / "in", self.folder / "more")
        shutil.copytree(self.folder / "in", self.folder / "more/again")
        plan = self.plan("--input", "more")
        self.assertEqual(plan["basis"], "similar_jobs")
        self.assertAlmostEqual(plan["seconds"], 200, delta=1)

    def test_advice_carries_a_change_that_has_its_effect(self):
        self.add("wide.png")
        slicer = step("image_slicer@v2", "slicer", image="$inputs.image", slice_width=64, slice_height=64)
        self.define([slicer, detector("$steps.slicer.slices")], "$steps.model.predictions")
        advice = {entry["code"]: entry for entry in self.plan("--max-runtime-seconds", "0.01")["advice"]}
        self.assertEqual(advice["over_timeout"]["change"], {"max-runtime-seconds": 60})
        for code in ("larger_slices", "resize_first"):
            self.write("w.json", advice[code]["change"]["workflow"])
            self.assertEqual(len(self.rows()[0]["found"]), advice[code]["after"]["slices"])

    def test_a_plan_sends_no_request(self):
        self.add("trio.png")
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.setblocking(False)
            sink = step("webhook_sink@v1", "sink", url=f"http://127.0.0.1:{server.getsockname()[1]}/", method="POST")
            sink |= {"json_payload": {"found": "$steps.model.inference_id"}, "fire_and_forget": False}
            self.define([detector("$inputs.image"), sink], "$steps.model.predictions")
            plan = self.plan("--allow-network")
            self.assertEqual((plan["inferences"], plan["advice"]), (1, []))
            refusal = self.framemill("plan", *self.job, "--allow-network", "--sample", "1", status=2)
            self.assertIn("step 'sink' send real requests", refusal.stderr)
            self.assertRaises(BlockingIOError, server.accept)

    def test_bad_inputs_are_named_and_bad_requests_refused(self):
        self.framemill("plan", *self.job, status=2)
        (self.folder / "in/bad.png").write_text("no picture")
        self.assertEqual(self.plan("--sample", "1")["inferences"], 0)
        self.add("trio.png")
        plan = self.plan()
        self.assertEqual((plan["images"], plan["unreadable"], plan["inferences"]), (2, 1, 1))
        self.assertIn("bad.png", plan["warnings"][0])
        self.assertIn("above 0", self.framemill("plan", *self.job, "--sample", "0", status=2).stderr)
        self.define([detector("$steps.absent.image")], "$steps.model.predictions")
        self.assertIn("absent", self.framemill("plan", *self.job, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
