"""Each template runs by name. trio.png shows a red, a green and a blue shape; in crossing.mkv three shapes move."""

import json
import struct
import subprocess
import unittest

from pictures import png
from program import ROOT, ProgramTest

FIXTURES = ROOT / "tests" / "conformance"


def detections(row):
    return sorted(row["predictions"]["predictions"], key=lambda found: found["class_id"])


def classes(row):
    return [found["class"] for found in detections(row)]


def dense_picture(count, scale=1):
    """A BMP file with up to 342 squares of three colours, as close as the model tells them apart."""
    squares = set([(x, y) for y in range(32) for x in range(32) if x % 3 == y % 3][:count])
    side = 128 * scale
    cells = [(x // scale // 4, y // scale // 4) for y in range(side) for x in range(side)]
    pixels = bytes(255 * ((x, y) in squares and x % 3 == channel) for x, y in cells for channel in range(3))
    return struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(pixels), 54, 40, side, -side, 1, 24) + pixels


class TemplatesTest(ProgramTest):
    def last_row(self, template, media, **parameters):
        return self.rows(template, FIXTURES / "media" / media, **parameters)[-1]

    def rows(self, template, path, **parameters):
        parameters = self.write("parameters.json", {"model_id": "shapes/1", **parameters})
        # An output folder of the template's name must not be taken for the Workflow.
        output = self.folder / template
        output.mkdir()
        inputs = ["--input", path, "--models-dir", FIXTURES / "models"]
        options = ["--workflow-params", parameters, "--machine-type", "cpu", "--save-image-outputs"]
        self.framemill("run", "--workflow", template, "--output", output, *inputs, *options)
        rows = [json.loads(line) for line in (output / "results.jsonl").read_text().splitlines()]
        self.assertTrue((output / rows[-1].get("annotated", rows[-1].get("blurred"))["value"]).is_file())
        return rows

    def test_every_file_is_a_valid_template(self):
        names = [template["name"] for template in self.ask("workflows", "templates")]
        self.assertEqual(names, sorted(path.stem for path in (ROOT / "resources" / "templates").iterdir()))
        for name in names:
            self.assertEqual(self.ask("workflows", "validate", name)["warnings"], [], name)

    def test_detect(self):
        row = self.last_row("detect", "trio.png", classes=["red", "blue"])
        self.assertEqual((row["count"], classes(row)), (2, ["red", "blue"]))

    def test_camera_trap(self):
        self.assertEqual(self.last_row("camera-trap", "trio.png")["count"], 3)

    def test_a_dense_picture_is_not_cut_off(self):
        for path in (ROOT / "resources/templates").iterdir():
            steps = json.loads(path.read_text())["steps"]
            if path.stem != "sort-by-name":
                self.assertGreater(next(step for step in steps if step["name"] == "model")["max_detections"], 100_000)
        (self.folder / "dense.bmp").write_bytes(dense_picture(342))
        self.assertEqual(self.rows("detect", self.folder / "dense.bmp")[0]["count"], 342)

    def test_300_objects_are_no_full_list_for_a_network_that_has_none(self):
        (self.folder / "dense.bmp").write_bytes(dense_picture(300, scale=2))
        self.assertEqual(self.rows("detect", self.folder / "dense.bmp")[0]["count"], 300)
        self.assertFalse((self.folder / "detect/doubts.jsonl").exists())

    def test_segment(self):
        row = self.last_row("segment", "trio.png", model_id="shapes-seg/1")
        self.assertEqual(classes(row), ["red", "green", "blue"])
        self.assertTrue(all(found["points"] for found in detections(row)))

    def test_sahi(self):
        row = self.last_row("sahi", "trio.png", slice_size=192, iou_threshold=0.05)
        self.assertEqual((row["count"], classes(row)), (3, ["red", "green", "blue"]))

    def test_sahi_segment(self):
        row = self.last_row("sahi-segment", "trio.png", model_id="shapes-seg/1", slice_size=192, iou_threshold=0.05)
        self.assertEqual(classes(row), ["red", "green", "blue"])
        self.assertTrue(all(found["points"] for found in detections(row)))

    def test_detect_and_classify(self):
        row = self.last_row("detect-and-classify", "trio.png", classifier_id="shapes-cls/1")
        self.assertEqual(classes(row), ["warm", "leafy", "cool"])

    def test_blur_people(self):
        self.assertEqual(self.last_row("blur-people", "trio.png", classes=["green"])["count"], 1)

    def test_blur_people_hides_what_only_the_whole_picture_shows(self):
        # Specks that are nothing in a slice, and just the pixels that a reduction by 8 keeps.
        specks = [(515 + 8 * x, 259 + 8 * y) for x in range(4) for y in range(4)]
        (self.folder / "a.png").write_bytes(png(1024, 1024, specks, side=2))
        self.assertEqual(self.rows("detect", self.folder / "a.png")[0]["count"], 1)
        (row,) = self.rows("blur-people", self.folder / "a.png", classes=["red"], slice_size=128)
        saved = self.folder / "blur-people" / row["blurred"]["value"]
        decoding = ["ffmpeg", "-v", "error", "-i", saved, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
        self.assertLess(max(subprocess.run(decoding, check=True, capture_output=True).stdout), 160)

    # The next two expect what Roboflow gives in the conformance cases with the same line and zone.
    def test_count_crossings(self):
        row = self.last_row("count-crossings", "crossing.mkv", line=[[131, 0], [131, 192]])
        self.assertEqual((row["count_in"], row["count_out"]), (2, 1))

    def test_time_in_zone(self):
        zone = [[70, 0], [147, 0], [147, 185], [255, 185], [255, 191], [70, 191]]
        blue = detections(self.last_row("time-in-zone", "crossing.mkv", zone=zone))[-1]
        self.assertAlmostEqual(blue["time_in_zone"], 0.6)

    def test_a_shape_that_was_drawn_on_a_larger_picture(self):
        line = {"points": [[655, 0], [655, 960]], "size": [1280, 960]}
        row = self.last_row("count-crossings", "crossing.mkv", line=line)
        self.assertEqual((row["count_in"], row["count_out"]), (2, 1))
        zone = {"points": [[140, 0], [294, 0], [294, 370], [510, 370], [510, 382], [140, 382]], "size": [512, 384]}
        blue = detections(self.last_row("time-in-zone", "crossing.mkv", zone=zone))[-1]
        self.assertAlmostEqual(blue["time_in_zone"], 0.6)

    def test_a_line_outside_the_video_is_refused_before_the_job(self):
        parameters = self.write("parameters.json", {"model_id": "shapes/1", "line": [[160, 540], [1920, 540]]})
        options = ["--workflow", "count-crossings", "--workflow-params", parameters, "--output", "out"]
        inputs = ["--input", FIXTURES / "media/crossing.mkv", "--models-dir", FIXTURES / "models"]
        for command in ("plan", "run"):
            said = self.framemill(command, *options, *inputs, "--machine-type", "cpu", status=2).stderr
            self.assertIn("'line' lies wholly outside crossing.mkv, which has 256 x 192 pixels", said)
        self.assertFalse((self.folder / "out").exists())

    def test_no_file_beyond_those_checked_first_counts_zero_outside_its_zone(self):
        (self.folder / "in").mkdir()
        for number in range(40):
            (self.folder / f"in/{number:02}.png").write_bytes(png(32, 32) if number == 39 else png(128, 128))
        parameters = self.write("parameters.json", {"model_id": "shapes/1", "zone": [[64, 64], [99, 64], [99, 99]]})
        options = ["--workflow", "time-in-zone", "--workflow-params", parameters, "--machine-type", "cpu"]
        places = ["--input", "in", "--output", "out", "--models-dir", FIXTURES / "models"]
        self.assertIn("'zone' lies wholly outside 39.png", self.framemill("run", *options, *places, status=3).stderr)
        self.assertEqual(len((self.folder / "out/results.jsonl").read_text().splitlines()), 39)

    def test_the_summary_and_the_scores_take_a_tracks_final_class(self):
        # A square that turns from red to blue after it has crossed.
        boxes = [
            f"drawbox={20 + 6 * n}:50:24:24:{'red' if n < 4 else 'blue'}:fill:enable='eq(n,{n})'" for n in range(14)
        ]
        scene = ",".join(["color=gray:128x128:10:1.4", *boxes])
        subprocess.run(
            ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", scene, "-c:v", "ffv1", self.folder / "a.mkv"], check=True
        )
        parameters = self.write("parameters.json", {"model_id": "shapes/1", "line": [[42, 0], [42, 128]]})
        options = ["--workflow", "count-crossings", "--workflow-params", parameters, "--machine-type", "cpu"]
        places = ["--input", "a.mkv", "--output", "out", "--models-dir", FIXTURES / "models"]
        summary = self.framemill("run", *options, *places).stdout
        self.assertIn("1 crossing: 1 blue\n", summary)
        self.assertIn('"class":"red"', (self.folder / "out/results.jsonl").read_text())

        (self.folder / "labels").mkdir()
        (self.folder / "labels/classes.txt").write_text("blue\nred\n")
        (self.folder / "labels/a-0000000.txt").write_text(f"0 {32 / 128} {62 / 128} {24 / 128} {24 / 128}\n")
        scores = self.ask("evaluate", "out", "--labels", "labels", "--workflow-output", "predictions")
        self.assertEqual((scores["found"], scores["matched"]), (1, 1))

    def test_counts_and_tracks_start_afresh_for_each_video(self):
        videos = self.folder / "videos"
        videos.mkdir()
        for name in ("a.mkv", "b.mkv"):
            (videos / name).write_bytes((FIXTURES / "media" / "crossing.mkv").read_bytes())
        states = {"a.mkv": [], "b.mkv": []}
        for row in self.rows("count-crossings", videos, line=[[131, 0], [131, 192]]):
            tracks = sorted(found["tracker_id"] for found in detections(row))
            states[row["video"]].append((row["count_in"], row["count_out"], tracks))
        self.assertEqual(states["b.mkv"], states["a.mkv"])
        self.assertEqual(states["b.mkv"][0], (0, 0, [1, 2]))
        self.assertEqual(states["b.mkv"][-1][:2], (2, 1))


if __name__ == "__main__":
    unittest.main()
