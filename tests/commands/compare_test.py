"""`framemill compare`, and the advice that it measures, against what `framemill run` then finds."""

import json
import os
import unittest
from unittest import mock

from pictures import png
from program import ROOT, ProgramTest

FIXTURES = ROOT / "tests/conformance"
WIDTH, HEIGHT, SIDE = 1300, 1100, 14
# So small that the model loses them in large slices.
SQUARES = [(70 + 230 * i, 90 + 190 * i) for i in range(5)]


class CompareTest(ProgramTest):
    def use(self, template, source, **parameters):
        self.parameters = {"model_id": "shapes/1", **parameters}
        self.write("p.json", self.parameters)
        self.job = ["--workflow", template, "--workflow-params", "p.json", "--input", source]
        self.job += ["--machine-type", "cpu", "--models-dir", FIXTURES / "models"]

    def use_squares(self, slice_size):
        (self.folder / "in").mkdir()
        (self.folder / "in/a.png").write_bytes(png(WIDTH, HEIGHT, SQUARES, SIDE))
        self.use("sahi", "in", slice_size=slice_size)

    def use_crossings(self):
        self.use("count-crossings", FIXTURES / "media/crossing.mkv", line=[[131, 0], [131, 192]])

    def last_row(self, change):
        self.write("changed.json", change.get("workflow-params", self.parameters))
        rate = ["--max-video-fps", str(change["max-video-fps"])] if change.get("max-video-fps") else []
        self.framemill("run", *self.job, "--workflow-params", "changed.json", *rate, "--output", "out", "--overwrite")
        return json.loads((self.folder / "out/results.jsonl").read_text().splitlines()[-1])

    def test_each_slice_size_finds_what_a_run_does_and_is_scored(self):
        self.use_squares(256)
        (self.folder / "in/unlabelled.png").write_bytes(png(64, 64))
        (self.folder / "labels").mkdir()
        (self.folder / "labels/classes.txt").write_text("red\n")
        lines = [
            f"0 {(x + SIDE / 2) / WIDTH} {(y + SIDE / 2) / HEIGHT} {SIDE / WIDTH} {SIDE / HEIGHT}\n" for x, y in SQUARES
        ]
        (self.folder / "labels/a.txt").write_text("".join(lines))

        before = sorted(self.folder.rglob("*"))
        with mock.patch.dict(os.environ, TMPDIR=str(self.folder)):
            answer = self.ask("compare", *self.job, "--slice-sizes", "256, 1200", "--labels", "labels")
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        self.assertEqual(answer["sample"], ["a.png"])
        current, large = answer["settings"]
        self.assertEqual((current["objects"], current["lost"], current["scores"]["recall"]), (5, 0, 1))
        self.assertEqual((large["value"], large["objects"], large["lost"], large["scores"]["recall"]), (1200, 0, 5, 0))
        self.assertEqual((current["cost"]["inferences"], large["cost"]["inferences"]), (7 * 6 + 2, 2 + 2))
        (self.folder / "in/unlabelled.png").unlink()
        for setting in answer["settings"]:
            self.assertEqual(self.last_row(setting["change"])["count"], setting["objects"])

    def test_each_frame_rate_counts_what_a_run_does(self):
        self.use_crossings()
        settings = self.ask("compare", *self.job)["settings"]
        self.assertEqual([setting["value"] for setting in settings], [None, 5, 2])
        self.assertEqual((settings[0]["tracks"], settings[0]["crossings"]), (3, 3))
        for setting in settings:
            row = self.last_row(setting["change"])
            self.assertEqual(row["count_in"] + row["count_out"], setting["crossings"])
        self.assertRegex(self.framemill("compare", *self.job).stdout, r"As given +3 +- +- +3 +20 ")
        self.assertEqual(self.ask("compare", *self.job, "--seconds", "0.1")["settings"][0]["crossings"], 0)

    def test_a_video_that_is_not_tracked_counts_each_object_once(self):
        self.use("detect", FIXTURES / "media/crossing.mkv")
        current, slowest = self.ask("compare", *self.job, "--frame-rates", "0.1")["settings"]
        self.assertEqual((current["tracks"], current["crossings"]), (3, None))
        # The first frame shows two of the three.
        self.assertEqual((slowest["tracks"], slowest["lost"]), (2, 1))

    def test_advice_says_what_it_loses_or_that_nobody_knows(self):
        self.use_squares(256)
        advice = {entry["code"]: entry for entry in self.ask("plan", *self.job)["advice"]}["larger_slices"]
        self.assertEqual((advice["may_lose_objects"], advice["measured"]), (True, None))
        self.assertIn("was not measured", advice["message"])
        advice = {entry["code"]: entry for entry in self.ask("plan", *self.job, "--sample", "1")["advice"]}
        larger = advice["larger_slices"]
        lost = 5 - self.last_row(larger["change"])["count"]
        self.assertGreater(lost, 0)
        self.assertEqual(larger["measured"]["lost"], lost)
        self.assertIn(f"lost {lost} of 5 objects", larger["message"])
        self.assertIsNotNone(advice["resize_first"]["measured"])
        self.assertNotIn("smaller_slices", advice)

    def test_what_cannot_be_compared_is_refused_with_the_remedy(self):
        def refusal(*extra):
            return self.framemill("compare", *self.job, *extra, status=2).stderr

        self.use("detect", FIXTURES / "media/trio.png")
        self.assertIn("use the template sahi", refusal())
        self.use_crossings()
        self.assertIn("no slicer", refusal("--slice-sizes", "320"))
        self.use_squares(640)
        self.assertIn("no video", refusal("--frame-rates", "5"))
        self.assertIn("write 0.2", refusal("--overlaps", "20"))
        self.write("labels.json", {"images": [{"id": 1, "file_name": "b.png"}], "annotations": [], "categories": []})
        self.assertIn("No image of the input has labels", refusal("--labels", "labels.json"))


if __name__ == "__main__":
    unittest.main()
