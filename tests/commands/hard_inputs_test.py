"""Inputs that batch tools are known to stumble on, through the whole program."""

import csv
import json
import os
import resource
import shutil
import struct
import unittest
from unittest import mock

from pictures import png
from program import ROOT, ProgramTest

FIXTURES = ROOT / "tests" / "conformance"


class HardInputsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.inputs = self.folder / "in"
        self.inputs.mkdir()
        self.write("parameters.json", {"model_id": "shapes/1"})

    def run_job(self, workflow, *options, status=0):
        places = ["--input", "in", "--output", "out", "--overwrite", "--models-dir", FIXTURES / "models"]
        settings = ["--workflow", workflow, "--workflow-params", "parameters.json", "--machine-type", "cpu"]
        return self.framemill("run", *places, *settings, *options, status=status).stderr

    def rows(self):
        return [json.loads(line) for line in (self.folder / "out/results.jsonl").read_text().splitlines()]

    def test_text_files_as_windows_saves_them_read_like_clean_ones(self):
        shutil.copy(FIXTURES / "media/trio.png", self.inputs)
        definition = json.loads((ROOT / "resources/templates/detect.json").read_text())
        for name in ("site", "camera"):
            definition["inputs"].append({"type": "WorkflowParameter", "name": name, "default_value": ""})
            definition["outputs"].append({"type": "JsonField", "name": name + " 이름", "selector": "$inputs." + name})
        files = {
            "workflow.json": definition,
            "parameters.json": {"model_id": "shapes/1", "site": "한라산 🌋"},
            "in/trio.png.json": {"camera": "정문"},
        }
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            for name, value in files.items():
                text = "\ufeff\n" + json.dumps(value, indent=2, ensure_ascii=False) + "\n\n"
                (self.folder / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
            self.run_job("workflow.json", "--metadata-mapping", "camera=camera")
            (row,) = self.rows()
            self.assertEqual((row["site 이름"], row["camera 이름"], row["count"]), ("한라산 🌋", "정문", 3), encoding)
            self.framemill("workflows", "validate", "workflow.json", "--workflow-params", "parameters.json")

    def test_a_syntax_error_has_its_line_and_column(self):
        shutil.copy(FIXTURES / "media/trio.png", self.inputs)
        for encoding in ("utf-8", "utf-16"):
            (self.folder / "broken.json").write_bytes('{\r\n\r\n  "a" 1}'.encode(encoding))
            self.assertIn("line 3, column 7", self.run_job("broken.json", status=2))
            self.assertIn("line 3, column 7", self.run_job("detect", "--workflow-params", "broken.json", status=2))

    def test_the_pictures_that_a_job_saved_inside_the_input_are_no_inputs(self):
        shutil.copy(FIXTURES / "media/trio.png", self.inputs)
        blurring = self.write("blurring.json", {"model_id": "shapes/1", "classes": ["red"]})
        options = ["--workflow-params", blurring, "--models-dir", FIXTURES / "models", "--save-image-outputs"]
        self.framemill("run", "--workflow", "blur-people", "--input", "in", "--output", "in/blurred", *options)
        self.assertTrue(list(self.inputs.glob("blurred/image-outputs/**/*.png")))
        shutil.copy(FIXTURES / "media/trio.png", self.inputs / "blurred/mine.png")
        self.run_job("detect")
        self.assertEqual([row["image"] for row in self.rows()], ["blurred/mine.png", "trio.png"])

    def test_mistyped_options_are_named(self):
        shutil.copy(FIXTURES / "media/trio.png", self.inputs)
        model = f"shape/1={FIXTURES / 'models/shapes/2.onnx'}"
        said = self.run_job(
            "detect", "--model", model, "--models-dir", "modles", "--image-outputs-to-save", "predictions"
        )
        for remedy in ("Did you mean 'shapes/1'?", "modles does not exist", "without --save-image-outputs"):
            self.assertIn(remedy, said)
        self.assertIn("Did you mean 'sahi'?", self.run_job("sahl", status=2))
        mistyped = self.framemill("run", "--workflow", "sahi", "--input", "in", "--ouput", "out", status=2)
        self.assertIn("'--ouput' was not expected", mistyped.stderr)
        missing = self.framemill("run", "--workflow", "sahi", "--input", "fotos", "--output", "out", status=2)
        self.assertIn("fotos: it does not exist", missing.stderr)

    def test_names_come_back_unchanged(self):
        names = sorted(["a b+[1].png", "%d.png", 'it\'s, "so".png', "사진.png"])
        for name in names:
            (self.inputs / name).write_bytes(png(16, 16))
        self.run_job("detect")
        self.assertEqual([row["image"] for row in self.rows()], names)
        self.run_job("detect", "--aggregation-format", "csv")
        with open(self.folder / "out/results.csv", encoding="utf-8-sig", newline="") as table:
            self.assertEqual([row["image"] for row in csv.DictReader(table)], names)

    def test_hundreds_of_mostly_empty_slices_need_little_memory(self):
        (self.inputs / "a.png").write_bytes(png(5500, 4000, [(5460, 3960)], side=32))
        (self.inputs / "empty.png").write_bytes(png(900, 900))
        self.write("parameters.json", {"model_id": "shapes/1", "slice_size": 256})
        self.run_job("sahi", "--max-memory", "600M", "--workers-per-machine", "64")
        (square,), nothing = (row["predictions"]["predictions"] for row in self.rows())
        self.assertEqual((round(square["x"], -1), round(square["y"], -1), nothing), (5480, 3980, []))
        self.assertLess(json.loads((self.folder / "out/job.json").read_text())["peak_memory_bytes"], 600 << 20)

    def test_of_equal_twins_in_two_slices_the_same_one_survives_with_any_workers(self):
        # The slices are 64 pixels apart, so the model sees the square alike in both.
        for number in range(8):
            (self.inputs / f"{number}.png").write_bytes(png(192, 128, [(80, 48)], side=32))
        definition = json.loads((ROOT / "resources/templates/sahi.json").read_text())
        slicer, model = definition["steps"][:2]
        slicer.update(slice_width=128, slice_height=128, overlap_ratio_width=0.5)
        definition["outputs"].append({"type": "JsonField", "name": "all", "selector": f"$steps.{model['name']}.*"})
        results = []
        for workers in ("1", "8"):
            self.run_job(self.write("workflow.json", definition), "--workers-per-machine", workers)
            results.append(self.rows())
        self.assertEqual(*results)
        for row in results[0]:
            (first,), (second,) = (one["predictions"]["predictions"] for one in row["all"][:2])
            self.assertEqual(first["confidence"], second["confidence"])
            (kept,) = row["predictions"]["predictions"]
            self.assertEqual(kept["detection_id"], first["detection_id"])

    def test_the_far_corner_of_a_tiff_beyond_four_gigabytes_is_read_alone(self):
        side, start = 30_000, 5 << 30
        strips = [start] * (side - 48) + [start + 3 * side] * 32 + [start] * 16
        tags = {256: [side], 257: [side], 258: [8], 262: [2], 273: strips, 277: [3], 278: [1], 279: [3 * side] * side}
        directory, lists = b"", b""
        for tag, values in tags.items():
            directory += struct.pack("<HHQQ", tag, 16, len(values), 256 + len(lists) if values[1:] else values[0])
            lists += struct.pack(f"<{len(values)}Q", *values)
        with open(self.inputs / "a.tif", "wb") as file:
            file.write((b"II" + struct.pack("<HHHQQ", 43, 8, 0, 16, len(tags)) + directory).ljust(256, b"\0") + lists)
            file.seek(start)  # The file is sparse.
            file.write(b"\x80" * 3 * (2 * side - 48) + b"\xff\0\0" * 32 + b"\x80" * 3 * 16)
        definition = json.loads((ROOT / "resources/templates/detect.json").read_text())
        corner = {"x_center": side - 64, "y_center": side - 64, "width": 128, "height": 128}
        definition["steps"][0]["images"] = "$steps.corner.crops"
        definition["steps"].append({"type": "AbsoluteStaticCrop", "name": "corner", "image": "$inputs.image", **corner})
        self.run_job(self.write("workflow.json", definition), "--max-memory", "1500M")
        (square,) = self.rows()[0]["predictions"]["predictions"]
        self.assertEqual((round(square["x"]), round(square["y"])), (side - 32, side - 32))

    def test_a_cut_off_jpeg_has_its_row_and_a_warning_with_its_name(self):
        whole = min((ROOT / "resources/example/media").glob("*.jpg")).read_bytes()
        (self.inputs / "battery.jpg").write_bytes(whole[: len(whole) // 2])
        self.run_job("detect")
        self.assertEqual([row["image"] for row in self.rows()], ["battery.jpg"])
        self.assertIn("battery.jpg", " ".join(json.loads((self.folder / "out/job.json").read_text())["warnings"]))

    def test_a_header_that_promises_too_few_frames_loses_none(self):
        clip = bytearray((ROOT / "tests/media/clips/no-times.avi").read_bytes())
        for header, offset in ((b"avih", 24), (b"strh", 40)):
            place = clip.index(header) + offset
            self.assertGreaterEqual(struct.unpack_from("<I", clip, place)[0], 40)
            struct.pack_into("<I", clip, place, 5)
        (self.inputs / "a.avi").write_bytes(clip)
        self.run_job("detect")
        self.assertEqual([row["frame_number"] for row in self.rows()], list(range(40)))

    def test_many_clips_and_photos_need_few_open_files(self):
        for number in range(150):
            shutil.copy(FIXTURES / "media/crossing.mp4", self.inputs / f"{number}.mp4")
            (self.inputs / f"{number}.png").write_bytes(png(16, 16))
        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        self.addCleanup(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, limits[1]))
        self.run_job("detect", "--max-video-fps", "0.1", "--workers-per-machine", "2")
        self.assertEqual(len(self.rows()), 300)

    def test_asking_for_a_gpu_that_is_not_there_is_refused_before_any_work(self):
        (self.inputs / "a.png").write_bytes(png(16, 16))
        with mock.patch.dict(os.environ, CUDA_VISIBLE_DEVICES=""):
            self.assertIn("GPU", self.run_job("detect", "--machine-type", "gpu", status=2))
        self.assertFalse((self.folder / "out").exists())


if __name__ == "__main__":
    unittest.main()
